//! Five steps of `split2` whose leading errors cancel (Suzuki, 1990).

use super::split2::split2;
use super::splitting::Splitting;
use super::{Facts, Scheme, Step};
use crate::backend::ExpMap;
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

/// Steps of γh, γh, (1 − 4γ)h, γh and γh, with γ = 1/(4 − ∛4).
///
/// The shares sum to 1, and their cubes to 0. So the middle step must run backwards in time, which
/// a stiff damper may not allow.
pub(crate) struct Split4;

const GAMMA: f64 = 1.0 / (4.0 - 1.587_401_051_968_199_4);

impl Scheme<ExpMap> for Split4 {
    const FACTS: Facts = Facts::on_momentum("split4", 4, "Suzuki's five stages of split2");

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let mut body = Splitting::new(pipeline, y, t, h);
        for share in [GAMMA, GAMMA, 1.0 - 4.0 * GAMMA, GAMMA, GAMMA] {
            split2(&mut body, share)?;
        }
        Ok(body.finish())
    }
}
