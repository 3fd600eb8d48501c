//! A file's turns from row to row, beside the reference's and those of right steps. They do not depend on any
//! error that the file has gathered before, so a cause shows as a simple relation between them.

use nalgebra::Vector3;

use super::fault::Fault;
use super::point::Point;
use super::verdict::{Doubt, Verdict};
use crate::recording::Reading;
use crate::rotation::log;

/// A cause is believed only if it leaves under this share of what the nearest right step does.
const BELIEVED: f64 = 0.1;
/// Past this many radians between rows, a fault no longer acts on the turn in proportion.
const LONGEST_FITTED: f64 = 0.3;

type Series = [Vector3<f64>];

pub(super) struct Turns<'a> {
    points: &'a [Point],
    /// The file's, as rotation vectors in the body frame and in the world's.
    own: Vec<Vector3<f64>>,
    own_in_world: Vec<Vector3<f64>>,
    truth: Vec<Vector3<f64>>,
    /// Those of right steps. The last has no lag.
    plain: &'a [Vec<Vector3<f64>>],
    /// What the file's digits leave in doubt.
    noise: f64,
}

/// The root of the mean square.
fn rms(vectors: impl Iterator<Item = Vector3<f64>>) -> f64 {
    let (sum, count) = vectors.fold((0.0, 0.0), |(sum, count), it| (sum + it.norm_squared(), count + 1.0));
    (sum / count).sqrt()
}

fn distance(a: &Series, b: &Series) -> f64 {
    rms(a.iter().zip(b).map(|(a, b)| a - b))
}

impl<'a> Turns<'a> {
    pub fn new(points: &'a [Point], reading: &Reading, plain: &'a [Vec<Vector3<f64>>]) -> Self {
        let path: Vec<_> = points.iter().map(|point| point.row.orientation(reading)).collect();
        let true_turn = |pair: &[Point]| {
            log(&(pair[0].truth.state.orientation.inverse() * pair[1].truth.state.orientation))
        };
        Self {
            points,
            own: path.windows(2).map(|pair| log(&(pair[0].inverse() * pair[1]))).collect(),
            own_in_world: path.windows(2).map(|pair| log(&(pair[1] * pair[0].inverse()))).collect(),
            truth: points.windows(2).map(true_turn).collect(),
            plain,
            // A program in f32 may print more digits than it has.
            noise: rms(points.iter().map(|point| Vector3::x() * point.rounding)) + 2e-7,
        }
    }

    /// The most that a right step misses the reference by.
    pub fn allowance(&self) -> f64 {
        self.plain.iter().map(|turns| distance(turns, &self.truth)).fold(0.0, f64::max)
    }

    pub fn verdict(&self) -> Verdict {
        let ratio = (distance(&self.own, &self.truth) - self.noise).max(0.0)
            / self.allowance().max(f64::MIN_POSITIVE);
        let miss = |index: &usize| (self.own[*index] - self.truth[*index]).norm();
        let worst = (0..self.own.len()).max_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(0);
        match ratio {
            0.0 => Verdict::SmallMiss { restarts: self.own.len(), is_rounding: true },
            ..=1.5 => Verdict::SmallMiss { restarts: self.own.len(), is_rounding: false },
            ..=4.0 => Verdict::Unclear(Doubt::Borderline),
            _ => Verdict::LargeMiss { t: self.points[worst + 1].row.t, ratio },
        }
    }

    /// The fault that makes some right step's turns into the file's.
    pub fn cause(&self) -> Option<Fault> {
        let fitted: Vec<usize> =
            (0..self.truth.len()).filter(|&i| self.truth[i].norm() < LONGEST_FITTED).collect();
        let part = |turns: &Series| fitted.iter().map(|&i| turns[i]).collect::<Vec<_>>();
        let (own, in_world) = (part(&self.own), part(&self.own_in_world));
        let times: Vec<f64> =
            fitted.iter().map(|&i| self.points[i + 1].row.t - self.points[i].row.t).collect();
        let bases: Vec<_> = self.plain.iter().chain([&self.truth]).map(|turns| part(turns)).collect();
        let unexplained = bases.iter().map(|base| distance(&own, base)).fold(f64::INFINITY, f64::min);
        (fitted.len() >= 8 && unexplained > 3.0 * self.noise).then_some(())?;
        // A right step of second order is short by a share of each turn too, and a cone turns that into a steady drift.
        let second_order = self
            .plain
            .last()
            .map_or(0.05 * rms(own.iter().copied()), |it| distance(&part(it), &part(&self.truth)));
        // A normalised quaternion step turns by 2 atan(θ/2), where θ is what it was given.
        let given: Vec<_> =
            own.iter().map(|it| it * (2.0 * (0.5 * it.norm()).tan() / it.norm().max(1e-300))).collect();

        let mut fits = Vec::new();
        for base in &bases {
            fits.push((distance(&in_world, base), Fault::TurnFrame));
            fits.push(permuted(&own, base));
            if unexplained > 2.0 * second_order {
                fits.extend([scaled(&own, base), scaled(&given, base), biased(&own, base, &times)]);
            }
        }
        let (left, fault) =
            fits.into_iter().filter(|fit| fit.0.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0))?;
        (left < (BELIEVED * unexplained).max(self.noise)).then_some(fault)
    }
}

/// What a least-squares factor leaves, and that factor.
fn scaled(own: &Series, base: &Series) -> (f64, Fault) {
    let dot = |a: &Series, b: &Series| a.iter().zip(b).map(|(a, b)| a.dot(b)).sum::<f64>();
    let factor = dot(own, base) / dot(base, base);
    (rms(own.iter().zip(base).map(|(own, base)| own - base * factor)), Fault::GyroScale(factor))
}

/// The same for a constant rate that is added.
fn biased(own: &Series, base: &Series, times: &[f64]) -> (f64, Fault) {
    let misses = || own.iter().zip(base).zip(times).map(|((own, base), &time)| (own - base, time));
    let bias = misses().map(|(miss, time)| miss * time).sum::<Vector3<f64>>()
        / times.iter().map(|it| it * it).sum::<f64>();
    (rms(misses().map(|(miss, time)| miss - bias * time)), Fault::GyroBias(bias.into()))
}

/// The same for axes that are swapped or reversed. All three reversed is a factor of −1.
fn permuted(own: &Series, base: &Series) -> (f64, Fault) {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let fit = |order: [usize; 3]| {
        let is_reversed = [0, 1, 2]
            .map(|axis| own.iter().zip(base).map(|(a, b)| a[axis] * b[order[axis]]).sum::<f64>() < 0.0);
        let moved = |turn: &Vector3<f64>| {
            Vector3::from_fn(|axis, _| if is_reversed[axis] { -1.0 } else { 1.0 } * turn[order[axis]])
        };
        let is_plain = order == [0, 1, 2] && (is_reversed == [false; 3] || is_reversed == [true; 3]);
        let left = if is_plain {
            f64::INFINITY
        } else {
            rms(own.iter().zip(base).map(|(own, base)| own - moved(base)))
        };
        (left, Fault::GyroAxes { order, is_reversed })
    };
    orders
        .map(fit)
        .into_iter()
        .reduce(|best, other| if other.0 < best.0 { other } else { best })
        .unwrap_or((f64::INFINITY, Fault::TurnFrame))
}
