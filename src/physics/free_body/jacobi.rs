//! Jacobi's sn, cn and dn, with the integral P(u) = ∫₀ᵘ sn²/(1 + ν sn²) that the rotation about L needs.
//!
//! Everything is in terms of the complementary modulus k′, because near the separatrix k rounds
//! to 1 long before the motion stops depending on it.

use std::f64::consts::FRAC_PI_2;

use ellip::{elliprf, elliprj};

/// Below this k′, sn is tanh to rounding over each half period.
const HYPERBOLIC: f64 = 1e-17;
/// Enough Gauss transformations for any k′ above [`HYPERBOLIC`].
const LEVELS: usize = 12;

/// The values of sn, cn and dn at one argument.
#[derive(Clone, Copy, Debug)]
pub(super) struct Point {
    pub sn: f64,
    pub cn: f64,
    pub dn: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Elliptic {
    /// kₙ and 1 − kₙ of each descending Gauss transformation; `None` in the hyperbolic limit.
    ladder: Option<([(f64, f64); LEVELS], usize)>,
    nu: f64,
    /// K, which is infinite on the separatrix.
    quarter_period: f64,
    /// P(K).
    quarter_integral: f64,
}

impl Elliptic {
    pub fn new(k_prime: f64, nu: f64) -> Self {
        if k_prime < HYPERBOLIC {
            let quarter_period = 4f64.ln() - k_prime.ln();
            let quarter_integral = hyperbolic_integral(quarter_period, nu);
            return Self { ladder: None, nu, quarter_period, quarter_integral };
        }
        // The arithmetic–geometric mean gives the moduli and K; p and q give P(K) (DLMF 19.8.6).
        let (mut a, mut g) = (1.0, k_prime);
        let (mut p, mut q, mut sum) = ((1.0 + nu).sqrt(), 1.0, 0.0);
        let (mut moduli, mut levels) = ([(0.0, 1.0); LEVELS], 0);
        let mut settled = false;
        while levels < LEVELS && !(settled && f64::abs(q) < 1e-17) {
            moduli[levels] = ((a - g) / (a + g), 2.0 * g / (a + g));
            settled = moduli[levels].0 < 1e-9;
            levels += 1;
            sum += q;
            q *= 0.5 * (p * p - a * g) / (p * p + a * g);
            p = (p * p + a * g) / (2.0 * p);
            (a, g) = (0.5 * (a + g), (a * g).sqrt());
        }
        let quarter_period = FRAC_PI_2 / a;
        let quarter_integral = quarter_period * sum / (2.0 * (1.0 + nu));
        Self { ladder: Some((moduli, levels)), nu, quarter_period, quarter_integral }
    }

    /// The argument u within ±K of a point whose cn is not negative, and P(u).
    pub fn locate(&self, point: Point) -> (f64, f64) {
        let Point { sn, cn, dn } = point;
        let u = match self.ladder {
            Some(_) => sn * elliprf(cn * cn, dn * dn, 1.0).unwrap_or(f64::NAN),
            None => ((2.0 * (1.0 + sn.abs())).ln() - (cn + dn).ln()).copysign(sn),
        };
        (u, self.integral(u, point))
    }

    /// The point at any argument u, and P(u).
    pub fn at(&self, u: f64) -> (Point, f64) {
        let half_periods = (u / (2.0 * self.quarter_period)).round();
        if half_periods == 0.0 {
            let point = self.point(u);
            return (point, self.integral(u, point));
        }
        let rest = (-2.0 * half_periods).mul_add(self.quarter_period, u);
        let rest = rest.clamp(-self.quarter_period, self.quarter_period);
        let point = self.point(rest);
        let integral = 2.0 * half_periods * self.quarter_integral + self.integral(rest, point);
        let sign = if (0.5 * half_periods).fract() == 0.0 { 1.0 } else { -1.0 };
        (Point { sn: sign * point.sn, cn: sign * point.cn, dn: point.dn }, integral)
    }

    /// DLMF 22.7.1–3, over a common denominator, and with 1 − k sn² formed without cancellation.
    fn point(&self, u: f64) -> Point {
        let Some((moduli, levels)) = &self.ladder else {
            let sech = u.cosh().recip();
            return Point { sn: u.tanh(), cn: sech, dn: sech };
        };
        let (mut s, mut c) = (FRAC_PI_2 * u / self.quarter_period).sin_cos();
        let (mut d, mut n) = (1.0, 1.0);
        for &(k, one_less_k) in moduli[..*levels].iter().rev() {
            (s, c, d, n) = ((1.0 + k) * s * n, c * d, one_less_k * n * n + k * c * c, n * n + k * s * s);
        }
        Point { sn: s / n, cn: c / n, dn: d / n }
    }

    /// P(u) for u within ±K, by Carlson's RJ.
    fn integral(&self, u: f64, Point { sn, cn, dn }: Point) -> f64 {
        match self.ladder {
            Some(_) => {
                let rj = elliprj(cn * cn, dn * dn, 1.0, 1.0 + self.nu * sn * sn);
                sn * sn * sn * rj.unwrap_or(f64::NAN) / 3.0
            }
            None => hyperbolic_integral(u, self.nu),
        }
    }
}

fn hyperbolic_integral(u: f64, nu: f64) -> f64 {
    (u - (nu.sqrt() * u.tanh()).atan() / nu.sqrt()) / (1.0 + nu)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_quarter_period_has_its_known_values() {
        // DLMF table 22.5.2.
        for k_prime in [1.0, 0.6, 1e-3, 1e-9, 1e-16, 1e-18] {
            let elliptic = Elliptic::new(k_prime, 0.4);
            let (point, _) = elliptic.at(elliptic.quarter_period / 2.0);
            assert!((point.sn * (1.0 + k_prime).sqrt() - 1.0).abs() < 1e-14, "{k_prime}");
            assert!((point.dn / k_prime.sqrt() - 1.0).abs() < 1e-13, "{k_prime}");
        }
    }

    #[test]
    fn the_complete_integral_agrees_with_carlsons() {
        for k_prime in [1.0, 0.6, 1e-3, 1e-16] {
            for nu in [0.0, 0.3, 1.0] {
                let expected = elliprj(0.0, k_prime * k_prime, 1.0, 1.0 + nu).unwrap() / 3.0;
                let found = Elliptic::new(k_prime, nu).quarter_integral;
                assert!((found / expected - 1.0).abs() < 4e-15, "{k_prime} {nu}: {found} {expected}");
            }
        }
    }
}
