//! The ways in which a program's equations are tried for differing, and what a fit of each shows.

use nalgebra::{Matrix3, Vector3};

use super::equation::Equation;
use super::fault::{Fault, InertiaBug};
use super::fit::{Fitter, Unknown};
use crate::physics::rotation::log;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    /// A factor on the rotation alone; on the gyroscopic term too, as where L is stored; or also on the torque, as
    /// from a wrong step size.
    Rotation,
    RotationAndGyroscopic,
    Time,
    /// Ω is multiplied by R, or by Rᵀ if this is negative, before it rotates the body.
    RotationFrame(i8),
    /// The same where L is stored, so that the gyroscopic term follows the wrong rotation.
    RotationAndGyroscopicFrame(i8),
    Gyroscopic,
    Torque,
    /// The torque is rotated into the body frame this many times.
    TorqueFrame(u8),
    Damping,
    Quadratic,
    Drag,
    Inertia(InertiaBug),
}

/// The usual sizes in a file, by which a fitted value is small or large.
pub(super) struct Sizes {
    /// s, the rate at which the motion changes; s h; and the step size h.
    rate: f64,
    rotation_per_step: f64,
    h: f64,
    /// The share of itself by which the true Ω changes in a second.
    omega_change: f64,
    /// The rate at which the scenario's loads damp the angular velocity.
    decay: f64,
    /// The ratio of the rows' rates of rotation to their angular velocities, and Ω·JΩ/‖Ω‖².
    rotation_ratio: f64,
    inverse_moment: f64,
}

impl Sizes {
    pub fn of(fitter: &Fitter) -> Self {
        let local_errors = || fitter.local_errors.iter();
        let most = |size: &dyn Fn(&super::local_error::LocalError) -> f64| {
            local_errors().map(size).fold(0.0, f64::max)
        };
        let (mut along, mut squares, mut inverse_moment, mut omega_squares) = (0.0, 0.0, 0.0, 0.0);
        for it in local_errors().map(|error| &error.restart) {
            let mean = (it.from.omega + it.to.omega) * 0.5;
            along += log(&(it.from.orientation.inverse() * it.to.orientation)).dot(&mean) * it.time();
            squares += mean.norm_squared() * it.time().powi(2);
            inverse_moment += mean.dot(&(fitter.problem.body.inertia.inverse * mean));
            omega_squares += mean.norm_squared();
        }
        let or_one = |ratio: f64| if ratio.is_finite() { ratio } else { 1.0 };
        Self {
            rate: most(&|error| error.path.rate.max(error.restart.angular_speed())),
            rotation_per_step: most(&|error| error.rotation_per_step()),
            h: most(&|error| error.restart.h),
            omega_change: most(&|error| error.path.omega_change / error.restart.time())
                / most(&|error| error.restart.angular_speed()),
            decay: most(&|error| error.path.decay),
            rotation_ratio: or_one(along / squares),
            inverse_moment: or_one(inverse_moment / omega_squares),
        }
    }
}

/// Each set of causes that is tried, the likeliest first.
pub(super) fn all(fitter: &Fitter, has_omega: bool) -> Vec<Vec<Cause>> {
    use Cause::*;
    let inertia = &fitter.problem.body.inertia;
    let mut single = vec![
        Torque,
        Damping,
        Gyroscopic,
        Rotation,
        RotationAndGyroscopic,
        Time,
        Quadratic,
        Drag,
        TorqueFrame(0),
        TorqueFrame(2),
    ];
    single.extend([
        RotationFrame(-1),
        RotationFrame(1),
        RotationAndGyroscopicFrame(-1),
        RotationAndGyroscopicFrame(1),
    ]);
    let swaps = [[1, 0, 2], [2, 1, 0], [0, 2, 1], [1, 2, 0], [2, 0, 1]].map(InertiaBug::Axes);
    let bugs = [InertiaBug::NegatedProducts, InertiaBug::NoProducts, InertiaBug::Inverse];
    let differs = |bug: &InertiaBug| bug.tensor(&inertia.tensor).is_some_and(|it| it != inertia.tensor);
    single.extend(bugs.into_iter().chain(swaps).filter(differs).map(Inertia));
    let pairs = [
        [Damping, Quadratic],
        [Gyroscopic, Damping],
        [Torque, Damping],
        [Rotation, Damping],
        [RotationAndGyroscopic, Damping],
        [Time, Damping],
        [Gyroscopic, Torque],
        [Gyroscopic, Rotation],
        [Gyroscopic, RotationFrame(-1)],
        [Damping, RotationFrame(-1)],
    ];
    let rare = [
        vec![Inertia(InertiaBug::Moments([1.0; 3]))],
        vec![Gyroscopic, Torque, Damping],
        vec![Gyroscopic, Damping, Quadratic],
    ];
    let mut all: Vec<_> =
        single.into_iter().map(|it| vec![it]).chain(pairs.map(Vec::from)).chain(rare).collect();
    let (has_loads, can_tumble) =
        (fitter.problem.has_loads(), fitter.local_errors.iter().any(|error| error.path.gyroscopic > 0.0));
    all.retain(|causes| {
        causes.iter().all(|cause| match cause {
            Torque | TorqueFrame(_) => has_loads,
            Gyroscopic => can_tumble,
            // If the file has no angular velocity, that was found from the rotation, so the two cannot disagree.
            Rotation | RotationFrame(_) | RotationAndGyroscopicFrame(_) => has_omega,
            RotationAndGyroscopic => has_omega && can_tumble,
            Time => has_omega && has_loads,
            Inertia(_) => inertia.locked_axes() == 0,
            _ => true,
        })
    });
    all
}

