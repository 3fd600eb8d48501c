//! The angular steps of real engines, with one file for each.
//!
//! Most are a list of the shared [`Piece`]s. That list is what runs, and what the manual prints.

mod avian;
mod box3d;
mod bullet;
mod bullet_multibody;
mod cannon;
mod drake;
mod godot;
mod jolt;
mod jsbsim;
mod lammps_asphere;
mod lammps_rigid_nve;
mod motion;
mod mujoco_euler;
mod mujoco_implicit;
mod mujoco_rk4;
mod ode;
mod physx;
mod piece;
mod preset;
mod pybullet;
mod rapier;
mod sequence;

pub(crate) use lammps_asphere::Richardson;
pub(crate) use motion::{Limit, Motion, Numbers};
pub(crate) use mujoco_rk4::ExactExpMap;
pub(crate) use piece::Piece;
pub(crate) use preset::Preset;
pub(crate) use sequence::{Sequence, Stage};

pub(crate) static ENGINES: [&Engine; 18] = [
    &jolt::JOLT,
    &physx::PHYSX,
    &godot::GODOT,
    &cannon::CANNON,
    &avian::AVIAN,
    &box3d::BOX3D,
    &rapier::RAPIER,
    &ode::ODE,
    &bullet::BULLET,
    &bullet_multibody::BULLET_MULTIBODY,
    &pybullet::PYBULLET,
    &mujoco_euler::MUJOCO_EULER,
    &mujoco_implicit::MUJOCO_IMPLICIT,
    &mujoco_rk4::MUJOCO_RK4,
    &drake::DRAKE,
    &jsbsim::JSBSIM,
    &lammps_asphere::LAMMPS_ASPHERE,
    &lammps_rigid_nve::LAMMPS_RIGID_NVE,
];

/// An engine in one of its modes.
#[derive(Debug)]
pub(crate) struct Engine {
    pub name: &'static str,
    /// The version and the mode that were recorded.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub verified_against: &'static str,
    /// The options that were recorded beside the defaults.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub also_recorded_with: &'static [&'static str],
    /// The precision that the engine itself computes in.
    pub floats: &'static str,
    /// Whether `--method engines` has it. An engine's other modes are left out.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub is_main: bool,
    pub step: Step,
    pub defaults: Tuning,
    /// What else a user should know, in whole sentences.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub note: &'static str,
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Pieces(Pieces),
    Scheme(EngineScheme),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pieces {
    /// Made once, on the starting angular velocity.
    pub at_start: &'static [Piece],
    pub each_substep: &'static [Piece],
    pub after_substeps: &'static [Piece],
}

impl Step {
    const fn of(each_substep: &'static [Piece]) -> Self {
        Self::Pieces(Pieces { at_start: &[], each_substep, after_substeps: &[] })
    }
}

/// The steps that are a scheme on a backend, and no list of pieces.
#[derive(Clone, Copy, Debug)]
pub(crate) enum EngineScheme {
    GyroRk4OnExactExpMap,
    GyroForwardOnQuaternion,
    Richardson,
    NoSquish,
}

/// An engine's settings. `None` is one that its preset does not have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tuning {
    /// Whether the step has its gyroscopic piece.
    pub gyro: Option<bool>,
    /// The angular damping c, in 1/s.
    pub damping: Option<f64>,
    pub speed_limit: Option<SpeedLimit>,
    pub substeps: Option<u32>,
}

impl Tuning {
    pub const NONE: Self = Self { gyro: None, damping: None, speed_limit: None, substeps: None };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SpeedLimit {
    /// In rad/s.
    At(f64),
    /// π/4 in a whole step.
    PerStep,
    Off,
}
