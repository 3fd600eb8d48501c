//! Half a kick, free flight as exact turns, half a kick.

use super::composition::Composition;
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// kick for h/2                L += τ h/2,  v += F h/2m
    /// turn about axis 1 for h/2   by (J₁ − J₂) M₁ h/2
    /// turn about axis 3 for h     by (J₃ − J₂) M₃ h
    /// turn about axis 1 for h/2   each with M = RᵀL taken afresh
    /// turn about L for h          by J₂ ‖L‖ h
    /// coast for h                 p += v h,  t += h
    /// kick for h/2
    /// ```
    ///
    /// The energy of spin is ½ J₂ ‖M‖² + ½ (J₁ − J₂) M₁² + ½ (J₃ − J₂) M₃², and each term alone is one of
    /// these exact turns. The first commutes with the others. Splitting it off leaves less to get wrong than
    /// one turn for each axis would, and nothing at all for a body with two equal moments. The energy error
    /// stays bounded at a step that resolves the motion.
    ///
    /// Limits: under damping each kick is a solve.
    ///
    /// Source: the symmetric splitting of Strang, 1968. `recipes/split2.c` has it in C.
    pub(crate) struct Split2;
}

impl Composition for Split2 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 3.0, loads: Some(2) },
        ..Facts::on_momentum(
            "split2",
            2,
            "Kick, exact turns about the principal axes, kick; bounded energy error",
        )
    };

    const ALPHA: &[f64] = &[0.5];
}
