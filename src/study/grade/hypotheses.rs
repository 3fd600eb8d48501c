//! The ways in which a program's equations are tried for differing, and what a fit of each shows.

use nalgebra::{Matrix3, Vector3};

use super::equation::Equation;
use super::fault::{Fault, InertiaSlip};
use super::fit::{Fitter, Unknown};
use crate::physics::rotation::log;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    /// The turn alone; with the gyroscopic term, as where L is stored; or with the torque too, as from a wrong step.
    Turn,
    TurnAndGyro,
    Time,
    /// Ω is turned by R, or by Rᵀ if this is negative, before it turns the body.
    TurnFrame(i8),
    /// The same where L is stored, so that the gyroscopic term follows the wrong turn.
    TurnAndGyroFrame(i8),
    Gyro,
    Torque,
    /// The torque is turned into the body's frame this many times.
    TorqueFrame(u8),
    Damping,
    Quadratic,
    Drag,
    Inertia(InertiaSlip),
}

/// The usual sizes in a file, by which a fitted value is small or large.
pub(super) struct Sizes {
    /// s, the rate at which the motion changes, its turn in a step, and that step.
    rate: f64,
    turn_in_a_step: f64,
    h: f64,
    /// The share of itself by which the true Ω changes in a second.
    spin_change: f64,
    /// The rate at which the scenario's loads damp the spin.
    decay: f64,
    /// The ratio of the rows' turns to their spins, and Ω·JΩ/‖Ω‖².
    turn_ratio: f64,
    inverse_moment: f64,
}

impl Sizes {
    pub fn of(fitter: &Fitter) -> Self {
        let misses = || fitter.misses.iter();
        let most = |size: &dyn Fn(&super::miss::Miss) -> f64| misses().map(size).fold(0.0, f64::max);
        let (mut along, mut squares, mut inverse_moment, mut spins) = (0.0, 0.0, 0.0, 0.0);
        for it in misses().map(|miss| &miss.restart) {
            let mean = (it.from.omega + it.to.omega) * 0.5;
            along += log(&(it.from.orientation.inverse() * it.to.orientation)).dot(&mean) * it.time();
            squares += mean.norm_squared() * it.time().powi(2);
            inverse_moment += mean.dot(&(fitter.problem.body.inertia.inverse * mean));
            spins += mean.norm_squared();
        }
        let or_one = |ratio: f64| if ratio.is_finite() { ratio } else { 1.0 };
        Self {
            rate: most(&|miss| miss.path.rate.max(miss.restart.spin())),
            turn_in_a_step: most(&|miss| miss.turn_in_a_step()),
            h: most(&|miss| miss.restart.h),
            spin_change: most(&|miss| miss.path.spin_change / miss.restart.time())
                / most(&|miss| miss.restart.spin()),
            decay: most(&|miss| miss.path.decay),
            turn_ratio: or_one(along / squares),
            inverse_moment: or_one(inverse_moment / spins),
        }
    }
}

/// Each set of causes that is tried, the likeliest first.
pub(super) fn all(fitter: &Fitter, has_spin: bool) -> Vec<Vec<Cause>> {
    use Cause::*;
    let inertia = &fitter.problem.body.inertia;
    let mut single =
        vec![Torque, Damping, Gyro, Turn, TurnAndGyro, Time, Quadratic, Drag, TorqueFrame(0), TorqueFrame(2)];
    single.extend([TurnFrame(-1), TurnFrame(1), TurnAndGyroFrame(-1), TurnAndGyroFrame(1)]);
    let swaps = [[1, 0, 2], [2, 1, 0], [0, 2, 1], [1, 2, 0], [2, 0, 1]].map(InertiaSlip::Axes);
    let slips = [InertiaSlip::NegatedProducts, InertiaSlip::NoProducts, InertiaSlip::Inverse];
    let differs = |slip: &InertiaSlip| slip.tensor(&inertia.tensor).is_some_and(|it| it != inertia.tensor);
    single.extend(slips.into_iter().chain(swaps).filter(differs).map(Inertia));
    let pairs = [
        [Damping, Quadratic],
        [Gyro, Damping],
        [Torque, Damping],
        [Turn, Damping],
        [TurnAndGyro, Damping],
        [Time, Damping],
        [Gyro, Torque],
        [Gyro, Turn],
        [Gyro, TurnFrame(-1)],
        [Damping, TurnFrame(-1)],
    ];
    let rare = [
        vec![Inertia(InertiaSlip::Moments([1.0; 3]))],
        vec![Gyro, Torque, Damping],
        vec![Gyro, Damping, Quadratic],
    ];
    let mut all: Vec<_> =
        single.into_iter().map(|it| vec![it]).chain(pairs.map(Vec::from)).chain(rare).collect();
    let (has_loads, can_tumble) =
        (fitter.problem.has_loads(), fitter.misses.iter().any(|miss| miss.path.gyroscopic > 0.0));
    all.retain(|causes| {
        causes.iter().all(|cause| match cause {
            Torque | TorqueFrame(_) => has_loads,
            Gyro => can_tumble,
            // Without a spin in the file, its turn is all that is known of its spin.
            Turn | TurnFrame(_) | TurnAndGyroFrame(_) => has_spin,
            TurnAndGyro => has_spin && can_tumble,
            Time => has_spin && has_loads,
            Inertia(_) => inertia.locked_axes() == 0,
            _ => true,
        })
    });
    all
}

