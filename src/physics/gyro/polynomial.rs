//! A rate that is a polynomial over one interval, and the rotation that it makes.

use nalgebra::{Quaternion, Vector3};

use crate::physics::rotation::times_vector;

const MOST_TERMS: usize = 6;
/// With a rotation of at most 1 rad, the series of the rotation reaches rounding within this many terms.
const SERIES_TERMS: usize = 128;
/// Each term draws on the last six, which are kept in a ring of this size.
const RING: usize = 8;

/// Σ cᵢ xⁱ, where x runs from 0 to 1 over the interval.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Polynomial {
    coefficients: [Vector3<f64>; MOST_TERMS],
    terms: usize,
}

/// An interval is crossed in pieces of at most 1 rad. These are the whole ones so far, and their rotation.
pub(crate) struct Passed {
    pieces: f64,
    rotation: Quaternion<f64>,
}

impl Default for Passed {
    fn default() -> Self {
        Self { pieces: 0.0, rotation: Quaternion::identity() }
    }
}

impl Polynomial {
    /// The one through these points (x, value), by Newton's divided differences. There are at most six.
    pub fn through(points: impl Iterator<Item = (f64, Vector3<f64>)>) -> Self {
        let (mut x, mut c, mut terms) = ([0.0; MOST_TERMS], [Vector3::zeros(); MOST_TERMS], 0);
        for point in points {
            (x[terms], c[terms]) = point;
            terms += 1;
        }
        for order in 1..terms {
            for i in (order..terms).rev() {
                c[i] = (c[i] - c[i - 1]) * (x[i] - x[i - order]).recip();
            }
        }
        // From Newton's form to powers of x.
        for order in (0..terms - 1).rev() {
            for i in order..terms - 1 {
                c[i] -= c[i + 1] * x[order];
            }
        }
        Self { coefficients: c, terms }
    }

    pub fn at(&self, x: f64) -> Vector3<f64> {
        self.coefficients[..self.terms].iter().rev().fold(Vector3::zeros(), |sum, c| sum * x + c)
    }

    pub fn derivative(mut self) -> Self {
        (1..self.terms).for_each(|i| self.coefficients[i - 1] = self.coefficients[i] * i as f64);
        Self { terms: self.terms - 1, ..self }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { coefficients: self.coefficients.map(|c| c * factor), ..self }
    }

    /// No less than its largest size over the interval.
    pub fn bound(&self) -> f64 {
        self.coefficients[..self.terms].iter().map(|c| c.abs().sum()).sum()
    }

    /// The segment of this `length` that begins at x = `from`, as an interval of its own.
    fn segment(mut self, from: f64, length: f64) -> Self {
        let c = &mut self.coefficients;
        for order in 0..self.terms - 1 {
            (order..self.terms - 1).rev().for_each(|i| c[i] += c[i + 1] * from);
        }
        (0..self.terms).for_each(|i| c[i] *= length.powi(i as i32 + 1));
        self
    }

    /// The solution of dq/dx = ½ q ⊗ (0, p(x)) from q = 1, at x = 1, to rounding.
    pub fn rotation(&self) -> Quaternion<f64> {
        if self.bound() <= 1.0 {
            self.short_rotation()
        } else {
            self.rotation_until(1.0, &mut Passed::default())
        }
    }

    /// The same at x = `end`, going on from what an earlier `end` has `passed`.
    pub fn rotation_until(&self, end: f64, passed: &mut Passed) -> Quaternion<f64> {
        let pieces = self.bound().ceil().max(1.0);
        if passed.pieces > end * pieces {
            *passed = Passed::default();
        }
        while passed.pieces + 1.0 < end * pieces {
            passed.rotation *= self.segment(passed.pieces / pieces, pieces.recip()).short_rotation();
            passed.pieces += 1.0;
        }
        let from = passed.pieces / pieces;
        passed.rotation * self.segment(from, end - from).short_rotation()
    }

    /// By the Taylor series q = Σ qₙ xⁿ, in which (n + 1) qₙ₊₁ = ½ Σ qₙ₋ᵢ ⊗ (0, cᵢ).
    fn short_rotation(&self) -> Quaternion<f64> {
        // For each i, the size of cᵢ and of all after it.
        let mut reach = self.coefficients.map(|c| c.abs().sum());
        (1..self.terms).rev().for_each(|i| reach[i - 1] += reach[i]);
        let zero = Quaternion::from_real(0.0);
        let (mut sum, mut q, mut sizes) = (zero, [zero; RING], [0.0; RING]);
        (q[0], sizes[0]) = (Quaternion::identity(), 1.0);
        for n in 0..SERIES_TERMS {
            let (mut next, mut to_come) = (zero, 0.0);
            for i in 0..self.terms.min(n + 1) {
                next += times_vector(&q[(n - i) % RING], &self.coefficients[i]);
                to_come += sizes[(n - i) % RING] * reach[i];
            }
            let factor = 0.5 / (n + 1) as f64;
            next *= factor;
            sum += next;
            // One small term proves nothing, since later ones still draw on those before it.
            if to_come * factor < 0.1 * f64::EPSILON {
                break;
            }
            (q[(n + 1) % RING], sizes[(n + 1) % RING]) = (next, next.coords.abs().sum());
        }
        Quaternion::identity() + sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_about_one_axis_rotates_the_body_by_its_integral() {
        let axis = Vector3::new(2.0, -3.0, 6.0) / 7.0;
        // 30 x⁵ − 4 x has no first terms to speak of, and ∫ = 5 x⁶ − 2 x².
        let points = [-2.1, -0.9, 0.0, 1.0, 2.2, 2.9].map(|x: f64| (x, axis * (30.0 * x.powi(5) - 4.0 * x)));
        let polynomial = Polynomial::through(points.into_iter());
        let mut passed = Passed::default();
        for end in [0.01, 0.6, 0.3, 1.0f64] {
            let (sin, cos) = (0.5 * (5.0 * end.powi(6) - 2.0 * end * end)).sin_cos();
            let rotation = polynomial.rotation_until(end, &mut passed);
            assert!((rotation - Quaternion::from_parts(cos, axis * sin)).norm() < 1e-13, "{end}");
        }
        assert_eq!(polynomial.rotation(), polynomial.rotation_until(1.0, &mut passed));
    }
}
