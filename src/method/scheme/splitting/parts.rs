//! The pieces that a splitting method is made of, each for a fraction of the step h.

use nalgebra::{Matrix3, Quaternion, Vector3};

use crate::backend::ExpMap;
use crate::base::real::{Real, sin_cos, sin_cos_often_small};
use crate::method::scheme::implicit::solve::{NoConvergence, Velocities, solve};
use crate::physics::body::inverse_or_zero;
use crate::physics::dynamics::Stores;
use crate::physics::free_body::FreeBody;
use crate::physics::problem::Forces;
use crate::physics::rotation::{exp_often_small, in_precision, normalised, unit_quaternion_matrix};
use crate::pipeline::{NetLoad, Phase, Pipeline, inlined_net_load, net_load};

/// A body part of the way through a step.
pub(super) struct Splitting<'a, T: Real> {
    pipeline: &'a Pipeline<'a, T>,
    /// Its `angular` is L, and its attitude is that of the principal axes.
    y: Phase<ExpMap, T>,
    t: f64,
    h: T,
    /// J₁, J₂ and J₃.
    inverse_moments: Vector3<f64>,
    /// M in the principal axes, from the first rotation after a kick until the next kick.
    principal_momentum: Option<Vector3<T>>,
    /// The share of a kick that has been asked for and not yet made, so that two which meet are one.
    pending_kick: f64,
}

impl<'a, T: Real> Splitting<'a, T> {
    #[inline(always)]
    pub fn new(pipeline: &'a Pipeline<'a, T>, y: &Phase<ExpMap, T>, t: f64, h: T) -> Self {
        let inertia = &pipeline.dynamics.body.inertia;
        Self {
            pipeline,
            y: Phase { attitude: y.attitude * in_precision(&inertia.principal_to_body), ..*y },
            t,
            h,
            inverse_moments: inertia.moments.map(inverse_or_zero),
            principal_momentum: None,
            pending_kick: 0.0,
        }
    }

    /// L += τ h and v += F h / m, with the pose and the time held.
    #[inline(always)]
    pub fn kick(&mut self, share: f64) -> Result<(), NoConvergence> {
        let Some(forces) = self.pipeline.forces else { return Ok(()) };
        self.principal_momentum = None;
        if forces.depends_on_velocity {
            // Each kick changes what the next one feels, so these cannot be made as one.
            let h = self.h * T::of(share);
            let load =
                load_at_middle_of_kick(self.pipeline, forces, self.body_to_world(), self.y, self.t, h)?;
            self.apply(load, share);
        } else {
            self.pending_kick += share;
        }
        Ok(())
    }

    /// Rotates about the principal axis numbered `AXIS` from 0, at (Jᵢ − J₂) Mᵢ.
    #[inline(always)]
    pub fn rotate_about<const AXIS: usize>(&mut self, share: f64) {
        if self.inverse_moments[AXIS] != self.inverse_moments.y {
            self.rotate::<AXIS, false>((self.inverse_moments[AXIS] - self.inverse_moments.y) * share);
        }
    }

    /// So about axis 1 for `before`, axis 3 for both shares, and axis 1 for `after`.
    #[inline(always)]
    pub fn rotate_about_axes_1_3_1(&mut self, before: f64, after: f64) {
        if self.inverse_moments.z == self.inverse_moments.y {
            return self.rotate_about::<0>(before + after);
        }
        self.rotate_about::<0>(before);
        self.rotate_about::<2>(before + after);
        self.rotate_about::<0>(after);
    }

    /// Rotates about the principal axis numbered `AXIS` from 0, at the whole of its Jᵢ Mᵢ.
    #[inline(always)]
    pub fn rotate_fully_about<const AXIS: usize>(&mut self, share: f64) {
        self.rotate::<AXIS, true>(self.inverse_moments[AXIS] * share);
    }

    /// Rotates about L at J₂ ‖L‖, which leaves M as it is.
    #[inline(always)]
    pub fn rotate_about_momentum(&mut self, share: f64) {
        self.make_pending_kick();
        let rotation = exp_often_small(&(self.y.angular * (T::of(self.inverse_moments.y * share) * self.h)));
        self.y.attitude = rotation * self.y.attitude;
    }

    /// Rotates by a quaternion in the principal axes, which `rotation` finds from M in those axes.
    #[inline(always)]
    pub fn rotate_by(
        &mut self,
        rotation: impl FnOnce(Vector3<T>) -> Result<Quaternion<T>, NoConvergence>,
    ) -> Result<(), NoConvergence> {
        let rotation = rotation(self.momentum())?;
        (self.y.attitude, self.principal_momentum) = (self.y.attitude * rotation, None);
        Ok(())
    }

