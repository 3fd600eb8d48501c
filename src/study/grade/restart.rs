//! A row as a state to start from, and a later one to arrive at.

use nalgebra::{UnitQuaternion, Vector3};

use super::point::Point;
use super::stretch::Stretch;
use crate::input::recording::Reading;
use crate::physics::dynamics::Dynamics;
use crate::physics::load::AnyLoad;
use crate::physics::problem::{Initial, Problem};
use crate::physics::rotation::log;

/// A row's state, with how far the file's digits leave it in doubt.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub t: f64,
    pub step: Option<u64>,
    pub orientation: UnitQuaternion<f64>,
    /// Ω.
    pub omega: Vector3<f64>,
    pub translation: Option<(Vector3<f64>, Vector3<f64>)>,
    pub angle_rounding: f64,
    pub spin_rounding: f64,
    pub time_rounding: f64,
    /// For Euler angles, the angle to their gimbal lock.
    pub gimbal_distance: Option<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Restart {
    pub from: Seen,
    pub to: Seen,
    /// The program's step.
    pub h: f64,
}

/// How far a prediction is from a row: the turn that is missing, and the spin, in the body frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub turn: Vector3<f64>,
    pub spin: Vector3<f64>,
}

impl Seen {
    /// With a spin that was not read from the row.
    pub fn with_spin(point: &Point, reading: &Reading, omega: Vector3<f64>, spin_rounding: f64) -> Self {
        Self {
            t: point.row.t,
            step: point.step,
            orientation: point.row.orientation(reading),
            omega,
            translation: point.row.translation,
            angle_rounding: point.rounding,
            spin_rounding,
            time_rounding: point.time_rounding,
            gimbal_distance: point.row.gimbal_distance(reading),
        }
    }

    /// `None` if the row has no spin.
    pub fn of(point: &Point, reading: &Reading) -> Option<Self> {
        let omega = point.row.omega_body(reading, &point.row.orientation(reading))?;
        let unit = if reading.degrees_per_second { 1f64.to_radians() } else { 1.0 };
        let turned = if reading.world_omega { point.rounding * omega.norm() } else { 0.0 };
        Some(Self::with_spin(point, reading, omega, point.spin_rounding * unit + turned))
    }

    pub fn start(&self, problem: &Problem) -> Initial {
        let dynamics = Dynamics::new(&problem.body);
        let (origin, velocity) = match (problem.body.pivot, self.translation) {
            (None, Some(translation)) => translation,
            _ => (problem.start.origin, problem.start.velocity),
        };
        // There and back again, which drops any part about a locked axis.
        let is_locked = problem.body.inertia.locked_axes() > 0;
        let omega =
            if is_locked { dynamics.body_spin(&dynamics.body_momentum(&self.omega)) } else { self.omega };
        Initial { orientation: self.orientation, origin, velocity, ..problem.start }
            .with_spin(&problem.body, omega)
    }

    pub fn gap_from(&self, orientation: &UnitQuaternion<f64>, omega: &Vector3<f64>) -> Gap {
        Gap { turn: log(&(orientation.inverse() * self.orientation)), spin: self.omega - omega }
    }
}

impl Restart {
    pub fn of(stretch: &Stretch, reading: &Reading) -> Option<Self> {
        Some(Self {
            from: Seen::of(&stretch.from, reading)?,
            to: Seen::of(&stretch.to, reading)?,
            h: stretch.h,
        })
    }

    pub fn time(&self) -> f64 {
        self.to.t - self.from.t
    }

    /// The file's own fastest spin at the two ends.
    pub fn spin(&self) -> f64 {
        self.from.omega.norm().max(self.to.omega.norm())
    }

    /// How far a right prediction may be from the last row, in angle and in spin, through the file's
    /// digits, and through the `rounding` in each of the program's `steps`. `rate` is how fast the motion changes.
    pub fn noise(&self, rate: f64, rounding: f64, steps: f64) -> [f64; 2] {
        let (Self { from, to, .. }, turn) = (self, rate * self.time());
        let lateness = (from.time_rounding + to.time_rounding) * rate;
        // A program's rounding is biased, so it grows with the steps and not with their root.
        let arithmetic = rounding * (4.0 + 6.0 * steps);
        let spin = (from.spin_rounding + to.spin_rounding + (arithmetic + lateness) * rate) * (1.0 + turn);
        [from.angle_rounding + to.angle_rounding + lateness + arithmetic + 0.5 * spin * self.time(), spin]
    }
}

/// Whether the torque depends on where the body is or how it moves, so that a restart needs those too.
pub(super) fn needs_translation(problem: &Problem) -> bool {
    let feels_it =
        |load: &AnyLoad| matches!(load, AnyLoad::Spring(_) | AnyLoad::Ground(_) | AnyLoad::Custom(_));
    problem.body.inverse_mass() > 0.0 && problem.schedule.loads().iter().any(|it| feels_it(&it.load))
}
