//! Half a kick, one exact rotation for each principal axis, half a kick.

use super::parts::Splitting;
use crate::backend::ExpMap;
use crate::base::real::Real;
use crate::method::scheme::{Cost, Facts, Scheme, Step, documented};
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// kick for h/2
    /// rotate about the principal axes 3, 2, 1, 2, 3 for h/2, h/2, h, h/2, h/2, and translate for h
    /// kick for h/2
    ///
    /// a rotation about axis i for k is  q ← q ⊗ exp(k Jᵢ Mᵢ eᵢ),  with M = RᵀL recomputed
    /// ```
    ///
    /// Its energy error stays bounded at a step size that resolves the motion.
    ///
    /// Limits: it has an error even on a symmetric body, where `split2` has none.
    ///
    /// Source: NO_SQUISH, of Miller and others, 2002, as LAMMPS's `fix rigid/nve` has it.
    pub(crate) struct NoSquish;
}

impl Scheme<ExpMap> for NoSquish {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 4.0, loads: Some(2) },
        ..Facts::on_momentum(
            "no-squish",
            2,
            "Splitting into one exact rotation for each principal axis; from molecular dynamics",
        )
    };

    type Memory<T: Real> = ();

    #[inline(always)]
    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<ExpMap, T> {
        let mut body = Splitting::new(pipeline, y, t, h);
        body.kick(0.5)?;
        body.rotate_fully_about::<2>(0.5);
        body.rotate_fully_about::<1>(0.5);
        body.rotate_fully_about::<0>(1.0);
        body.rotate_fully_about::<1>(0.5);
        body.rotate_fully_about::<2>(0.5);
        body.translate(1.0);
        body.kick(0.5)?;
        Ok(body.finish())
    }
}
