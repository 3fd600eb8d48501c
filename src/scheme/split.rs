//! Splitting: half a kick, free flight, half a kick, and symmetric compositions of that.

use nalgebra::{Quaternion, UnitQuaternion, Vector3};

use super::implicit::{Velocities, solve};
use super::{Facts, Invariant, NoConvergence, Order, Scheme, Step};
use crate::backend::{Backend, ExpMap};
use crate::body::inverse_or_zero;
use crate::free_body::FreeBody;
use crate::pipeline::{Phase, Pipeline};
use crate::problem::{Forces, Keeps};
use crate::real::{Real, sin_cos_often_small};
use crate::rotation::{exp, in_precision, normalised, quaternion_matrix};

pub(crate) type Split2 = Split<1>;
pub(crate) type Split4 = Split<5>;
pub(crate) type Split6 = Split<9>;

/// A composition of this many stages, with free flight split into exact rotations.
pub(crate) struct Split<const STAGES: usize>;

/// One stage, with free flight from the closed form.
pub(crate) struct SplitExact;

impl<const STAGES: usize> Split<STAGES> {
    /// Each stage's share of the step.
    const SHARES: &'static [f64] = match STAGES {
        1 => &[1.0],
        5 => {
            // Suzuki: γ = 1/(4 − ∛4).
            const G: f64 = 1.0 / (4.0 - 1.587_401_051_968_199_4);
            &[G, G, 1.0 - 4.0 * G, G, G]
        }
        _ => {
            // Kahan and Li.
            const G: [f64; 5] = [
                0.392_161_444_007_314_1,
                0.332_599_136_789_359_44,
                -0.706_246_172_557_639_3,
                0.082_213_596_293_550_8,
                0.798_543_990_934_829_9,
            ];
            &[G[0], G[1], G[2], G[3], G[4], G[3], G[2], G[1], G[0]]
        }
    };
}

impl<const STAGES: usize> Scheme<ExpMap> for Split<STAGES> {
    const FACTS: Facts = {
        let (name, summary, order) = match STAGES {
            1 => ("split2", "Kick, exact turns about the principal axes, kick; bounded energy error", 2),
            5 => ("split4", "Suzuki's five stages of split2", 4),
            _ => ("split6", "Kahan and Li's nine stages of split2", 6),
        };
        Facts::new(name, summary, Keeps::Momentum, Order::Power(order), &[Invariant::Momentum])
    };

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<ExpMap, T>, t: f64, h: T) -> Step<ExpMap, T> {
        let rotor = Rotor::new(pipeline);
        compose(pipeline, y, t, h, Self::SHARES, |y, shares| rotor.fly(y, shares, h))
    }
}

impl Scheme<ExpMap> for SplitExact {
    const FACTS: Facts = Facts {
        name: "split-exact",
        summary: "Kick, the closed form of free motion, kick",
        keeps: Keeps::Momentum,
        free_order: Order::Exact,
        loaded_order: Order::Power(2),
        conserves: &[Invariant::Energy, Invariant::Momentum],
    };

    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<ExpMap, T>, t: f64, h: T) -> Step<ExpMap, T> {
        compose(pipeline, y, t, h, &[1.0], |y, _| {
            let orientation = normalised(&y.attitude);
            let momentum_body = orientation.inverse_transform_vector(&y.spin.map(T::to_f64));
            in_precision(&FreeBody::new(&pipeline.body.inertia, &orientation, &momentum_body).at(h.to_f64()))
        })
    }
}

/// Kick; fly; kick, for each share of the step. `fly` gives the attitude after some of the shares.
fn compose<T: Real>(
    pipeline: &Pipeline<T>,
    y: &Phase<ExpMap, T>,
    mut t: f64,
    h: T,
    shares: &[f64],
    fly: impl Fn(&Phase<ExpMap, T>, &[f64]) -> Quaternion<T>,
) -> Step<ExpMap, T> {
    let Some(forces) = pipeline.forces else {
        return Ok(Phase { attitude: fly(y, shares), position: y.position + y.velocity * h, ..*y });
    };
    let (mut y, mut owed) = (*y, T::zero());
    for &share in shares {
        let half = h * T::of(0.5 * share);
        y = kick(pipeline, forces, &y, t, owed + half)?;
        y = Phase { attitude: fly(&y, &[share]), position: y.position + y.velocity * (half + half), ..y };
        t += h.to_f64() * share;
        // Two kicks in a row are one, unless the first changes what the second feels.
        if forces.depends_on_velocity {
            y = kick(pipeline, forces, &y, t, half)?;
        } else {
            owed = half;
        }
    }
    if forces.depends_on_velocity { Ok(y) } else { kick(pipeline, forces, &y, t, owed) }
}

