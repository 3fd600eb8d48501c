//! The pieces of `split2`, composed for the least error at order 6.

use super::composition::Composition;
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// χ(k)  = kick, rotate about axis 1, about axis 3 and about L, and translate, each for k, as in split2
    /// χ*(k) = the same pieces in reverse
    /// step  = χ(α₁h), χ*(α₂h), χ(α₃h), … χ*(α₂₀h),      where the α read the same backwards
    /// α₁ … α₁₀ = 0.0502627644003922, 0.0985536835006498, 0.3149606169276942, −0.4473464826954782,
    ///            0.4924263724898759, −0.4251187677976909, 0.2370639139781219, 0.1956024886000531,
    ///            0.3463581898507269, −0.3627627792543449
    /// ```
    ///
    /// The shares are chosen to make the leading error small, so at equal work it beats `split6`.
    ///
    /// Limits: some stages run backwards in time, which a stiff damper may not allow. Under damping each
    /// kick needs an implicit solve.
    ///
    /// Source: Blanes and Moan, 2002.
    pub(crate) struct BlanesMoan6;
}

impl Composition for BlanesMoan6 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 10.5, loads: Some(11) },
        ..Facts::on_momentum("blanes-moan6", 6, "Blanes and Moan's ten optimised stages")
    };

    const ALPHA: &[f64] = &[
        0.050_262_764_400_392_2,
        0.098_553_683_500_649_8,
        0.314_960_616_927_694_2,
        -0.447_346_482_695_478_2,
        0.492_426_372_489_875_9,
        -0.425_118_767_797_690_9,
        0.237_063_913_978_121_9,
        0.195_602_488_600_053_1,
        0.346_358_189_850_726_9,
        -0.362_762_779_254_344_9,
    ];
}
