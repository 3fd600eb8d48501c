//! The polynomials S and D that modify the moments in `dmv4` to `dmv10` (Hairer and Vilmart, 2006).

use nalgebra::Vector3;

use crate::base::real::Real;

/// For a body whose moments are divided by the largest, since δ⁴ would underflow otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Series<T> {
    pub per_largest_moment: T,
    inverse_moments: Vector3<T>,
    /// Each term's coefficient in S and in D, by rising degree and then by rising power of H.
    coefficients: [[T; 2]; 14],
}

impl<T: Real> Series<T> {
    /// For rising moments, none of them zero.
    pub fn new(moments: &Vector3<f64>) -> Self {
        let i = moments / moments.z;
        // δ = I₁I₂I₃, σ(a) = Σ Iᵢᵃ, and ρ(b, c) = (I₂ᵇ + I₃ᵇ)/I₁ᶜ + (I₃ᵇ + I₁ᵇ)/I₂ᶜ + (I₁ᵇ + I₂ᵇ)/I₃ᶜ.
        let [d, d2, d3, d4] = [1, 2, 3, 4].map(|power| i.product().powi(power));
        let s = |a| i.map(|moment| moment.powi(a)).sum();
        let r = |b, c| {
            (0..3).map(|n| (i[(n + 1) % 3].powi(b) + i[(n + 2) % 3].powi(b)) / i[n].powi(c)).sum::<f64>()
        };
        let coefficients = [
            // C
            [s(1) / (6.0 * d), -1.0 / (3.0 * d)],
            // H
            [-s(-1) / 3.0, s(1) / (6.0 * d)],
            // C²
            [(s(2) - d * s(-1)) / (30.0 * d2), -s(1) / (60.0 * d2)],
            // C H
            [(1.0 - r(1, 1)) / (30.0 * d), (6.0 * d * s(-1) - s(2)) / (60.0 * d2)],
            // H²
            [(3.0 * s(1) + 2.0 * d * s(-2)) / (60.0 * d), -(9.0 + r(1, 1)) / (60.0 * d)],
            // C³
            [
                (4.0 * d + 17.0 * s(3) - 15.0 * d * r(1, 1)) / (2520.0 * d3),
                (34.0 * d * s(-1) - 19.0 * s(2)) / (2520.0 * d3),
            ],
            // C² H
            [
                (9.0 * s(1) + 10.0 * d * s(-2) - 6.0 * r(2, 1)) / (420.0 * d2),
                (s(3) + 2.0 * d * r(1, 1) - 85.0 * d) / (1260.0 * d3),
            ],
            // C H²
            [
                (53.0 * s(2) + 6.0 * d * r(1, 2) - 100.0 * d * s(-1)) / (2520.0 * d2),
                (47.0 * s(1) + 13.0 * r(2, 1) - 38.0 * d * s(-2)) / (2520.0 * d2),
            ],
            // H³
            [
                (15.0 - d * s(-3) - 2.0 * r(1, 1)) / (630.0 * d),
                (9.0 * d * s(-1) + d * r(1, 2) - 11.0 * s(2)) / (1260.0 * d2),
            ],
            // C⁴
            [
                (62.0 * s(4) - 94.0 * d * r(2, 1) + 66.0 * d2 * s(-2) + 81.0 * d * s(1)) / (45360.0 * d4),
                (60.0 * d * r(1, 1) - 61.0 * s(3) - 247.0 * d) / (45360.0 * d4),
            ],
            // C³ H
            [
                (214.0 * s(2) - 77.0 * r(3, 1) + 75.0 * d * r(1, 2) - 240.0 * d * s(-1)) / (22680.0 * d3),
                (54.0 * d * s(1) - s(4) + 218.0 * d * r(2, 1) - 426.0 * d2 * s(-2)) / (45360.0 * d4),
            ],
            // C² H²
            [
                (55.0 * s(3) + 204.0 * d + 26.0 * d * r(2, 2) - 59.0 * d * r(1, 1) - 50.0 * d2 * s(-3))
                    / (7560.0 * d3),
                (125.0 * d * s(-1) - 5.0 * r(3, 1) - 130.0 * s(2) + 4.0 * d * r(1, 2)) / (7560.0 * d3),
            ],
            // C H³
            [
                (3.0 * s(1) - 69.0 * r(2, 1) + 137.0 * d * s(-2) - d * r(1, 3)) / (11340.0 * d2),
                (67.0 * s(3) - 735.0 * d - 15.0 * d * r(2, 2) + 87.0 * d * r(1, 1) + 34.0 * d2 * s(-3))
                    / (22680.0 * d3),
            ],
            // H⁴
            [
                (159.0 * s(2) + 5.0 * d * r(1, 2) - 171.0 * d * s(-1) + 2.0 * d2 * s(-4)) / (45360.0 * d2),
                (165.0 * s(1) - 9.0 * r(2, 1) - 145.0 * d * s(-2) - d * r(1, 3)) / (45360.0 * d2),
            ],
        ];
        Self {
            per_largest_moment: T::of(moments.z.recip()),
            inverse_moments: i.map(|moment| T::of(moment.recip())),
            coefficients: coefficients.map(|pair| pair.map(T::of)),
        }
    }

    /// J̃ᵢ = (1 + S)/Iᵢ + D, with the terms up to `degree`. `h_momentum` is h M over the largest moment.
    #[inline(always)]
    pub fn modified_inverse_moments(&self, h_momentum: &Vector3<T>, degree: usize) -> Vector3<T> {
        let halved_squares = h_momentum.component_mul(h_momentum) * T::of(0.5);
        let powers = |x: T| [T::one(), x, x * x, x * x * x, x * x * x * x];
        let (c, h) = (powers(halved_squares.sum()), powers(halved_squares.dot(&self.inverse_moments)));
        let (mut s, mut d, mut index) = (T::zero(), T::zero(), 0);
        for degree in 1..=degree {
            for power_of_h in 0..=degree {
                let (term, [in_s, in_d]) = (c[degree - power_of_h] * h[power_of_h], self.coefficients[index]);
                (s, d, index) = (s + in_s * term, d + in_d * term, index + 1);
            }
        }
        (self.inverse_moments * (T::one() + s)).add_scalar(d)
    }
}