/// Advances L and v with the pose and the time held. Loads that depend on velocity get the
/// implicit midpoint rule, since an explicit kick would drop every order to 1.
#[inline(always)]
fn kick<T: Real>(
    pipeline: &Pipeline<T>,
    forces: &Forces,
    y: &Phase<ExpMap, T>,
    t: f64,
    h: T,
) -> Result<Phase<ExpMap, T>, NoConvergence> {
    let r = ExpMap::matrix(&y.attitude);
    let push =
        |(omega, velocity): &Velocities<T>| pipeline.evaluate(forces, t, r, *omega, y.position, *velocity);
    let mut middle = (pipeline.angular_velocity(&r, &y.spin).world, y.velocity);
    if forces.depends_on_velocity {
        let rates = |guess: &Velocities<T>| {
            let push = push(guess);
            (pipeline.spin_rate(Keeps::WorldSpin, &r, &push.torque), push.acceleration)
        };
        middle = solve(pipeline.body, middle, &y.position, h * T::of(0.5), &rates)?;
    }
    let push = push(&middle);
    Ok(Phase { spin: y.spin + push.torque * h, velocity: y.velocity + push.acceleration * h, ..*y })
}

/// In sorted principal axes the energy is ½ J₂‖M‖² + ½ (J₁ − J₂) M₁² + ½ (J₃ − J₂) M₃².
/// Each term alone is an exact rotation, and the first commutes with the others.
struct Rotor<T> {
    principal_to_body: Quaternion<T>,
    middle: T,
    first: T,
    third: T,
}

impl<T: Real> Rotor<T> {
    fn new(pipeline: &Pipeline<T>) -> Self {
        let inertia = &pipeline.body.inertia;
        let j = inertia.moments.map(inverse_or_zero);
        let [middle, first, third] = [j.y, j.x - j.y, j.z - j.y].map(T::of);
        Self { principal_to_body: in_precision(&inertia.principal_to_body), middle, first, third }
    }

    /// For each share: half a turn about axis 1, a turn about axis 3, and half a turn about axis 1.
    /// The halves that meet are made together, and the turn about L once for all.
    #[inline(always)]
    fn fly(&self, y: &Phase<ExpMap, T>, shares: &[f64], h: T) -> Quaternion<T> {
        let mut q = y.attitude * self.principal_to_body;
        let mut m = quaternion_matrix(&q).tr_mul(&y.spin);
        let (mut owed, mut total) = (0.0, 0.0);
        for &share in shares {
            turn::<T, 0>(&mut q, &mut m, self.first * h * T::of(owed + 0.5 * share));
            turn::<T, 2>(&mut q, &mut m, self.third * h * T::of(share));
            (owed, total) = (0.5 * share, total + share);
        }
        turn::<T, 0>(&mut q, &mut m, self.first * h * T::of(owed));
        let about_momentum: UnitQuaternion<T> = exp(&(y.spin * (self.middle * h * T::of(total))));
        about_momentum.into_inner() * q * self.principal_to_body.conjugate()
    }
}

/// Turns the body about a principal axis by `gain` times M's part along it. M turns the other way.
#[inline(always)]
fn turn<T: Real, const AXIS: usize>(q: &mut Quaternion<T>, m: &mut Vector3<T>, gain: T) {
    if gain == T::zero() {
        return;
    }
    let (sin, cos) = sin_cos_often_small(gain * T::of(0.5) * m[AXIS]);
    let (next, last) = ((AXIS + 1) % 3, (AXIS + 2) % 3);
    // q ⊗ (cos, sin along the axis) is two turns in planes.
    (q[3], q[AXIS]) = (cos * q[3] - sin * q[AXIS], cos * q[AXIS] + sin * q[3]);
    (q[next], q[last]) = (cos * q[next] + sin * q[last], cos * q[last] - sin * q[next]);
    let (sin, cos) = ((sin + sin) * cos, T::one() - (sin + sin) * sin);
    (m[next], m[last]) = (cos * m[next] + sin * m[last], cos * m[last] - sin * m[next]);
}
