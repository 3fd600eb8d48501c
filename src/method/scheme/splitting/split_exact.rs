//! Half a kick, free motion from the closed form, half a kick.

use super::parts::Splitting;
use crate::backend::ExpMap;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Invariant, Order, Scheme, Step, documented};
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// kick for h/2
    /// tumble for h as a free body really does, and translate
    /// kick for h/2
    /// ```
    ///
    /// All its error comes from the loads, so a free body can take any step size.
    ///
    /// Limits: the closed form is always evaluated in f64, so `f32` rounds only the state.
    ///
    /// Source: Jacobi's solution in elliptic functions, in the splitting of Strang, 1968.
    pub(crate) struct SplitExact;
}

impl Scheme<ExpMap> for SplitExact {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 15.0, loads: Some(2) },
        free_order: Order::Exact,
        conserves: &[Invariant::Energy, Invariant::Momentum],
        ..Facts::on_momentum("split-exact", 2, "Splitting into the loads and the exact free motion")
    };

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let mut body = Splitting::new(pipeline, y, t, h);
        body.kick(0.5)?;
        body.tumble_exactly(1.0);
        body.translate(1.0);
        body.kick(0.5)?;
        Ok(body.finish())
    }
}
