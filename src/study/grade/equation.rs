//! The equations of motion, with a factor or a term for each way in which a program's may differ.
//!
//! ```text
//! rotation rate = k Ω + bias      Ω′ = g G + m A − (c + c₂ ‖Ω‖) Ω − d J Ω + bias
//! G = −J (Ω × I Ω)                A = J Rᵀτ
//! ```

use nalgebra::{Matrix3, Quaternion, SVector, Vector3};

use super::budget::Budget;
use super::restart::{Gap, Restart};
use crate::backend::{Backend, QuaternionDerivative};
use crate::physics::dynamics::Stores;
use crate::physics::load::AnyLoad;
use crate::physics::problem::{Forces, Problem};
use crate::physics::rotation::{normalised, times_vector};
use crate::pipeline::{Phase, Pipeline};

/// The error terms of a correct first-order integrator, each in proportion to its step size h. Those from
/// [`LOADED_BIASES`] on need a torque.
pub(super) const BIASES: usize = 14;
pub(super) const LOADED_BIASES: usize = 6;
/// The one second-order term: an approximate rotation is too short by a fraction of (h ‖Ω‖)².
pub(super) const SHORT_ROTATION: usize = 0;
/// h A′: the loads are taken that share of a step ahead.
pub(super) const EARLY_LOADS: usize = 10;
/// h K A, h K G and h K K Ω, with K = ∂A/∂Ω: the damping is applied apart from the other loads, or implicitly. They come last.
pub(super) const SPLIT_DAMPING: usize = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Equation {
    /// k, g and m.
    pub rotation_scale: f64,
    pub gyroscopic_scale: f64,
    pub torque: f64,
    /// c, c₂ and d.
    pub damping: f64,
    pub quadratic: f64,
    pub drag: f64,
    pub inertia: Matrix3<f64>,
    pub inverse: Matrix3<f64>,
    /// How often the world-frame torque is multiplied by Rᵀ, which should be once.
    pub torque_rotations: u8,
    /// How often Ω is multiplied by R, or by Rᵀ if negative, before it rotates the body. It should be 0.
    pub omega_rotations: i8,
    /// Whether the program stores L in the world frame. Then G follows from the rotation that it makes, in whatever
    /// frame.
    pub stores_momentum: bool,
    pub bias: [f64; BIASES],
}

/// q, Ω, p and v.
type Packed = SVector<f64, 13>;

/// Where the equation leads from a row, and how much changed on the way.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    /// Of the later row from the path's end.
    pub gap: Gap,
    /// The largest s, with s² = ‖Ω‖² + ‖A‖: how fast the motion changes.
    pub rate: f64,
    /// The total changes of Ω, and of G and A, jumps included.
    pub omega_change: f64,
    pub slope_change: f64,
    /// The largest ‖G‖.
    pub gyroscopic: f64,
    /// ‖K‖, the rate at which the loads damp the angular velocity, and the largest ‖K K Ω‖.
    pub decay: f64,
    pub decay_change: f64,
}

impl Equation {
    pub fn true_for(problem: &Problem) -> Self {
        Self {
            rotation_scale: 1.0,
            gyroscopic_scale: 1.0,
            torque: 1.0,
            damping: 0.0,
            quadratic: 0.0,
            drag: 0.0,
            inertia: problem.body.inertia.tensor,
            inverse: problem.body.inertia.inverse,
            torque_rotations: 1,
            omega_rotations: 0,
            stores_momentum: false,
            bias: [0.0; BIASES],
        }
    }

    /// K, by differences. A contact's friction has none that holds over a step.
    fn decay(problem: &Problem, forces: Option<&Forces>, t: f64, y: &Packed) -> Matrix3<f64> {
        let is_smooth = |it: &&Forces| !it.loads.iter().any(|load| matches!(load, AnyLoad::Ground(_)));
        let Some(forces) = forces.filter(|it| it.depends_on_velocity).filter(is_smooth) else {
            return Matrix3::zeros();
        };
        let (pipeline, right) = (Pipeline::new(&problem.body, Some(forces)), Self::true_for(problem));
        let a = |y: &Packed| right.slope(&pipeline, t, y, 0.0, &Matrix3::zeros()).1[1];
        let (here, nudge) = (a(y), 1e-6 * (1.0 + unpack(y).angular.norm()));
        Matrix3::from_columns(
            &[0, 1, 2].map(|axis| (a(&(y + pack_omega(Vector3::ith(axis, nudge)))) - here) / nudge),
        )
    }

