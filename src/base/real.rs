//! The two precisions, and a sine and cosine that the compiler can vectorise.

use nalgebra::RealField;

/// A floating-point type that a method can run in: `f32` or `f64`.
pub trait Real: RealField + Copy + sealed::Format {
    /// Rounds an `f64` to this precision.
    fn of(value: f64) -> Self;

    /// Widens to `f64`, exactly.
    fn to_f64(self) -> f64;
}

pub(crate) mod sealed {
    /// What the arithmetic in this crate needs to know about a floating-point format.
    pub trait Format: Sized + 'static {
        /// The gap between 1 and the next number.
        const ROUNDING: f64;
        /// Adding and then subtracting this rounds to the nearest integer.
        const SHIFT: Self;
        /// π/2 as a sum. The leading parts have few bits, so their multiples are exact.
        const RIGHT_ANGLE: [Self; 3];
        /// How many terms of the sine's and cosine's series reach rounding on ±π/4.
        const TERMS: usize;
        /// Whether a bit of the significand is set, counted from the lowest.
        fn has_bit(self, bit: u32) -> bool;
    }
}

impl sealed::Format for f64 {
    const ROUNDING: f64 = f64::EPSILON;
    const SHIFT: f64 = 1.5 * (1u64 << 52) as f64;
    const RIGHT_ANGLE: [f64; 3] =
        [1.570_796_251_296_997, 7.549_789_415_861_596e-8, 5.390_302_858_158_119e-15];
    const TERMS: usize = 8;
    #[inline(always)]
    fn has_bit(self, bit: u32) -> bool {
        self.to_bits() >> bit & 1 == 1
    }
}

impl sealed::Format for f32 {
    const ROUNDING: f64 = f32::EPSILON as f64;
    const SHIFT: f32 = 1.5 * (1u32 << 23) as f32;
    const RIGHT_ANGLE: [f32; 3] = [1.570_312_5, 4.837_513e-4, 7.549_79e-8];
    const TERMS: usize = 4;
    #[inline(always)]
    fn has_bit(self, bit: u32) -> bool {
        self.to_bits() >> bit & 1 == 1
    }
}

impl Real for f64 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
    #[inline(always)]
    fn to_f64(self) -> f64 {
        self
    }
}

impl Real for f32 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value as f32
    }
    #[inline(always)]
    fn to_f64(self) -> f64 {
        f64::from(self)
    }
}

/// The same angle within ±π.
#[inline(always)]
pub(crate) fn wrap<T: Real>(angle: T) -> T {
    let revolutions = (angle * T::of(0.5 / std::f64::consts::PI) + T::SHIFT) - T::SHIFT;
    less_right_angles(angle, revolutions * T::of(4.0))
}

/// Sine and cosine, accurate to rounding up to 10⁸ rad in `f64` and 10⁴ rad in `f32`.
///
/// The standard library's version is a call with branches, which stops a loop over many bodies
/// from being vectorised.
#[inline(always)]
pub(crate) fn sin_cos<T: Real>(angle: T) -> (T, T) {
    let shifted = angle * T::of(std::f64::consts::FRAC_2_PI) + T::SHIFT;
    let rest = less_right_angles(angle, shifted - T::SHIFT);
    // An angle too large to have a phase must still give a point on the circle. NaN passes through.
    let rest = if rest.abs() > T::one() { rest * T::zero() } else { rest };
    let (sin, cos) = sin_cos_near_zero(rest);
    // The shifted number's two lowest bits count the right angles.
    let (sin, cos) = if shifted.has_bit(0) { (cos, -sin) } else { (sin, cos) };
    if shifted.has_bit(1) { (-sin, -cos) } else { (sin, cos) }
}

/// As [`sin_cos`], with a branch that is quicker along one trajectory of small rotations.
#[inline(always)]
pub(crate) fn sin_cos_often_small<T: Real>(angle: T) -> (T, T) {
    if angle.abs() < T::frac_pi_4() { sin_cos_near_zero(angle) } else { sin_cos(angle) }
}

#[inline(always)]
fn less_right_angles<T: Real>(angle: T, count: T) -> T {
    let [high, middle, low] = T::RIGHT_ANGLE;
    angle - count * high - count * middle - count * low
}

#[inline(always)]
fn sin_cos_near_zero<T: Real>(x: T) -> (T, T) {
    let x2 = x * x;
    (x - x * x2 * polynomial(&SINE, x2), cos_near_zero(x2))
}

/// sin(x)/x and cos(x), from an x² of at most (π/4)².
#[inline(always)]
pub(crate) fn sinc_cos_near_zero<T: Real>(x2: T) -> (T, T) {
    (T::one() - x2 * polynomial(&SINE, x2), cos_near_zero(x2))
}

#[inline(always)]
fn cos_near_zero<T: Real>(x2: T) -> T {
    T::one() - (x2 * T::of(0.5) - x2 * x2 * polynomial(&COSINE, x2))
}

const SINE: [f64; 8] = taylor_terms(3);
const COSINE: [f64; 8] = taylor_terms(4);

/// 1/n!, −1/(n+2)!, 1/(n+4)!, …
const fn taylor_terms(first: usize) -> [f64; 8] {
    let mut terms = [0.0; 8];
    let (mut n, mut factorial) = (1, 1.0);
    while n < first + 16 {
        factorial *= n as f64;
        if n >= first && (n - first).is_multiple_of(2) {
            let index = (n - first) / 2;
            terms[index] = if index.is_multiple_of(2) { 1.0 } else { -1.0 } / factorial;
        }
        n += 1;
    }
    terms
}

/// Estrin's scheme: the pairs do not wait for each other, as Horner's terms would.
#[inline(always)]
fn polynomial<T: Real>(terms: &[f64; 8], x: T) -> T {
    let term = terms.map(T::of);
    let x2 = x * x;
    let low = (term[0] + term[1] * x) + (term[2] + term[3] * x) * x2;
    if T::TERMS == 4 {
        return low;
    }
    low + ((term[4] + term[5] * x) + (term[6] + term[7] * x) * x2) * (x2 * x2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sine_and_cosine_match_the_standard_library_to_rounding() {
        for i in -50_000..50_000 {
            for scale in [1e-9, 1.7e-4, 0.19] {
                let x = f64::from(i) * scale;
                let (sin, cos) = sin_cos(x);
                assert!((sin - x.sin()).abs().max((cos - x.cos()).abs()) <= f64::EPSILON, "{x}");
                assert_eq!(sin_cos_often_small(x), (sin, cos));
                let (sin, cos) = sin_cos(x as f32);
                let x = f64::from(x as f32);
                let gap = (f64::from(sin) - x.sin()).abs().max((f64::from(cos) - x.cos()).abs());
                assert!(gap <= f64::from(f32::EPSILON), "{x}");
            }
        }
    }

    #[test]
    fn huge_angles_stay_on_the_circle_and_infinity_is_not_hidden() {
        for x in [1e17, -3e40, 1e300] {
            let (sin, cos) = sin_cos::<f64>(x);
            assert!((sin.hypot(cos) - 1.0).abs() < 1e-12);
        }
        assert!(sin_cos(f64::INFINITY).0.is_nan());
    }

    #[test]
    fn wrapping_leaves_small_angles_untouched() {
        assert_eq!(wrap(3.0), 3.0);
        assert!((wrap(7.0) - (7.0 - std::f64::consts::TAU)).abs() < 1e-15);
    }
}
