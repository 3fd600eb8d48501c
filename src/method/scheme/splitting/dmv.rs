//! The discrete Moser–Veselov step, with moments that are modified to raise its order.

use nalgebra::{Quaternion, Vector3};

use super::dmv_series::Series;
use super::parts::Splitting;
use crate::backend::ExpMap;
use crate::base::real::Real;
use crate::method::scheme::{Bodies, Cost, Facts, Invariant, NoConvergence, Order, Scheme, Step, documented};
use crate::pipeline::{Phase, Pipeline};

documented! {
    /// ```text
    /// kick for h/2
    /// H = ½ h² Σ Mᵢ²/Iᵢ      C = ½ h² ‖M‖²      J̃ᵢ = (1 + S)/Iᵢ + D      Ĩᵢ = 1/J̃ᵢ
    /// solve  e = (1 + ‖e‖²)(h/2) J̃ M + J̃ (Ĩ e × e)
    /// q ← q ⊗ (1, e)/√(1 + ‖e‖²),  and translate for h
    /// kick for h/2
    /// ```
    ///
    /// S and D are polynomials in C and H: zero for `dmv2`, and of one degree more for every two orders.
    /// `src/method/scheme/splitting/dmv_series.rs` has their coefficients. The kicks are our rule.
    ///
    /// Limits: the high order is that of the free motion alone. There is no root past a rotation of about 1 rad
    /// per step, or 1.5 for the high orders. On a very thin body the polynomials cancel, and lose digits.
    ///
    /// Source: Hairer and Vilmart, 2006. `dmv2` is the step of Moser and Veselov, 1991.
    pub(crate) struct Dmv<const ORDER: u8>;
}

const MAX_ITERATIONS: usize = 500;

impl<const ORDER: u8> Scheme<ExpMap> for Dmv<ORDER> {
    const FACTS: Facts = {
        let name = ["dmv2", "dmv4", "dmv6", "dmv8", "dmv10"][ORDER as usize / 2 - 1];
        Facts {
            about: ABOUT,
            cost: Cost { free: 3.2, loads: Some(2) },
            free_order: Order::Power(ORDER),
            conserves: &[Invariant::Energy, Invariant::Momentum],
            applies_to: Bodies::Unlocked,
            ..Facts::on_momentum(
                name,
                2,
                "Splitting with a discrete Moser–Veselov rotation; conserves energy",
            )
        }
    };

    /// It depends on the body alone.
    type Memory<T: Real> = Option<Series<T>>;

    fn step<T: Real>(
        pipeline: &Pipeline<T>,
        y: &Phase<ExpMap, T>,
        t: f64,
        h: T,
        memory: &mut Option<Series<T>>,
    ) -> Step<ExpMap, T> {
        dmv_step(usize::from(ORDER / 2 - 1), pipeline, y, t, h, memory)
    }

    fn loads_switched<T: Real>(_: &mut Option<Series<T>>) {}
}

/// With polynomials of the `degree` given. It is compiled once for all the orders.
#[inline(never)]
fn dmv_step<T: Real>(
    degree: usize,
    pipeline: &Pipeline<T>,
    y: &Phase<ExpMap, T>,
    t: f64,
    h: T,
    memory: &mut Option<Series<T>>,
) -> Step<ExpMap, T> {
    let series = memory.get_or_insert_with(|| Series::new(&pipeline.dynamics.body.inertia.moments));
    let mut body = Splitting::new(pipeline, y, t, h);
    body.kick(0.5)?;
    body.rotate_by(|momentum| {
        let h_momentum = momentum * series.per_largest_moment * h;
        moser_veselov_rotation(&series.modified_inverse_moments(&h_momentum, degree), &h_momentum)
    })?;
    body.translate(1.0);
    body.kick(0.5)?;
    Ok(body.finish())
}

/// By plain iteration, since Newton's method could land on the root that is not the motion's.
fn moser_veselov_rotation<T: Real>(
    j: &Vector3<T>,
    h_momentum: &Vector3<T>,
) -> Result<Quaternion<T>, NoConvergence> {
    let first = j.component_mul(h_momentum) * T::of(0.5);
    // J̃ (Ĩ e × e), with the differences of the moments taken once, so that they add no noise.
    let i = j.map(T::recip);
    let coupling = j.component_mul(&Vector3::new(i.y - i.z, i.z - i.x, i.x - i.y));
    let mut e = first;
    for _ in 0..MAX_ITERATIONS {
        let next = first * (T::one() + e.norm_squared())
            + coupling.component_mul(&Vector3::new(e.y * e.z, e.z * e.x, e.x * e.y));
        let (change, size) = ((next - e).norm_squared(), next.norm_squared());
        if !size.is_finite() {
            break;
        }
        e = next;
        if change <= T::of(4.0 * T::ROUNDING * T::ROUNDING) * size {
            return Ok(Quaternion::from_parts(T::one(), e) / (T::one() + size).sqrt());
        }
    }
    Err(NoConvergence)
}
