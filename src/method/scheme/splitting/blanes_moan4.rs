//! The pieces of `split2`, composed for the least error at order 4.

use super::composition::Composition;
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// χ(k)  = kick, rotate about axis 1, about axis 3 and about L, and translate, each for k, as in split2
    /// χ*(k) = the same pieces in reverse
    /// step  = χ(α₁h), χ*(α₂h), χ(α₃h), … χ*(α₁₂h),      where the α read the same backwards
    /// α₁ … α₆ = 0.0792036964311957, 0.1303114101821663, 0.2228614958676077, −0.3667132690474257,
    ///           0.3246481886897062, 0.1096884778767497
    /// ```
    ///
    /// The shares are chosen to make the leading error small, so at equal work it beats `split4`.
    ///
    /// Limits: some stages run backwards in time, which a stiff damper may not allow. Under damping each
    /// kick needs an implicit solve.
    ///
    /// Source: Blanes and Moan, 2002.
    pub(crate) struct BlanesMoan4;
}

impl Composition for BlanesMoan4 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 7.0, loads: Some(7) },
        ..Facts::on_momentum("blanes-moan4", 4, "Blanes and Moan's six optimised stages")
    };

    const ALPHA: &[f64] = &[
        0.079_203_696_431_195_7,
        0.130_311_410_182_166_3,
        0.222_861_495_867_607_7,
        -0.366_713_269_047_425_7,
        0.324_648_188_689_706_2,
        0.109_688_477_876_749_7,
    ];
}
