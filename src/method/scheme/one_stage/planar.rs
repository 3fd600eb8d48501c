//! The 2D model: the semi-implicit step in scalars.

use nalgebra::{Matrix3, UnitQuaternion, Vector3};

use crate::backend::{Backend, Spin};
use crate::base::real::{Real, sin_cos, wrap};
use crate::method::scheme::{Bodies, Cost, Facts, Invariant, Order, Scheme, Step, documented};
use crate::physics::dynamics::Stores;
use crate::physics::rotation::{about_z, planar_angle};
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// ω += τ h / I        the loads give τ = rx·Fy − ry·Fx
    /// θ += ω h
    /// ```
    ///
    /// Limits: a spring needs k h²/I + 2 c h/I < 4.
    ///
    /// Source: the symplectic Euler method, as 2D games use it.
    pub(crate) struct Planar;
}

impl Scheme<Angle> for Planar {
    const FACTS: Facts = Facts {
        about: ABOUT,
        cost: Cost { free: 0.2, loads: Some(1) },
        free_order: Order::Exact,
        conserves: &[Invariant::Energy, Invariant::Momentum],
        applies_to: Bodies::Planar,
        ..Facts::on_angular_velocity(
            "planar",
            1,
            "The 2D model: one angle and one angular velocity, stepped semi-implicitly",
        )
    };

    type Memory<T: Real> = ();

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<Angle, T>,
        t: f64,
        h: T,
        _: &mut (),
    ) -> Step<Angle, T> {
        let (mut angle, mut omega, mut velocity) = (y.attitude, y.angular.z, y.velocity);
        if let Some(load) = pipeline.loads(Stores::OmegaBody, t, &Angle::matrix(&angle), y) {
            omega += load.torque.z * pipeline.dynamics.inverse_inertia.matrix.m33 * h;
            velocity += load.acceleration * h;
        }
        angle += omega * h;
        let position = y.position + velocity * h;
        Ok(Phase { attitude: angle, angular: Vector3::z() * omega, position, velocity })
    }
}

/// One angle, counter-clockwise about z.
pub(crate) struct Angle;

impl Backend for Angle {
    const NAME: &'static str = "angle";
    const SUMMARY: &'static str = "One angle";

    type State<T: Real> = T;
    type Increment<T: Real> = T;

    fn rate<T: Real>(_: &T, omega: &Spin<T>) -> T {
        omega.body.z
    }

    fn advance<T: Real>(angle: &T, increment: &T) -> T {
        *angle + *increment
    }

    fn repair<T: Real>(angle: &T) -> T {
        wrap(*angle)
    }

    fn matrix<T: Real>(angle: &T) -> Matrix3<T> {
        let ((sin, cos), zero) = (sin_cos(*angle), T::zero());
        Matrix3::new(cos, -sin, zero, sin, cos, zero, zero, zero, T::one())
    }

    fn from_rotation<T: Real>(rotation: &UnitQuaternion<f64>) -> T {
        T::of(planar_angle(rotation))
    }

    fn rotation<T: Real>(angle: &T) -> UnitQuaternion<f64> {
        about_z(angle.to_f64())
    }
}