impl InertiaSlip {
    fn tensor(self, right: &Matrix3<f64>) -> Option<Matrix3<f64>> {
        let diagonal = Matrix3::from_diagonal(&right.diagonal());
        Some(match self {
            Self::NegatedProducts => diagonal * 2.0 - right,
            Self::NoProducts => diagonal,
            Self::Inverse => right.try_inverse()?,
            Self::Axes(order) => Matrix3::from_fn(|row, column| right[(order[row], order[column])]),
            Self::Moments(_) => *right,
        })
    }
}

fn scale_moment<const AXIS: usize>(equation: &mut Equation, log_factor: f64) {
    equation.inertia[(AXIS, AXIS)] *= log_factor.exp();
    equation.inverse = equation.inertia.try_inverse().unwrap_or(Matrix3::repeat(f64::NAN));
}

impl Cause {
    /// Makes any change that has no value, and gives the values to fit.
    pub fn prepare(self, equation: &mut Equation, sizes: &Sizes, has_loads: bool) -> Vec<Unknown> {
        let one = |start, size, set| vec![Unknown { start, size, set }];
        match self {
            Self::Turn => one(sizes.turn_ratio, 1.0, |it, k| it.turn = k),
            Self::TurnAndGyro => one(sizes.turn_ratio, 1.0, |it, k| (it.turn, it.gyro) = (k, k)),
            Self::Time => one(sizes.turn_ratio, 1.0, |it, k| (it.turn, it.gyro, it.torque) = (k, k, k)),
            Self::Gyro => one(1.0, 1.0, |it, g| it.gyro = g),
            Self::Torque => one(1.0, 1.0, |it, m| it.torque = m),
            Self::Damping => one(0.0, sizes.rate, |it, c| it.damping = c),
            Self::Quadratic => one(0.0, 1.0, |it, c| it.quadratic = c),
            Self::Drag => one(0.0, sizes.rate / sizes.inverse_moment, |it, d| it.drag = d),
            Self::TurnFrame(turns) | Self::TurnAndGyroFrame(turns) => {
                (equation.spin_turns, equation.stores_momentum) = (turns, self != Self::TurnFrame(turns));
                Vec::new()
            }
            Self::TorqueFrame(turns) => {
                equation.torque_turns = turns;
                Vec::new()
            }
            Self::Inertia(InertiaSlip::Moments(_)) => {
                // A free body's motion does not show the size of its inertia.
                let setters = [scale_moment::<0>, scale_moment::<1>, scale_moment::<2>];
                setters
                    .into_iter()
                    .take(if has_loads { 3 } else { 2 })
                    .map(|set| Unknown { start: 0.0, size: 1.0, set })
                    .collect()
            }
            Self::Inertia(slip) => {
                equation.inertia = slip.tensor(&equation.inertia).unwrap_or(equation.inertia);
                equation.inverse = equation.inertia.try_inverse().unwrap_or(Matrix3::repeat(f64::NAN));
                Vec::new()
            }
        }
    }

    /// What the fitted equation shows. `None` if a right program's value could be as far from the true one.
    pub fn fault(self, fitted: &Equation, right: &Equation, sizes: &Sizes) -> Option<Fault> {
        let second_order = sizes.turn_in_a_step.powi(2);
        // Damping that is applied after the rest of a step takes this share of all that came before it.
        let loss = sizes.decay * sizes.h;
        let differs = |factor: f64, least: f64| {
            (factor - 1.0).abs() > least + 0.5 * second_order + fitted.damping.abs() * sizes.h + loss
        };
        let least_damping = 1e-6 * sizes.rate
            + 0.2 * second_order * sizes.spin_change
            + 1.5 * sizes.decay * loss / (1.0 - loss);
        let (quadratic, drag) = (fitted.quadratic, fitted.drag);
        let damping = Fault::Damping { rate: fitted.damping + drag * sizes.inverse_moment, quadratic, drag };
        match self {
            Self::Turn | Self::TurnAndGyro | Self::Time => {
                differs(fitted.turn, 2e-3).then_some(Fault::TurnScale {
                    factor: fitted.turn,
                    is_whole_step: self != Self::Turn,
                    or_start: false,
                })
            }
            Self::Gyro if fitted.gyro.abs() < 0.03 => Some(Fault::NoGyroscopicTerm { switch: None }),
            Self::Gyro => differs(fitted.gyro, 0.05).then_some(Fault::GyroscopicScale(fitted.gyro)),
            Self::Torque if fitted.torque.abs() < 0.015 => Some(Fault::TorqueScale(0.0)),
            Self::Torque => differs(fitted.torque, 0.02).then_some(Fault::TorqueScale(fitted.torque)),
            Self::TurnFrame(_) | Self::TurnAndGyroFrame(_) => Some(Fault::TurnFrame),
            Self::TorqueFrame(turns) => Some(Fault::TorqueFrame { is_unturned: turns == 0 }),
            // A damping that no step could follow is standing in for a clamp.
            Self::Damping => {
                (fitted.damping > least_damping && fitted.damping * sizes.h < 0.3).then_some(damping)
            }
            Self::Quadratic => (quadratic * sizes.rate > least_damping).then_some(damping),
            Self::Drag => (drag * sizes.inverse_moment > least_damping).then_some(damping),
            Self::Inertia(InertiaSlip::Moments(_)) => {
                let factors: Vector3<f64> =
                    fitted.inertia.diagonal().component_div(&right.inertia.diagonal());
                differs(factors.max() / factors.min(), 0.05)
                    .then(|| Fault::Inertia(InertiaSlip::Moments(fitted.inertia.diagonal().into())))
            }
            Self::Inertia(slip) => Some(Fault::Inertia(slip)),
        }
    }
}
