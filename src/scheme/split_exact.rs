//! Half a kick, free flight from the closed form, half a kick.

use super::splitting::Splitting;
use super::{Facts, Invariant, Order, Scheme, Step};
use crate::backend::ExpMap;
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

/// `split2` with the true free motion in place of its turns. All its error comes from the loads.
pub(crate) struct SplitExact;

impl Scheme<ExpMap> for SplitExact {
    const FACTS: Facts = Facts {
        free_order: Order::Exact,
        conserves: &[Invariant::Energy, Invariant::Momentum],
        ..Facts::on_momentum("split-exact", 2, "Kick, the closed form of free motion, kick")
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
        body.coast(1.0);
        body.kick(0.5)?;
        Ok(body.finish())
    }
}
