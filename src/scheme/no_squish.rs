//! Half a kick, one exact turn for each principal axis, half a kick.

use super::splitting::Splitting;
use super::{Facts, Scheme, Step};
use crate::backend::ExpMap;
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

pub(crate) struct NoSquish;

impl Scheme<ExpMap> for NoSquish {
    const FACTS: Facts = Facts {
        equations: "\
kick for h/2
turn about the principal axes 3, 2, 1, 2, 3 for h/2, h/2, h, h/2, h/2
kick for h/2
a turn about axis i for k is q ← q ⊗ exp(k Jᵢ Mᵢ eᵢ), with M = Rᵀ L taken afresh",
        ..Facts::on_momentum(
            "no-squish",
            2,
            "Kick, an exact turn for each principal axis, kick; from molecular dynamics",
        )
    };

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let mut body = Splitting::new(pipeline, y, t, h);
        body.kick(0.5)?;
        body.spin_about::<2>(0.5);
        body.spin_about::<1>(0.5);
        body.spin_about::<0>(1.0);
        body.spin_about::<1>(0.5);
        body.spin_about::<2>(0.5);
        body.coast(1.0);
        body.kick(0.5)?;
        Ok(body.finish())
    }
}
