//! A file's rotations from row to row, beside the reference's and those of correct integrators. They do not depend
//! on any error that the file has gathered before, so a cause shows as a simple relation between them.

use nalgebra::{UnitQuaternion, Vector3};

use super::fault::Fault;
use super::point::Point;
use super::verdict::{UnclearReason, Verdict};
use crate::input::recording::Reading;
use crate::physics::gyro::Gap;
use crate::physics::rotation::{angle_between, log};

/// A cause is accepted only if it leaves under this share of what the nearest correct integrator does.
const ACCEPTED: f64 = 0.1;
/// Past this many radians between rows, a fault no longer acts on the rotation in proportion.
const LONGEST_FITTED: f64 = 0.3;

/// The rounding of one step in single precision.
const SINGLE: f64 = 2e-7;

type Series = [Vector3<f64>];

/// The rows on either side of a gap are left out: there, a correct integrator's error would hide any bug's.
pub(super) struct Increments {
    /// The time at which each rotation ends, and how long it takes.
    ends: Vec<f64>,
    times: Vec<f64>,
    /// The file's, as rotation vectors in the body frame and in the world's.
    own: Vec<Vector3<f64>>,
    own_in_world: Vec<Vector3<f64>>,
    truth: Vec<Vector3<f64>>,
    /// Those of correct integrators. The last has no lag.
    plain: Vec<Vec<Vector3<f64>>>,
    /// The uncertainty from the file's digits, in one increment and in all together.
    noise: f64,
    whole_noise: f64,
}

/// The root of the mean square.
fn rms(vectors: impl Iterator<Item = Vector3<f64>>) -> f64 {
    let (sum, count) = vectors.fold((0.0, 0.0), |(sum, count), it| (sum + it.norm_squared(), count + 1.0));
    (sum / count).sqrt()
}

fn distance(a: &Series, b: &Series) -> f64 {
    rms(a.iter().zip(b).map(|(a, b)| a - b))
}

/// The largest angle between the orientations that two series of rotations lead to.
fn gathered(a: &Series, b: &Series) -> f64 {
    let apart = |[p, q]: &mut [UnitQuaternion<f64>; 2], (a, b): (&Vector3<f64>, &Vector3<f64>)| {
        (*p, *q) = (*p * UnitQuaternion::from_scaled_axis(*a), *q * UnitQuaternion::from_scaled_axis(*b));
        Some(angle_between(p, q))
    };
    a.iter().zip(b).scan([UnitQuaternion::identity(); 2], apart).fold(0.0, f64::max)
}

/// Whether a gap lies between the first two of these rows.
fn spans_a_gap(rows: &[Point], gaps: &[Gap]) -> bool {
    let middle = |gap: &Gap| 0.5 * (gap.from + gap.to);
    gaps.get(gaps.partition_point(|gap| middle(gap) < rows[0].row.t))
        .is_some_and(|gap| middle(gap) < rows[1].row.t)
}

/// The largest angle between the file's rotation across a gap and the reference's.
pub(super) fn error_in_gaps(points: &[Point], gaps: &[Gap]) -> Option<f64> {
    let difference = |rows: &[Point]| {
        let truth = rows[0].truth.state.orientation.inverse() * rows[1].truth.state.orientation;
        angle_between(&(rows[0].orientation.inverse() * rows[1].orientation), &truth)
    };
    points.windows(2).filter(|rows| spans_a_gap(rows, gaps)).map(difference).reduce(f64::max)
}

