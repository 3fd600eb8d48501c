//! Explicit Runge–Kutta schemes, on the backend's coordinates, the spin, p and v together.

use nalgebra::Vector3;

use super::gyro::gyroscopic_rate;
use super::{Facts, Invariant, Order, Scheme, Step};
use crate::backend::Backend;
use crate::pipeline::{Phase, Pipeline};
use crate::problem::Keeps;
use crate::real::Real;

/// A scheme in which each stage starts from the slope of the one before.
pub(crate) trait Tableau: 'static {
    const ABOUT: Facts;
    /// How far into the step each stage looks, and its weight in the final slope.
    const STAGES: &'static [(f64, f64)];
}

pub(crate) struct Explicit;
pub(crate) struct Midpoint;
pub(crate) struct Rk4;
pub(crate) struct GyroRk4;

const fn on_momentum(name: &'static str, summary: &'static str, order: u8) -> Facts {
    Facts::new(name, summary, Keeps::Momentum, Order::Power(order), &[Invariant::Momentum])
}

impl Tableau for Explicit {
    const ABOUT: Facts = on_momentum("explicit", "Forward Euler: turn and move with the old momentum", 1);
    const STAGES: &'static [(f64, f64)] = &[(0.0, 1.0)];
}

impl Tableau for Midpoint {
    const ABOUT: Facts = on_momentum("midpoint", "The explicit midpoint rule", 2);
    const STAGES: &'static [(f64, f64)] = &[(0.0, 0.0), (0.5, 1.0)];
}

impl Tableau for Rk4 {
    const ABOUT: Facts = on_momentum("rk4", "Classical Runge–Kutta; with exp-map, the Munthe-Kaas method", 4);
    const STAGES: &'static [(f64, f64)] =
        &[(0.0, 1.0 / 6.0), (0.5, 1.0 / 3.0), (0.5, 1.0 / 3.0), (1.0, 1.0 / 6.0)];
}

impl Tableau for GyroRk4 {
    const ABOUT: Facts = Facts::new(
        "gyro-rk4",
        "Classical Runge–Kutta on Euler's equations",
        Keeps::BodySpin,
        Order::Power(4),
        &[],
    );
    const STAGES: &'static [(f64, f64)] = Rk4::STAGES;
}

impl<B: Backend, S: Tableau> Scheme<B> for S {
    const FACTS: Facts = S::ABOUT;

    #[inline(always)]
    fn step<T: Real>(pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64, h: T) -> Step<B, T> {
        const { assert!(S::STAGES.len() <= 4) };
        let first = Slope::at(S::ABOUT.keeps, pipeline, y, t);
        let slopes = (first.times(T::of(S::STAGES[0].1)), first);
        // Spelled out, since a loop that is left rolled keeps a batch from being vectorised.
        let slopes = stage::<B, S, T>(1, slopes, pipeline, y, t, h);
        let slopes = stage::<B, S, T>(2, slopes, pipeline, y, t, h);
        let (sum, _) = stage::<B, S, T>(3, slopes, pipeline, y, t, h);
        Ok(sum.times(h).added_to(y))
    }
}

/// From the weighted sum of the slopes so far, and the last slope, to the same after one more stage.
#[inline(always)]
fn stage<B: Backend, S: Tableau, T: Real>(
    index: usize,
    (sum, last): (Slope<B, T>, Slope<B, T>),
    pipeline: &Pipeline<T>,
    y: &Phase<B, T>,
    t: f64,
    h: T,
) -> (Slope<B, T>, Slope<B, T>) {
    let Some(&(node, weight)) = S::STAGES.get(index) else { return (sum, last) };
    let offset = last.times(h * T::of(node));
    let mut slope = Slope::at(S::ABOUT.keeps, pipeline, &offset.added_to(y), t + h.to_f64() * node);
    slope.turn = B::stage_rate(&offset.turn, slope.turn);
    (sum.plus(&slope.times(T::of(weight))), slope)
}

/// The rate of change of a [`Phase`], or a multiple of it.
struct Slope<B: Backend, T: Real> {
    turn: B::Increment<T>,
    spin: Vector3<T>,
    position: Vector3<T>,
    velocity: Vector3<T>,
}

impl<B: Backend, T: Real> Slope<B, T> {
    #[inline(always)]
    fn at(keeps: Keeps, pipeline: &Pipeline<T>, y: &Phase<B, T>, t: f64) -> Self {
        let r = B::matrix(&y.attitude);
        let mut slope = Self {
            turn: B::rate(&y.attitude, &pipeline.spin(keeps, &r, &y.spin)),
            spin: if keeps == Keeps::BodySpin {
                gyroscopic_rate(pipeline, &y.spin)
            } else {
                Vector3::zeros()
            },
            position: y.velocity,
            velocity: Vector3::zeros(),
        };
        if let Some(push) = pipeline.push(keeps, t, &r, y) {
            slope.spin += pipeline.spin_rate(keeps, &r, &push.torque);
            slope.velocity = push.acceleration;
        }
        slope
    }

    #[inline(always)]
    fn times(&self, k: T) -> Self {
        Self {
            turn: self.turn * k,
            spin: self.spin * k,
            position: self.position * k,
            velocity: self.velocity * k,
        }
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self {
            turn: self.turn + other.turn,
            spin: self.spin + other.spin,
            position: self.position + other.position,
            velocity: self.velocity + other.velocity,
        }
    }

    #[inline(always)]
    fn added_to(&self, y: &Phase<B, T>) -> Phase<B, T> {
        Phase {
            attitude: B::advance(&y.attitude, &self.turn),
            spin: y.spin + self.spin,
            position: y.position + self.position,
            velocity: y.velocity + self.velocity,
        }
    }
}
