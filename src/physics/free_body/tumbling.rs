//! Free motion with three different moments.
//!
//! The principal axes are named so that M circles c, and b is the middle one. With m = M/‖M‖,
//!
//! ```text
//! m(t) = (α cn u, β sn u, γ dn u),    u = u₀ + λ t
//! R(t) = R₀ S(0)ᵀ Rz(φ) S(t)
//! ```
//!
//! where S rotates m onto z, and φ, the rotation about L, is linear in t and in the integral P(u).

use std::f64::consts::FRAC_1_SQRT_2;

use nalgebra::{Quaternion, UnitQuaternion, Vector3};

use super::jacobi::{Elliptic, Point};
use crate::physics::rotation::{about_z, length};

#[derive(Clone, Debug)]
pub(super) struct Tumbling {
    elliptic: Elliptic,
    /// (α, β, γ).
    amplitude: Vector3<f64>,
    /// α/β, which keeps its meaning when both vanish.
    squash: f64,
    /// Whether S has its pole on c, or else on a. The choice keeps ν ≤ 1 and m away from the pole.
    pole_on_c: bool,
    u0: f64,
    lambda: f64,
    integral0: f64,
    /// φ = `steady_rate` t + `per_integral` (P(u) − P(u₀)).
    steady_rate: f64,
    per_integral: f64,
    /// S(0)ᵀ, then from a, b, c to the principal axes.
    undo_start: UnitQuaternion<f64>,
    abc_to_principal: UnitQuaternion<f64>,
}

/// How a, b and c lie along the principal axes: always a right-handed relabelling.
#[derive(Clone, Copy, Debug)]
struct Labels {
    swapped: bool,
    signs: Vector3<f64>,
}

impl Labels {
    fn new(momentum: &Vector3<f64>, swapped: bool) -> Self {
        let (a, c) = if swapped { (momentum.z, momentum.x) } else { (momentum.x, momentum.z) };
        let (sign_a, sign_c) = (1f64.copysign(a), 1f64.copysign(c));
        let sign_b = if swapped { -sign_a * sign_c } else { sign_a * sign_c };
        Self { swapped, signs: Vector3::new(sign_a, sign_b, sign_c) }
    }

    fn reorder(self, v: Vector3<f64>) -> Vector3<f64> {
        if self.swapped { v.zyx() } else { v }
    }

    fn rotation(self) -> UnitQuaternion<f64> {
        let flip = match (self.signs.x > 0.0, self.signs.z > 0.0) {
            (true, true) => Quaternion::identity(),
            (true, false) => Quaternion::from_imag(Vector3::x()),
            (false, true) => Quaternion::from_imag(Vector3::z()),
            (false, false) => Quaternion::from_imag(Vector3::y()),
        };
        let swap = Quaternion::new(0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2);
        UnitQuaternion::new_unchecked(if self.swapped { swap * flip } else { flip })
    }
}

impl Tumbling {
    /// For rising, distinct `moments`, and a principal-frame `momentum` off the middle axis.
    pub fn new(moments: &Vector3<f64>, momentum: &Vector3<f64>) -> Self {
        // The two terms of D₂ = Σ Mᵢ² (Iᵢ − I₂)/Iᵢ. Subtracting L² − 2E·I₂ instead loses every digit
        // near the middle axis. Scaling by a power of two is exact, and prevents underflow.
        let unit = f64::from_bits(momentum.xz().amax().to_bits() & f64::INFINITY.to_bits());
        let term = |i: usize| (momentum[i] / unit).powi(2) * (moments[i] - moments.y).abs() / moments[i];
        let (first, third) = (term(0), term(2));
        let labels = Labels::new(momentum, first > third);

        let size = length(momentum.as_slice());
        let m = labels.reorder(*momentum).component_mul(&labels.signs) / size;
        let i = labels.reorder(*moments);
        // Differences of inverse moments, formed from the moments' own differences.
        let ab = (i.x - i.y).abs() / (i.x * i.y);
        let bc = (i.y - i.z).abs() / (i.y * i.z);
        let ac = ab + bc;
        let sense = if labels.swapped { -1.0 } else { 1.0 };

        let squash = (bc / ac).sqrt();
        let alpha = length(&[m.x, m.y * squash]);
        let gamma = length(&[m.z, m.y * (ab / ac).sqrt()]);
        let (sn, cn) = if alpha > 0.0 { (m.y * squash / alpha, m.x / alpha) } else { (0.0, 1.0) };
        let start = Point { sn, cn, dn: m.z / gamma };
        let k_prime = start.dn * ((first - third).abs() / first.max(third)).sqrt();

        let pole_on_c = ab <= bc;
        let (nu, steady, swing) =
            if pole_on_c { (ab / bc, i.x, -1.0) } else { ((alpha / gamma).powi(2), i.z, 1.0) };
        let elliptic = Elliptic::new(k_prime, nu);
        let (u0, integral0) = elliptic.locate(start);
        let mut motion = Self {
            elliptic,
            amplitude: Vector3::new(alpha, alpha / squash, gamma),
            squash,
            pole_on_c,
            u0,
            lambda: sense * size * gamma * ac * squash,
            integral0,
            steady_rate: size / steady,
            per_integral: swing * nu / (gamma * squash),
            undo_start: UnitQuaternion::identity(),
            abc_to_principal: labels.rotation(),
        };
        motion.undo_start = motion.abc_to_principal * motion.onto_z(start).inverse();
        motion
    }

    /// The rotation since the start, in the principal frame.
    pub fn at(&self, t: f64) -> UnitQuaternion<f64> {
        let (point, integral) = self.elliptic.at(self.u0 + self.lambda * t);
        let phi = self.steady_rate * t + self.per_integral * (integral - self.integral0);
        self.undo_start * about_z(phi) * self.onto_z(point) * self.abc_to_principal.inverse()
    }

    /// S = Rx(θ) Rz(χ), for m = (sin θ sin χ, sin θ cos χ, cos θ) about the chosen pole.
    fn onto_z(&self, point: Point) -> UnitQuaternion<f64> {
        let m = self.amplitude.component_mul(&Vector3::new(point.cn, point.sn, point.dn));
        let (m, chi) = if self.pole_on_c {
            (m, half_angle(point.cn * self.squash, point.sn))
        } else {
            (m.yzx(), half_angle(m.y, m.z))
        };
        let theta = half_angle(m.xy().norm(), m.z);
        let s = Quaternion::new(theta.1, theta.0, 0.0, 0.0) * Quaternion::new(chi.1, 0.0, 0.0, chi.0);
        let a_onto_z = Quaternion::new(0.5, -0.5, -0.5, -0.5);
        UnitQuaternion::new_normalize(if self.pole_on_c { s } else { s * a_onto_z })
    }
}

/// A multiple of the sine and cosine of half the angle atan2(y, x).
fn half_angle(y: f64, x: f64) -> (f64, f64) {
    let radius = (x * x + y * y).sqrt();
    if x >= 0.0 { (y, radius + x) } else { (radius - x, y) }
}