    /// Rotates as a free body really does. The closed form is always in `f64`.
    #[inline(always)]
    pub fn tumble_exactly(&mut self, share: f64) {
        self.make_pending_kick();
        let inertia = &self.pipeline.dynamics.body.inertia;
        let orientation = normalised(&self.y.attitude) * inertia.principal_to_body.inverse();
        let momentum_body = orientation.inverse_transform_vector(&self.y.angular.map(T::to_f64));
        let tumbled = FreeBody::new(inertia, &orientation, &momentum_body).at(self.h.to_f64() * share);
        (self.y.attitude, self.principal_momentum) =
            (in_precision(&(tumbled * inertia.principal_to_body)), None);
    }

    /// p += v h and t += h. Time advances here and nowhere else.
    #[inline(always)]
    pub fn translate(&mut self, share: f64) {
        self.make_pending_kick();
        self.y.position += self.y.velocity * (self.h * T::of(share));
        self.t += self.h.to_f64() * share;
    }

    #[inline(always)]
    pub fn finish(mut self) -> Phase<ExpMap, T> {
        self.make_pending_kick();
        let body_to_principal =
            in_precision(&self.pipeline.dynamics.body.inertia.principal_to_body).conjugate();
        Phase { attitude: self.y.attitude * body_to_principal, ..self.y }
    }

    /// M in the principal axes, after any kick that was pending.
    #[inline(always)]
    fn momentum(&mut self) -> Vector3<T> {
        self.make_pending_kick();
        match self.principal_momentum {
            Some(momentum) => momentum,
            None => unit_quaternion_matrix(&self.y.attitude).tr_mul(&self.y.angular),
        }
    }

    /// Rotates the body about a principal axis by `gain` h times M's part along it. M rotates the other way.
    #[inline(always)]
    fn rotate<const AXIS: usize, const IN_BATCH: bool>(&mut self, gain: f64) {
        let (mut m, q) = (self.momentum(), &mut self.y.attitude);
        let half_angle = T::of(0.5 * gain) * self.h * m[AXIS];
        // A branch is quicker for one body, and would prevent a batch from being vectorised.
        let (sin, cos) = if IN_BATCH { sin_cos(half_angle) } else { sin_cos_often_small(half_angle) };
        let (next, last) = ((AXIS + 1) % 3, (AXIS + 2) % 3);
        // q ⊗ (cos, sin along the axis), without the products by zero.
        (q[3], q[AXIS]) = (cos * q[3] - sin * q[AXIS], cos * q[AXIS] + sin * q[3]);
        (q[next], q[last]) = (cos * q[next] + sin * q[last], cos * q[last] - sin * q[next]);
        // The quaternion took half the angle, and M takes all of it.
        let (sin, cos) = ((sin + sin) * cos, T::one() - (sin + sin) * sin);
        (m[next], m[last]) = (cos * m[next] + sin * m[last], cos * m[last] - sin * m[next]);
        self.principal_momentum = Some(m);
    }

    #[inline(always)]
    fn body_to_world(&self) -> Matrix3<T> {
        unit_quaternion_matrix(&self.y.attitude)
            * self.pipeline.dynamics.body.inertia.axes.transpose().map(T::of)
    }

    #[inline(always)]
    fn make_pending_kick(&mut self) {
        let share = std::mem::take(&mut self.pending_kick);
        let Some(forces) = self.pipeline.forces.filter(|_| share != 0.0) else { return };
        let (dynamics, r, y) = (&self.pipeline.dynamics, self.body_to_world(), self.y);
        let omega = dynamics.angular_velocity(&r, &y.angular).world;
        // Inlined, a loaded step takes half the time. Leaving out `f32` halves the code that this adds.
        let load = match T::ROUNDING == f64::EPSILON {
            true => inlined_net_load(dynamics.body, forces, self.t, r, omega, y.position, y.velocity),
            false => net_load(dynamics.body, forces, self.t, r, omega, y.position, y.velocity),
        };
        self.apply(load, share);
    }

    #[inline(always)]
    fn apply(&mut self, load: NetLoad<T>, share: f64) {
        self.y = self.y.kicked(&load, self.h * T::of(share));
    }
}

/// The implicit midpoint rule in (ω, v), for a kick of length `h`. Taking the loads at the kick's start
/// instead would drop every splitting to order 1.
#[inline(never)]
fn load_at_middle_of_kick<T: Real>(
    pipeline: &Pipeline<T>,
    forces: &Forces,
    r: Matrix3<T>,
    y: Phase<ExpMap, T>,
    t: f64,
    h: T,
) -> Result<NetLoad<T>, NoConvergence> {
    let dynamics = &pipeline.dynamics;
    let load = |(omega, velocity): &Velocities<T>| {
        net_load(dynamics.body, forces, t, r, *omega, y.position, *velocity)
    };
    let rates = |guess: &Velocities<T>| {
        let NetLoad { torque, acceleration } = load(guess);
        (dynamics.torque_rate(Stores::OmegaWorld, &r, &torque), acceleration)
    };
    let start = (dynamics.angular_velocity(&r, &y.angular).world, y.velocity);
    let middle = solve(dynamics.body, start, &y.position, h * T::of(0.5), &rates)?;
    Ok(load(&middle))
}