    /// The slope, with g G and m A.
    fn slope(
        &self,
        pipeline: &Pipeline<f64>,
        t: f64,
        y: &Packed,
        h: f64,
        decay: &Matrix3<f64>,
    ) -> (Packed, [Vector3<f64>; 2]) {
        let y = unpack(y);
        let (r, omega, j) = (QuaternionDerivative::matrix(&y.attitude), y.angular, &self.inverse);
        let load = pipeline.loads_or_zero(Stores::OmegaBody, t, &r, &y);
        let torque = (0..self.torque_rotations).fold(load.torque, |torque, _| r.tr_mul(&torque));
        let momentum = self.inertia * omega;
        let reframed = |omega: Vector3<f64>| match self.omega_rotations {
            0 => omega,
            1.. => r * omega,
            _ => r.tr_mul(&omega),
        };
        let carrier = if self.stores_momentum { reframed(omega) } else { omega };
        let (g, a) = (j * momentum.cross(&carrier) * self.gyroscopic_scale, j * torque * self.torque);
        let damping = -omega * (self.damping + self.quadratic * omega.norm()) - j * omega * self.drag;
        let (mut rotation_rate, mut omega_rate) = (omega * self.rotation_scale, g + a + damping);
        if self.bias != [0.0; BIASES] {
            let (h, b) = (h * self.rotation_scale.abs().max(1.0), self.bias);
            let across =
                omega.cross(&momentum).norm_squared() / momentum.norm_squared().max(f64::MIN_POSITIVE);
            rotation_rate += (omega * (b[SHORT_ROTATION] * h * omega.norm_squared())
                + g * b[1]
                + damping * b[2]
                + a * b[6])
                * (h * self.rotation_scale);
            let inner =
                (g * b[3] + a * b[7]).cross(&momentum) + omega.cross(&(self.inertia * (g * b[4] + a * b[8])));
            omega_rate += (j * inner + omega * (b[5] * across) + omega.cross(&a) * b[9]) * h;
            omega_rate += decay
                * (a * b[SPLIT_DAMPING] + g * b[SPLIT_DAMPING + 1] + decay * omega * b[SPLIT_DAMPING + 2])
                * h;
        }
        let attitude = times_vector(&y.attitude, &(reframed(rotation_rate) * 0.5));
        (
            pack(&Phase { attitude, angular: omega_rate, position: y.velocity, velocity: load.acceleration }),
            [g, a],
        )
    }

    /// Follows the equation over a restart, in about so many `steps` of RK4.
    pub fn follow(
        &self,
        problem: &Problem,
        restart: &Restart,
        steps: u64,
        budget: &mut Budget,
    ) -> Option<Path> {
        let (Restart { from, to, h }, schedule) = (restart, &problem.schedule);
        let mut y = pack(&Phase::from_snapshot(&from.start(problem).snapshot(Stores::OmegaBody)));
        let (mut t, mut path, mut last) =
            (from.t, Path::default(), None::<(Vector3<f64>, [Vector3<f64>; 2])>);
        let mut note = |y: &mut Packed, [g, a]: [Vector3<f64>; 2], is_jump: bool| {
            if let Some((omega, [last_g, last_a])) = last {
                *y += pack_omega((a - last_a) * (self.bias[EARLY_LOADS] * h));
                path.omega_change += (unpack(y).angular - omega).norm();
                // A program may let a load switch a whole step early or late, where it errs by half of one otherwise.
                path.slope_change +=
                    ((g - last_g).norm() + (a - last_a).norm()) * if is_jump { 2.0 } else { 1.0 };
            }
            let omega = unpack(y).angular;
            path.rate = path.rate.max((omega.norm_squared().max(g.norm()) + a.norm()).sqrt());
            (path.gyroscopic, last) = (path.gyroscopic.max(g.norm()), Some((omega, [g, a])));
        };
        let mut fastest = [0f64; 2];
        while t < to.t {
            if let Some(impulses) = schedule.impulses_at(t) {
                let struck = Pipeline::new(&problem.body, Some(&impulses)).after_impulses(
                    Stores::OmegaBody,
                    t,
                    &unpack(&y),
                );
                let omega = unpack(&y).angular;
                y = pack(&Phase { angular: omega + (struck.angular - omega) * self.torque, ..struck });
            }
            let (forces, end) = (schedule.on_from(t), schedule.next_edge(t).min(to.t));
            let pipeline = Pipeline::new(&problem.body, forces.as_ref());
            let count = (steps as f64 * (end - t) / restart.time()).ceil().max(1.0);
            budget.pay(count as u64, 4.0)?;
            let k = (end - t) / count;
            let (decay, omega) = (Self::decay(problem, forces.as_ref(), t, &y), unpack(&y).angular);
            let size = decay.column_iter().map(|it| it.norm()).fold(0.0, f64::max);
            let change = (decay * decay * omega).norm().max((decay * decay * to.omega).norm());
            fastest = [fastest[0].max(size), fastest[1].max(change)];
            let slope = |t: f64, y: Packed| self.slope(&pipeline, t, &y, *h, &decay);
            let (mut k1, parts) = slope(t, y);
            note(&mut y, parts, true);
            for index in 0..count as u64 {
                let now = t + k * index as f64;
                let k2 = slope(now + 0.5 * k, y + k1 * (0.5 * k)).0;
                let k3 = slope(now + 0.5 * k, y + k2 * (0.5 * k)).0;
                y += (k1 + (k2 + k3) * 2.0 + slope(now + k, y + k3 * k).0) * (k / 6.0);
                let parts;
                (k1, parts) = slope(now + k, y);
                note(&mut y, parts, false);
            }
            t = end;
        }
        let end = unpack(&y);
        [path.decay, path.decay_change] = fastest;
        y.sum()
            .is_finite()
            .then(|| Path { gap: to.gap_from(&normalised(&end.attitude), &end.angular), ..path })
    }
}

#[inline(always)]
fn pack(y: &Phase<QuaternionDerivative, f64>) -> Packed {
    let (q, w, p, v) = (&y.attitude, &y.angular, &y.position, &y.velocity);
    Packed::from([q.i, q.j, q.k, q.w, w.x, w.y, w.z, p.x, p.y, p.z, v.x, v.y, v.z])
}

fn pack_omega(omega: Vector3<f64>) -> Packed {
    let mut y = Packed::zeros();
    y.fixed_rows_mut::<3>(4).copy_from(&omega);
    y
}

#[inline(always)]
fn unpack(y: &Packed) -> Phase<QuaternionDerivative, f64> {
    let vector = |first: usize| Vector3::new(y[first], y[first + 1], y[first + 2]);
    Phase {
        attitude: Quaternion::from_parts(y[3], vector(0)),
        angular: vector(4),
        position: vector(7),
        velocity: vector(10),
    }
}
