//! Half a kick, free motion as exact rotations, half a kick.

use super::composition::Composition;
use crate::method::scheme::{Cost, Facts, documented};

documented! {
    /// ```text
    /// kick for h/2                  L += τ h/2,  v += F h/2m
    /// rotate about axis 1 for h/2   by (J₁ − J₂) M₁ h/2
    /// rotate about axis 3 for h     by (J₃ − J₂) M₃ h
    /// rotate about axis 1 for h/2   each with M = RᵀL recomputed
    /// rotate about L for h          by J₂ ‖L‖ h
    /// translate for h               p += v h,  t += h
    /// kick for h/2
    /// ```
    ///
    /// The rotational energy is ½ J₂ ‖M‖² + ½ (J₁ − J₂) M₁² + ½ (J₃ − J₂) M₃², and each term alone is one of
    /// these exact rotations. The first commutes with the others. Splitting it off leaves less to get wrong than
    /// one rotation for each axis would, and nothing at all for a body with two equal moments. The energy error
    /// stays bounded at a step size that resolves the motion.
    ///
    /// Limits: under damping each kick needs an implicit solve.
    ///
    /// Source: the symmetric splitting of Strang, 1968. `recipes/split2.c` has it in C.
    pub(crate) struct Split2;
}

impl Composition for Split2 {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 2.7, loads: Some(2) },
        ..Facts::on_momentum(
            "split2",
            2,
            "Symplectic splitting into exact rotations; its energy error stays bounded",
        )
    };

    const ALPHA: &[f64] = &[0.5];
}
