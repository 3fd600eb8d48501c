//! One row of a trajectory, and the conventions by which it can be read.

use nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector3};

use crate::backend::{Backend, GramSchmidtMatrix, QuaternionDerivative};
use crate::rotation::{about_z, from_euler_angles, nearest_rotation, normalised};

/// How to read a trajectory's file. By default its columns are found by name, its orientation takes
/// body vectors to the world, its angular velocity is in the body frame, and angles are radians.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// Which column holds what, as `--columns` takes it: `t,qx,qy,qz,qw` or `t=Clock,qw=q0`.
    pub columns: Option<String>,
    /// The columns named w, x, y and z really hold x, y, z and w.
    pub xyzw: bool,
    /// The orientation takes world vectors to the body.
    pub inverse: bool,
    /// The angular velocity is in the world frame.
    pub world_omega: bool,
    /// Angles are in degrees.
    pub degrees: bool,
    /// The angular velocity is in degrees a second.
    pub degrees_per_second: bool,
}

/// An orientation as the file has it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Written {
    /// The columns named w, x, y and z.
    Quaternion([f64; 4]),
    Matrix(Matrix3<f64>),
    /// Yaw, pitch and roll.
    Euler(Vector3<f64>),
    Angle(f64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub t: f64,
    pub written: Written,
    pub omega: Option<Vector3<f64>>,
    /// The position and the velocity, if the file has both.
    pub translation: Option<(Vector3<f64>, Vector3<f64>)>,
}

impl Row {
    pub fn orientation(&self, reading: &Reading) -> UnitQuaternion<f64> {
        let unit = if reading.degrees { 1f64.to_radians() } else { 1.0 };
        let rotation = match self.written {
            Written::Quaternion([x, y, z, w]) if reading.xyzw => normalised(&Quaternion::new(w, x, y, z)),
            Written::Quaternion([w, x, y, z]) => normalised(&Quaternion::new(w, x, y, z)),
            Written::Matrix(matrix) => nearest_rotation(&matrix),
            Written::Euler(angles) => from_euler_angles(&(angles * unit)),
            Written::Angle(angle) => about_z(angle * unit),
        };
        if reading.inverse { rotation.inverse() } else { rotation }
    }

    /// In rad/s, given the row's `orientation`.
    pub fn omega_body(&self, reading: &Reading, orientation: &UnitQuaternion<f64>) -> Option<Vector3<f64>> {
        let omega = if reading.degrees_per_second { self.omega?.map(f64::to_radians) } else { self.omega? };
        Some(if reading.world_omega { orientation.inverse_transform_vector(&omega) } else { omega })
    }

    /// How far the numbers are from being a rotation.
    pub fn constraint_drift(&self) -> Option<f64> {
        match self.written {
            Written::Quaternion(parts) => QuaternionDerivative::constraint_drift(&Quaternion::from(parts)),
            Written::Matrix(matrix) => GramSchmidtMatrix::constraint_drift(&matrix),
            Written::Euler(_) | Written::Angle(_) => None,
        }
    }
}
