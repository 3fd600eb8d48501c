//! Five steps of `split2` whose leading errors cancel.

use super::composition::Composition;
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// split2 for γh, γh, (1 − 4γ)h, γh and γh,      with γ = 1/(4 − ∛4)
    /// ```
    ///
    /// The shares sum to 1, and their cubes to 0.
    ///
    /// Limits: some stages run backwards in time, which a stiff damper may not allow. Under damping each
    /// kick needs an implicit solve.
    ///
    /// Source: Suzuki, 1990.
    pub(crate) struct Split4;
}

const GAMMA: f64 = 1.0 / (4.0 - 1.587_401_051_968_199_4);

impl Composition for Split4 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 6.2, loads: Some(6) },
        ..Facts::on_momentum("split4", 4, "Suzuki's five stages of split2")
    };

    const ALPHA: &[f64] = &[GAMMA / 2.0, GAMMA / 2.0, GAMMA / 2.0, GAMMA / 2.0, (1.0 - 4.0 * GAMMA) / 2.0];
}
