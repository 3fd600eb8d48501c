//! Nine steps of `split2` whose errors cancel up to order 6.

use super::composition::Composition;
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// split2 for γ₁h, γ₂h, γ₃h, γ₄h, γ₅h, γ₄h, γ₃h, γ₂h and γ₁h
    /// γ = 0.3921614440073141, 0.3325991367893594, −0.7062461725576393, 0.0822135962935508,
    ///     0.7985439909348299
    /// ```
    ///
    /// Limits: some stages run backwards in time, which a stiff damper may not allow. Under damping each
    /// kick needs an implicit solve.
    ///
    /// Source: Kahan and Li, 1997.
    pub(crate) struct Split6;
}

const GAMMA: [f64; 5] = [
    0.392_161_444_007_314_1,
    0.332_599_136_789_359_44,
    -0.706_246_172_557_639_3,
    0.082_213_596_293_550_8,
    0.798_543_990_934_829_9,
];

impl Composition for Split6 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 9.7, loads: Some(10) },
        ..Facts::on_momentum("split6", 6, "Kahan and Li's nine stages of split2")
    };

    const ALPHA: &[f64] = &{
        let [a, b, c, d, e] = GAMMA;
        [a / 2.0, a / 2.0, b / 2.0, b / 2.0, c / 2.0, c / 2.0, d / 2.0, d / 2.0, e / 2.0]
    };
}
