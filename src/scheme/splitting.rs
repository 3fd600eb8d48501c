//! The pieces that a splitting method is made of, each for a share of the step h.
//!
//! Where two pieces of one kind meet, as the half kicks of neighbouring stages do, they are made
//! as one. So a piece is first noted as pending, and made when another kind needs its result.

use nalgebra::{Quaternion, Vector3};

use super::implicit::{NoConvergence, Velocities, solve};
use crate::backend::{Backend, ExpMap};
use crate::body::inverse_or_zero;
use crate::dynamics::Stores;
use crate::free_body::FreeBody;
use crate::pipeline::{NetLoad, Phase, Pipeline, net_load};
use crate::problem::Forces;
use crate::real::{Real, sin_cos_often_small};
use crate::rotation::{exp, in_precision, normalised, quaternion_matrix};

/// A body part of the way through a step.
pub(super) struct Splitting<'a, T: Real> {
    pipeline: &'a Pipeline<'a, T>,
    /// Its `angular` is L. Its attitude is out of date while `principal` is in use.
    y: Phase<ExpMap, T>,
    t: f64,
    h: T,
    principal_to_body: Quaternion<T>,
    /// J₁ − J₂, J₂ and J₃ − J₂: the rates of the turns about axis 1, L and axis 3, per unit momentum.
    turn_rates: [T; 3],
    /// Between two kicks: the rotation from the principal axes to the world, and M in those axes.
    principal: Option<(Quaternion<T>, Vector3<T>)>,
    pending: Pending,
}

/// The shares of the step that have been asked for and not yet made.
#[derive(Default)]
struct Pending {
    kick: f64,
    axis_1: f64,
    about_momentum: f64,
    coast: f64,
}

impl<'a, T: Real> Splitting<'a, T> {
    #[inline(always)]
    pub fn new(pipeline: &'a Pipeline<'a, T>, y: &Phase<ExpMap, T>, t: f64, h: T) -> Self {
        let inertia = &pipeline.dynamics.body.inertia;
        let j = inertia.moments.map(inverse_or_zero);
        Self {
            pipeline,
            y: *y,
            t,
            h,
            principal_to_body: in_precision(&inertia.principal_to_body),
            turn_rates: [j.x - j.y, j.y, j.z - j.y].map(T::of),
            principal: None,
            pending: Pending::default(),
        }
    }

    /// L += τ h and v += F h / m, with the pose and the time held.
    #[inline(always)]
    pub fn kick(&mut self, share: f64) -> Result<(), NoConvergence> {
        let Some(forces) = self.pipeline.forces else { return Ok(()) };
        self.end_flight();
        if forces.depends_on_velocity {
            // Each kick changes what the next one feels, so these cannot be made as one.
            let load = self.load_at_middle_of_kick(forces, share)?;
            self.apply(load, share);
        } else {
            self.pending.kick += share;
        }
        Ok(())
    }

    /// Turns about the axis of least inertia, by (J₁ − J₂) M₁ h.
    #[inline(always)]
    pub fn turn_about_axis_1(&mut self, share: f64) {
        self.begin_turns();
        self.pending.axis_1 += share;
    }

    /// Turns about the axis of greatest inertia, by (J₃ − J₂) M₃ h.
    #[inline(always)]
    pub fn turn_about_axis_3(&mut self, share: f64) {
        let (mut q, mut m) = self.begin_turns();
        let [rate_1, _, rate_3] = self.turn_rates;
        turn::<T, 0>(&mut q, &mut m, rate_1 * self.h * T::of(std::mem::take(&mut self.pending.axis_1)));
        turn::<T, 2>(&mut q, &mut m, rate_3 * self.h * T::of(share));
        self.principal = Some((q, m));
    }

    /// Turns about L, by J₂ ‖L‖ h.
    #[inline(always)]
    pub fn turn_about_momentum(&mut self, share: f64) {
        self.begin_turns();
        self.pending.about_momentum += share;
    }

    /// Turns about the principal axis numbered `AXIS` from 0, by the whole of its Jᵢ Mᵢ h.
    #[inline(always)]
    pub fn spin_about<const AXIS: usize>(&mut self, share: f64) {
        let (mut q, mut m) = self.begin_turns();
        let rate = inverse_or_zero(self.pipeline.dynamics.body.inertia.moments[AXIS]);
        turn::<T, AXIS>(&mut q, &mut m, T::of(rate) * self.h * T::of(share));
        self.principal = Some((q, m));
    }

