//! Nine steps of `split2` whose errors cancel up to order 6 (Kahan and Li, 1997).

use super::split2::split2;
use super::splitting::Splitting;
use super::{Facts, Scheme, Step};
use crate::backend::ExpMap;
use crate::pipeline::{Phase, Pipeline};
use crate::real::Real;

/// Steps of γ₁h, …, γ₄h, γ₅h, γ₄h, …, γ₁h. Two of them run backwards in time.
pub(crate) struct Split6;

const GAMMA: [f64; 5] = [
    0.392_161_444_007_314_1,
    0.332_599_136_789_359_44,
    -0.706_246_172_557_639_3,
    0.082_213_596_293_550_8,
    0.798_543_990_934_829_9,
];

impl Scheme<ExpMap> for Split6 {
    const FACTS: Facts = Facts::on_momentum("split6", 6, "Kahan and Li's nine stages of split2");

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let mut body = Splitting::new(pipeline, y, t, h);
        for stage in [0, 1, 2, 3, 4, 3, 2, 1, 0] {
            split2(&mut body, GAMMA[stage])?;
        }
        Ok(body.finish())
    }
}
