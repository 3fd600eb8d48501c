//! LAMMPS's `fix rigid/nve`.

use super::{Engine, EngineScheme, Step, Tuning};

pub(super) static LAMMPS_RIGID_NVE: Engine = Engine {
    name: "lammps-rigid-nve",
    verified_against: "LAMMPS of 22 July 2025, fix rigid/nve",
    also_recorded_with: &[],
    floats: "f64",
    is_main: true,
    step: Step::Scheme(EngineScheme::NoSquish),
    defaults: Tuning::NONE,
    note: "The preset numbers the principal axes by rising moment. The recorded body has them so, along x, y and z.",
};