impl Increments {
    pub fn new(points: &[Point], reading: &Reading, plain: &[Vec<Vector3<f64>>], gaps: &[Gap]) -> Self {
        let used: Vec<usize> = (0..points.len() - 1).filter(|&i| !spans_a_gap(&points[i..], gaps)).collect();
        let each = |increment: &dyn Fn(usize) -> Vector3<f64>| used.iter().map(|&i| increment(i)).collect();
        let path: Vec<_> = points.iter().map(|point| point.row.orientation(reading)).collect();
        let truth = |i: usize| points[i].truth.state.orientation;
        // A program in f32 may print more digits than it has.
        let noise = rms(points.iter().map(|point| Vector3::x() * point.rounding)) + SINGLE;
        let steps = points.last().and_then(|point| point.step).unwrap_or(0);
        Self {
            ends: used.iter().map(|&i| points[i + 1].row.t).collect(),
            times: used.iter().map(|&i| points[i + 1].row.t - points[i].row.t).collect(),
            own: each(&|i| log(&(path[i].inverse() * path[i + 1]))),
            own_in_world: each(&|i| log(&(path[i + 1] * path[i].inverse()))),
            truth: each(&|i| log(&(truth(i).inverse() * truth(i + 1)))),
            plain: plain.iter().map(|increments| each(&|i| increments[i])).collect(),
            noise,
            whole_noise: 2.0 * noise * (points.len() - used.len()) as f64 + SINGLE * steps as f64,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty()
    }

    /// The largest local error of any correct integrator.
    pub fn allowance(&self) -> f64 {
        self.plain.iter().map(|increments| distance(increments, &self.truth)).fold(0.0, f64::max)
    }

    pub fn verdict(&self) -> Verdict {
        let ratio = (distance(&self.own, &self.truth) - self.noise).max(0.0)
            / self.allowance().max(f64::MIN_POSITIVE);
        let difference = |index: &usize| (self.own[*index] - self.truth[*index]).norm();
        let worst = (0..self.own.len()).max_by(|a, b| difference(a).total_cmp(&difference(b))).unwrap_or(0);
        // On a cone, a correct integrator's local errors cancel in each sweep. A bug's of the same size may not.
        let allowed = self
            .plain
            .iter()
            .map(|increments| gathered(increments, &self.truth))
            .fold(f64::MIN_POSITIVE, f64::max);
        let whole = (gathered(&self.own, &self.truth) - self.whole_noise) / allowed;
        match ratio {
            ..=4.0 if whole > 4.0 => Verdict::LargeGlobalError(whole),
            ..=4.0 if whole > 1.5 => Verdict::Unclear(UnclearReason::Borderline),
            0.0 => Verdict::SmallLocalError { restarts: self.own.len(), is_rounding: true },
            ..=1.5 => Verdict::SmallLocalError { restarts: self.own.len(), is_rounding: false },
            ..=4.0 => Verdict::Unclear(UnclearReason::Borderline),
            _ => Verdict::LargeLocalError { t: self.ends[worst], ratio },
        }
    }

    /// The fault that makes some correct integrator's rotations into the file's.
    pub fn cause(&self) -> Option<Fault> {
        let fitted: Vec<usize> =
            (0..self.truth.len()).filter(|&i| self.truth[i].norm() < LONGEST_FITTED).collect();
        let part = |increments: &Series| fitted.iter().map(|&i| increments[i]).collect::<Vec<_>>();
        let (own, in_world) = (part(&self.own), part(&self.own_in_world));
        let times: Vec<f64> = fitted.iter().map(|&i| self.times[i]).collect();
        let bases: Vec<_> =
            self.plain.iter().chain([&self.truth]).map(|increments| part(increments)).collect();
        let unexplained = bases.iter().map(|base| distance(&own, base)).fold(f64::INFINITY, f64::min);
        (fitted.len() >= 8 && unexplained > 3.0 * self.noise).then_some(())?;
        // A correct second-order integrator also shortens each rotation a little, and on a cone that becomes a
        // steady drift.
        let second_order = self
            .plain
            .last()
            .map_or(0.05 * rms(own.iter().copied()), |it| distance(&part(it), &part(&self.truth)));
        // A normalised quaternion step rotates by 2 atan(θ/2), where θ is the angle that it was given.
        let given: Vec<_> =
            own.iter().map(|it| it * (2.0 * (0.5 * it.norm()).tan() / it.norm().max(1e-300))).collect();

        let mut fits = Vec::new();
        for base in &bases {
            fits.push((distance(&in_world, base), Fault::RotationFrame));
            fits.push(permuted(&own, base));
            if unexplained > 2.0 * second_order {
                fits.extend([scaled(&own, base), scaled(&given, base), biased(&own, base, &times)]);
            }
        }
        // A cause with no number to fit is the simpler explanation, unless its residual is much larger.
        let handicap = |fit: &(f64, Fault)| {
            let is_fitted = matches!(fit.1, Fault::GyroscopeBias { .. } | Fault::GyroscopeScale(_));
            if is_fitted { 2.0 * fit.0 + self.noise } else { fit.0 }
        };
        let accepted = fits.into_iter().filter(|fit| fit.0 < (ACCEPTED * unexplained).max(self.noise));
        accepted.min_by(|a, b| handicap(a).total_cmp(&handicap(b))).map(|fit| fit.1)
    }
}

/// What a least-squares factor leaves, and that factor.
fn scaled(own: &Series, base: &Series) -> (f64, Fault) {
    let dot = |a: &Series, b: &Series| a.iter().zip(b).map(|(a, b)| a.dot(b)).sum::<f64>();
    let factor = dot(own, base) / dot(base, base);
    (rms(own.iter().zip(base).map(|(own, base)| own - base * factor)), Fault::GyroscopeScale(factor))
}

/// The same for a constant rate that is added.
fn biased(own: &Series, base: &Series, times: &[f64]) -> (f64, Fault) {
    let differences = || own.iter().zip(base).zip(times).map(|((own, base), &time)| (own - base, time));
    let bias = differences().map(|(difference, time)| difference * time).sum::<Vector3<f64>>()
        / times.iter().map(|it| it * it).sum::<f64>();
    let along = || base.iter().zip(times).map(|(increment, time)| increment.dot(&bias) / time);
    let (least, most) = (along().fold(f64::INFINITY, f64::min), along().fold(f64::NEG_INFINITY, f64::max));
    let fault = Fault::GyroscopeBias { bias: bias.into(), is_steady: most - least < 0.1 * most.abs() };
    (rms(differences().map(|(difference, time)| difference - bias * time)), fault)
}

/// The same for axes that are swapped or reversed. All three reversed is a factor of −1.
fn permuted(own: &Series, base: &Series) -> (f64, Fault) {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let fit = |order: [usize; 3]| {
        let is_reversed = [0, 1, 2]
            .map(|axis| own.iter().zip(base).map(|(a, b)| a[axis] * b[order[axis]]).sum::<f64>() < 0.0);
        let moved = |increment: &Vector3<f64>| {
            Vector3::from_fn(|axis, _| if is_reversed[axis] { -1.0 } else { 1.0 } * increment[order[axis]])
        };
        let is_plain = order == [0, 1, 2] && (is_reversed == [false; 3] || is_reversed == [true; 3]);
        let left = if is_plain {
            f64::INFINITY
        } else {
            rms(own.iter().zip(base).map(|(own, base)| own - moved(base)))
        };
        (left, Fault::GyroscopeAxes { order, is_reversed })
    };
    orders
        .map(fit)
        .into_iter()
        .reduce(|best, other| if other.0 < best.0 { other } else { best })
        .unwrap_or((f64::INFINITY, Fault::RotationFrame))
}