impl InertiaBug {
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
            Self::Rotation => one(sizes.rotation_ratio, 1.0, |it, k| it.rotation_scale = k),
            Self::RotationAndGyroscopic => {
                one(sizes.rotation_ratio, 1.0, |it, k| (it.rotation_scale, it.gyroscopic_scale) = (k, k))
            }
            Self::Time => one(sizes.rotation_ratio, 1.0, |it, k| {
                (it.rotation_scale, it.gyroscopic_scale, it.torque) = (k, k, k)
            }),
            Self::Gyroscopic => one(1.0, 1.0, |it, g| it.gyroscopic_scale = g),
            Self::Torque => one(1.0, 1.0, |it, m| it.torque = m),
            Self::Damping => one(0.0, sizes.rate, |it, c| it.damping = c),
            Self::Quadratic => one(0.0, 1.0, |it, c| it.quadratic = c),
            Self::Drag => one(0.0, sizes.rate / sizes.inverse_moment, |it, d| it.drag = d),
            Self::RotationFrame(rotations) | Self::RotationAndGyroscopicFrame(rotations) => {
                (equation.omega_rotations, equation.stores_momentum) =
                    (rotations, self != Self::RotationFrame(rotations));
                Vec::new()
            }
            Self::TorqueFrame(rotations) => {
                equation.torque_rotations = rotations;
                Vec::new()
            }
            Self::Inertia(InertiaBug::Moments(_)) => {
                // A free body's motion does not show the size of its inertia.
                let setters = [scale_moment::<0>, scale_moment::<1>, scale_moment::<2>];
                setters
                    .into_iter()
                    .take(if has_loads { 3 } else { 2 })
                    .map(|set| Unknown { start: 0.0, size: 1.0, set })
                    .collect()
            }
            Self::Inertia(bug) => {
                equation.inertia = bug.tensor(&equation.inertia).unwrap_or(equation.inertia);
                equation.inverse = equation.inertia.try_inverse().unwrap_or(Matrix3::repeat(f64::NAN));
                Vec::new()
            }
        }
    }

    /// What the fitted equation shows. `None` if a correct program's value could be as far from the true one.
    pub fn fault(self, fitted: &Equation, right: &Equation, sizes: &Sizes) -> Option<Fault> {
        let second_order = sizes.rotation_per_step.powi(2);
        // Damping that is applied after the rest of a step takes this share of all that came before it.
        let loss = sizes.decay * sizes.h;
        let differs = |factor: f64, least: f64| {
            (factor - 1.0).abs() > least + 0.5 * second_order + fitted.damping.abs() * sizes.h + loss
        };
        let least_damping = 1e-6 * sizes.rate
            + 0.2 * second_order * sizes.omega_change
            + 1.5 * sizes.decay * loss / (1.0 - loss);
        let (quadratic, drag) = (fitted.quadratic, fitted.drag);
        let damping = Fault::Damping { rate: fitted.damping + drag * sizes.inverse_moment, quadratic, drag };
        match self {
            Self::Rotation | Self::RotationAndGyroscopic | Self::Time => differs(fitted.rotation_scale, 2e-3)
                .then_some(Fault::RotationScale {
                    factor: fitted.rotation_scale,
                    is_whole_step: self != Self::Rotation,
                    or_start: false,
                }),
            Self::Gyroscopic if fitted.gyroscopic_scale.abs() < 0.03 => {
                Some(Fault::NoGyroscopicTerm { switch: None })
            }
            Self::Gyroscopic => differs(fitted.gyroscopic_scale, 0.05)
                .then_some(Fault::GyroscopicScale(fitted.gyroscopic_scale)),
            Self::Torque if fitted.torque.abs() < 0.015 => Some(Fault::TorqueScale(0.0)),
            Self::Torque => differs(fitted.torque, 0.02).then_some(Fault::TorqueScale(fitted.torque)),
            Self::RotationFrame(_) | Self::RotationAndGyroscopicFrame(_) => Some(Fault::RotationFrame),
            Self::TorqueFrame(rotations) => Some(Fault::TorqueFrame { is_unrotated: rotations == 0 }),
            // A damping that no step could follow is standing in for a clamp.
            Self::Damping => {
                (fitted.damping > least_damping && fitted.damping * sizes.h < 0.3).then_some(damping)
            }
            Self::Quadratic => (quadratic * sizes.rate > least_damping).then_some(damping),
            Self::Drag => (drag * sizes.inverse_moment > least_damping).then_some(damping),
            Self::Inertia(InertiaBug::Moments(_)) => {
                let factors: Vector3<f64> =
                    fitted.inertia.diagonal().component_div(&right.inertia.diagonal());
                differs(factors.max() / factors.min(), 0.05)
                    .then(|| Fault::Inertia(InertiaBug::Moments(fitted.inertia.diagonal().into())))
            }
            Self::Inertia(bug) => Some(Fault::Inertia(bug)),
        }
    }
}
