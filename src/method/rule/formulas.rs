//! Each rule's rotation vector, in the precision of the method.

use nalgebra::Vector3;

use super::Rule;
use crate::base::real::Real;
use crate::physics::gyro::{Readings, Sensor};

pub(crate) enum RotationVector<T> {
    /// The body rotates by this.
    Complete(Vector3<T>),
    /// A group of samples is not complete yet. Their sum so far is reported, and never fed back.
    Pending(Vector3<T>),
}

impl Rule {
    /// For step k, which ends at sample k.
    pub fn rotation_vector<T: Real>(self, gyro: &mut Readings, k: u64) -> RotationVector<T> {
        let in_group = (k - 1) % self.group() + 1;
        if in_group < self.group() || self.group() > 1 && gyro.is_short(k) {
            return RotationVector::Pending((k + 1 - in_group..=k).map(|k| increment::<T>(gyro, k)).sum());
        }
        RotationVector::Complete(match self {
            Self::Newest if gyro.sensor() == Sensor::Rates => value::<T>(gyro, k) * T::of(gyro.interval(k)),
            Self::Explicit => value::<T>(gyro, k - 1) * T::of(gyro.interval(k)),
            Self::Newest | Self::Trapezoid => increment(gyro, k),
            Self::Coning => coning(increment(gyro, k - 1), increment(gyro, k)),
            Self::Magnus4 => magnus4(gyro, k),
            Self::TwoSample => two_sample([k - 1, k].map(|k| increment(gyro, k))),
            Self::ThreeSample => three_sample([k - 2, k - 1, k].map(|k| increment(gyro, k))),
        })
    }
}

fn value<T: Real>(gyro: &mut Readings, k: u64) -> Vector3<T> {
    gyro.sample(k).value.map(T::of)
}

/// Δₖ: the sensor's own or, from rates, the trapezoid's. Δ₀ = 0.
fn increment<T: Real>(gyro: &mut Readings, k: u64) -> Vector3<T> {
    match gyro.sensor() {
        _ if k == 0 => Vector3::zeros(),
        Sensor::Rates => (value::<T>(gyro, k - 1) + value::<T>(gyro, k)) * T::of(0.5 * gyro.interval(k)),
        Sensor::Increments => value(gyro, k),
    }
}

fn coning<T: Real>(before: Vector3<T>, now: Vector3<T>) -> Vector3<T> {
    now + before.cross(&now) / T::of(12.0)
}

/// `a` and `b` are h Ω at the two Gauss points, from the cubic through two samples on each side.
fn magnus4<T: Real>(gyro: &mut Readings, k: u64) -> Vector3<T> {
    let (cubic, root) = (gyro.interpolated(k, 2), 3f64.sqrt());
    let [a, b] = [0.5 - root / 6.0, 0.5 + root / 6.0].map(|x| cubic.at(x).map(T::of));
    (a + b) * T::of(0.5) + a.cross(&b) * T::of(root / 12.0)
}

fn two_sample<T: Real>([a, b]: [Vector3<T>; 2]) -> Vector3<T> {
    a + b + a.cross(&b) * T::of(2.0 / 3.0)
}

fn three_sample<T: Real>([a, b, c]: [Vector3<T>; 3]) -> Vector3<T> {
    a + b + c + a.cross(&c) * T::of(9.0 / 20.0) + b.cross(&(c - a)) * T::of(27.0 / 40.0)
}