    /// Turns as a free body really does. The closed form is always in `f64`.
    #[inline(always)]
    pub fn tumble_exactly(&mut self, share: f64) {
        self.make_pending_kick();
        self.end_flight();
        let orientation = normalised(&self.y.attitude);
        let momentum_body = orientation.inverse_transform_vector(&self.y.angular.map(T::to_f64));
        let motion = FreeBody::new(&self.pipeline.dynamics.body.inertia, &orientation, &momentum_body);
        self.y.attitude = in_precision(&motion.at(self.h.to_f64() * share));
    }

    /// p += v h and t += h. Time advances here and nowhere else.
    #[inline(always)]
    pub fn coast(&mut self, share: f64) {
        self.make_pending_kick();
        self.pending.coast += share;
    }

    #[inline(always)]
    pub fn finish(mut self) -> Phase<ExpMap, T> {
        self.end_flight();
        self.make_pending_kick();
        self.y
    }

    /// Goes into the principal axes, unless the body is there already.
    #[inline(always)]
    fn begin_turns(&mut self) -> (Quaternion<T>, Vector3<T>) {
        if let Some(principal) = self.principal {
            return principal;
        }
        self.make_pending_kick();
        let q = self.y.attitude * self.principal_to_body;
        *self.principal.insert((q, quaternion_matrix(&q).tr_mul(&self.y.angular)))
    }

    /// Makes the pending turns and coasting, so that the pose and the time are up to date.
    #[inline(always)]
    fn end_flight(&mut self) {
        let Pending { kick, axis_1, about_momentum, coast } = self.pending;
        self.pending = Pending { kick, ..Pending::default() };
        if let Some((mut q, mut m)) = self.principal.take() {
            let [rate_1, rate_2, _] = self.turn_rates;
            if axis_1 != 0.0 {
                turn::<T, 0>(&mut q, &mut m, rate_1 * self.h * T::of(axis_1));
            }
            if about_momentum != 0.0 {
                q = exp(&(self.y.angular * (rate_2 * self.h * T::of(about_momentum)))).into_inner() * q;
            }
            self.y.attitude = q * self.principal_to_body.conjugate();
        }
        self.y.position += self.y.velocity * (self.h * T::of(coast));
        self.t += self.h.to_f64() * coast;
    }

    #[inline(always)]
    fn make_pending_kick(&mut self) {
        let share = std::mem::take(&mut self.pending.kick);
        if share == 0.0 {
            return;
        }
        let r = ExpMap::matrix(&self.y.attitude);
        if let Some(load) = self.pipeline.loads(Stores::Momentum, self.t, &r, &self.y) {
            self.apply(load, share);
        }
    }

    #[inline(always)]
    fn apply(&mut self, NetLoad { torque, acceleration }: NetLoad<T>, share: f64) {
        let h = self.h * T::of(share);
        self.y.angular += torque * h;
        self.y.velocity += acceleration * h;
    }

    /// The implicit midpoint rule in (ω, v). Taking the loads at the kick's start instead would
    /// drop every splitting to order 1.
    #[inline(always)]
    fn load_at_middle_of_kick(&self, forces: &Forces, share: f64) -> Result<NetLoad<T>, NoConvergence> {
        let (dynamics, y, t) = (&self.pipeline.dynamics, self.y, self.t);
        let r = ExpMap::matrix(&y.attitude);
        let load = |(omega, velocity): &Velocities<T>| {
            net_load(dynamics.body, forces, t, r, *omega, y.position, *velocity)
        };
        let rates = |guess: &Velocities<T>| {
            let NetLoad { torque, acceleration } = load(guess);
            (dynamics.torque_rate(Stores::WorldSpin, &r, &torque), acceleration)
        };
        let start = (dynamics.angular_velocity(&r, &y.angular).world, y.velocity);
        let middle = solve(dynamics.body, start, &y.position, self.h * T::of(0.5 * share), &rates)?;
        Ok(load(&middle))
    }
}

/// Turns the body about a principal axis by `gain` times M's part along it. M turns the other way.
#[inline(always)]
fn turn<T: Real, const AXIS: usize>(q: &mut Quaternion<T>, m: &mut Vector3<T>, gain: T) {
    if gain == T::zero() {
        return;
    }
    let (sin, cos) = sin_cos_often_small(gain * T::of(0.5) * m[AXIS]);
    let (next, last) = ((AXIS + 1) % 3, (AXIS + 2) % 3);
    // q ⊗ (cos, sin along the axis), without the products by zero.
    (q[3], q[AXIS]) = (cos * q[3] - sin * q[AXIS], cos * q[AXIS] + sin * q[3]);
    (q[next], q[last]) = (cos * q[next] + sin * q[last], cos * q[last] - sin * q[next]);
    // The quaternion took half the angle, and M takes all of it.
    let (sin, cos) = ((sin + sin) * cos, T::one() - (sin + sin) * sin);
    (m[next], m[last]) = (cos * m[next] + sin * m[last], cos * m[last] - sin * m[next]);
}
