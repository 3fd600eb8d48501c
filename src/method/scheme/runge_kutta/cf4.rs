//! A Runge–Kutta method of order 4 that is made of exact rotations.

use super::tableau::{Slope, weighted_sum};
use crate::backend::ExpMap;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Scheme, Step, documented};
use crate::physics::dynamics::Stores;
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// At a state take K = (Ω, τ, v, a). To follow w K is q ← q ⊗ exp(w Ω), and adding w times the rest to
    /// L, p and v.
    ///
    /// ```text
    /// K₁ at Y₁, the start
    /// K₂ at Y₂, which follows ½ h K₁ from Y₁
    /// K₃ at Y₃, which follows ½ h K₂ from Y₁
    /// K₄ at Y₄, which follows h (K₃ − ½ K₁) from Y₂
    /// from Y₁ follow h (3 K₁ + 2 K₂ + 2 K₃ − K₄)/12, and then h (−K₁ + 2 K₂ + 2 K₃ + 3 K₄)/12
    /// ```
    ///
    /// Its two rotations do the work of the commutators that `exp-map+rk4` needs.
    ///
    /// Limits: as with `rk4`, its energy error builds up over a long run.
    ///
    /// Source: the commutator-free method of Celledoni, Marthinsen and Owren, 2003.
    pub(crate) struct Cf4;
}

impl Scheme<ExpMap> for Cf4 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 6.5, loads: Some(4) },
        ..Facts::on_momentum("cf4", 4, "Commutator-free Runge–Kutta, made of exact rotations")
    };

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let slope =
            |y: &Phase<ExpMap, T>, c: f64| Slope::at(Stores::Momentum, pipeline, y, t + c * h.to_f64());
        let k1 = slope(y, 0.0);
        let y2 = weighted_sum(&[0.5], [&k1], h).added_to(y);
        let k2 = slope(&y2, 0.5);
        let k3 = slope(&weighted_sum(&[0.5], [&k2], h).added_to(y), 0.5);
        let k4 = slope(&weighted_sum(&[-0.5, 1.0], [&k1, &k3], h).added_to(&y2), 1.0);
        let (k, twelfth) = ([&k1, &k2, &k3, &k4], h / T::of(12.0));
        let halfway = weighted_sum(&[3.0, 2.0, 2.0, -1.0], k, twelfth).added_to(y);
        Ok(weighted_sum(&[-1.0, 2.0, 2.0, 3.0], k, twelfth).added_to(&halfway))
    }
}
