//! The one driver of `split2` and of the methods that are composed from its pieces.

use super::Step;
use super::splitting::Splitting;
use crate::backend::ExpMap;
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

/// χ(α₁h), χ*(α₂h), χ(α₃h), …, where `first_half` is followed by its mirror image.
///
/// χ is a kick, turns about axis 1, axis 3 and L, and coasting. Its adjoint χ* is the same in reverse.
pub(super) fn compose<T: Real>(
    first_half: &[f64],
    pipeline: &Pipeline<T>,
    y: &Phase<ExpMap, T>,
    t: f64,
    h: T,
) -> Step<ExpMap, T> {
    let alpha = |index: usize| first_half[index.min(2 * first_half.len() - 1 - index)];
    let mut body = Splitting::new(pipeline, y, t, h);
    for stage in 0..first_half.len() {
        // χ(a) and χ*(b), with the pieces that meet in the middle made as one.
        let (a, b) = (alpha(2 * stage), alpha(2 * stage + 1));
        body.kick(a)?;
        body.turn_about_axes_1_3_1(a, b);
        body.turn_about_momentum(a + b);
        body.coast(a + b);
        body.kick(b)?;
    }
    Ok(body.finish())
}
