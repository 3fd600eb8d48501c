//! Half a kick, free flight as exact turns, half a kick.

use super::splitting::Splitting;
use super::{Facts, NoConvergence, Scheme, Step};
use crate::backend::ExpMap;
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

/// In principal axes, with J₁ ≥ J₂ ≥ J₃, a body's energy of spin is
///
/// ```text
/// ½ J₂ ‖M‖²  +  ½ (J₁ − J₂) M₁²  +  ½ (J₃ − J₂) M₃²
/// ```
///
/// Each term alone is an exact rotation: about L, about axis 1, and about axis 3. Taking them and
/// the loads in a symmetric order gives order 2 (Strang, 1968). The first term commutes with the
/// others, so its place is free. Splitting it off leaves less to get wrong than one turn for each
/// axis would, and nothing at all for a body with two equal moments.
pub(crate) struct Split2;

/// One step of `split2`, for a `share` of the whole step h.
#[inline(always)]
pub(super) fn split2<T: Real>(body: &mut Splitting<T>, share: f64) -> Result<(), NoConvergence> {
    body.kick(share / 2.0)?;
    body.turn_about_axis_1(share / 2.0);
    body.turn_about_axis_3(share);
    body.turn_about_axis_1(share / 2.0);
    body.turn_about_momentum(share);
    body.coast(share);
    body.kick(share / 2.0)
}

impl Scheme<ExpMap> for Split2 {
    const FACTS: Facts = Facts::on_momentum(
        "split2",
        2,
        "Kick, exact turns about the principal axes, kick; bounded energy error",
    );

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let mut body = Splitting::new(pipeline, y, t, h);
        split2(&mut body, 1.0)?;
        Ok(body.finish())
    }
}
