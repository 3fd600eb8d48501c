//! The one driver of `split2` and of the methods that are composed from its pieces.

use super::parts::Splitting;
use crate::backend::ExpMap;
use crate::base::real::Real;
use crate::method::scheme::{Facts, Scheme, Step};
use crate::pipeline::{Phase, Pipeline};

/// A method that is no more than its shares of the step.
pub(crate) trait Composition: 'static {
    const FACTS: Facts;
    /// The first half of them. The second is its mirror image.
    const ALPHA: &[f64];
}

pub(crate) struct Composed<C>(C);

impl<C: Composition> Scheme<ExpMap> for Composed<C> {
    const FACTS: Facts = C::FACTS;

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        compose(C::ALPHA, pipeline, y, t, h)
    }
}

/// χ(α₁h), χ*(α₂h), χ(α₃h), …. It is compiled once for all the methods.
///
/// χ is a kick, rotations about axis 1, axis 3 and L, and translation. Its adjoint χ* is the same in reverse.
fn compose<T: Real>(
    first_half: &[f64],
    pipeline: &Pipeline<T>,
    y: &Phase<ExpMap, T>,
    t: f64,
    h: T,
) -> Step<ExpMap, T> {
    let alpha = |index: usize| first_half[index.min(2 * first_half.len() - 1 - index)];
    let mut body = Splitting::new(pipeline, y, t, h);
    // χ(a) and χ*(b), with the pieces that meet in the middle made as one.
    let stages = (0..first_half.len()).map(|stage| (alpha(2 * stage), alpha(2 * stage + 1)));
    if pipeline.forces.is_some() {
        for (a, b) in stages {
            body.kick(a)?;
            body.rotate_about_axes_1_3_1(a, b);
            body.rotate_about_momentum(a + b);
            body.translate(a + b);
            body.kick(b)?;
        }
    } else {
        // With no kick between the stages, their rotations about axis 1 meet too, and all those about L are one.
        let mut last_b = 0.0;
        for (a, b) in stages {
            body.rotate_about::<0>(std::mem::replace(&mut last_b, b) + a);
            body.rotate_about::<2>(a + b);
        }
        body.rotate_about::<0>(last_b);
        body.rotate_about_momentum(1.0);
        body.translate(1.0);
    }
    Ok(body.finish())
}
