//! Each fault that `grade` finds, in plain words and with its remedy.

use std::fmt;

use crate::base::text::{listed, percent, rounded, two_digits};
use crate::physics::rotation::length;
use crate::study::{Convention, Fault, InertiaSlip};

/// Whether a factor is this well-known one, to the accuracy of a fit.
fn is_about(factor: f64, known: f64) -> bool {
    (factor - known).abs() <= 0.02 * known.abs().max(0.5)
}

fn gyro_scale(factor: f64) -> String {
    let remedy = match () {
        () if is_about(factor, 1f64.to_degrees()) => {
            "Degrees are taken for radians: multiply the gyro by π/180"
        }
        () if is_about(factor.to_degrees(), 1.0) => {
            "Radians are taken for degrees: leave out the factor of π/180"
        }
        () if is_about(factor, 2.0) => "Check for a missing ½, as in q′ = ½ q ⊗ (0, Ω)",
        () if is_about(factor, -1.0) => "Check the gyro's sign",
        () => "Check the gyro's unit, the step that it is multiplied by, and the ½ in q′ = ½ q ⊗ (0, Ω)",
    };
    format!(
        "The body turns by {} times what the gyro says. {remedy}.",
        rounded(factor, if (factor - 1.0).abs() < 0.02 { 5 } else { 3 })
    )
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let different_start = |what: &str, gap: f64, unit: &str| {
            format!(
                "The start differs from the scenario's: the first row's {what} is {} {unit} away. Start both alike, \
                 and write the row for t = 0 before the first step.",
                two_digits(gap)
            )
        };
        f.write_str(&match *self {
            Self::Mistake { mistake, is_sure } => {
                let lead = if is_sure { "The file is reproduced by" } else { "One possible cause is" };
                let about = mistake.describe();
                format!("{lead} the mistake `{}`. {}. {}.", about.name, about.slip, about.remedy)
            }
            Self::Convention { convention, is_declared: false } => {
                let (flag, seems) = convention.flag_and_symptom();
                format!("{seems}. It was graded as written; if that is so, add `{flag}`.")
            }
            Self::Convention { convention, is_declared: true } => format!(
                "The file fits without `{}`, or the column name that implies it. Try leaving it out.",
                convention.flag_and_symptom().0
            ),
            Self::Diverged { t, is_from_the_step } => format!(
                "The trajectory diverged at {} s: its numbers are no longer finite, or no longer a rotation. {}",
                rounded(t, 6),
                if is_from_the_step { "It blew up first. Take smaller steps." } else { "Look for a division by a zero spin or length." }
            ),
            Self::NoGyroscopicTerm { ref switch } => format!(
                "There is no gyroscopic term: without torque ω keeps its direction, so the body never tumbles. {}",
                match switch {
                    Some(name) => format!("If this is that engine, switch its gyroscopic force on, as `{name}` does."),
                    None => "Keep L and take ω = R J Rᵀ L at every step, or add −J (Ω × I Ω) to Ω′.".to_owned(),
                }
            ),
            Self::GyroscopicScale(factor) => format!(
                "The gyroscopic term is {} times the true −J (Ω × I Ω). Check {}; wrong moments of inertia can do the same.",
                rounded(factor, 3),
                if is_about(factor, -1.0) { "its sign, and the order of its cross product" } else { "its formula" }
            ),
            Self::TurnFrame => {
                "The body turns by its spin in the wrong frame. A body-frame Ω goes on the right, as q ⊗ exp(h Ω), and a \
                 world-frame ω on the left, as exp(h ω) ⊗ q."
                    .to_owned()
            }
            Self::TurnScale { factor, is_whole_step, or_start } => turn_scale(factor, is_whole_step, or_start),
            Self::GyroScale(factor) => gyro_scale(factor),
            Self::GyroBias { bias, is_steady } => format!(
                "The body turns by ({}) rad/s more than the gyro says. If the filter takes off a bias or adds a correction, switch that off to grade its step.{}",
                bias.map(|it| rounded(if it.abs() < 1e-3 * length(&bias) { 0.0 } else { it }, 3)).join(", "),
                if is_steady { " The gyro's rate about that axis is steady, so a wrong factor on it, such as 0, looks the same." } else { "" }
            ),
            Self::GyroAxes { order, is_reversed } => format!(
                "The body turns about x, y and z by the gyro's {}. Check the order and the signs of the axes.",
                listed([0, 1, 2].map(|axis| format!("{}{}", if is_reversed[axis] { "−" } else { "" }, ["x", "y", "z"][order[axis]])), "and")
            ),
            Self::TorqueScale(0.0) => {
                "The loads do nothing to the spin. Check that the torque is applied, and not cleared or cut off first.".to_owned()
            }
            Self::TorqueScale(factor) => format!(
                "The torque has {} times its true effect. Check {}.",
                rounded(factor, 3),
                if factor < 0.0 { "its sign, and the order of r × F" } else { "its unit, the step that it is multiplied by, and the size of the inertia" }
            ),
            Self::TorqueFrame { is_unturned: true } => {
                "A torque in the world frame is used as if it were in the body's. Turn it first: Ω′ gains J Rᵀτ.".to_owned()
            }
            Self::TorqueFrame { is_unturned: false } => {
                "A torque in the body frame is used as if it were in the world's. Turn it first: τ = R T.".to_owned()
            }
            Self::Damping { rate, quadratic, drag } => {
                let how = match (drag > 0.0, quadratic > 0.0, rate > 0.0) {
                    (true, ..) => format!("by a torque of −{} ω, which is about {} a second", rounded(drag, 3), rounded(rate, 3)),
                    (_, true, true) => format!("at {} a second, and {} ‖ω‖ more", rounded(rate, 3), rounded(quadratic, 3)),
                    (_, true, false) => format!("at {} ‖ω‖ a second", rounded(quadratic, 3)),
                    _ => format!("at {} a second", rounded(rate, 3)),
                };
                format!("The spin is damped {how}, which the scenario does not ask for. Set any angular damping beyond the scenario's to 0: many engines damp by default.")
            }
            Self::SpinLimit { spin, is_per_step } => format!(
                "The spin is clamped at {} rad/s{}",
                rounded(spin, 4),
                if is_per_step { ", which is π/4 a step. Lift that limit, or raise it with a shorter step." } else { ". Raise or lift the limit on the angular velocity." }
            ),
            Self::TurnLimit(spin) => format!(
                "Above {} rad/s, which is π/4 a step, the body keeps its spin but is turned too little. A shorter step raises that limit.",
                rounded(spin, 4)
            ),
            Self::Inertia(slip) => format!("The inertia is not the scenario's: the file fits {}.", slip.in_words()),
            Self::GimbalLock { t, angle, growth } => format!(
                "Euler angles come within {}° of gimbal lock at {} s, and the error grows by {} rad in one row there. \
                 Step a quaternion, and convert it to angles only to show them.",
                rounded(angle.to_degrees(), 2),
                rounded(t, 4),
                two_digits(growth)
            ),
            Self::NotNormalised { is_matrix: true, constraint_drift } => format!(
                "The matrix is not orthonormal: RᵀR is up to {} from the identity. Repair it after every step, and in full.",
                two_digits(constraint_drift)
            ),
            Self::NotNormalised { is_matrix: false, constraint_drift } => format!(
                "The quaternion is not normalised: its length is up to {} from 1. Divide it by its length after \
                 every step, with an exact square root.",
                two_digits(constraint_drift)
            ),
            Self::StartOrientation(gap) => different_start("orientation", gap, "rad"),
            Self::StartSpin(gap) => different_start("angular velocity", gap, "rad/s"),
            Self::StartTurn(gap) => format!(
                "The body starts to turn {} rad/s away from the scenario's spin. Check the starting spin, and the frame in \
                 which it turns the body; a column of the spin would tell which.",
                two_digits(gap)
            ),
            Self::EnergyTrend { error, is_from_the_step } => format!(
                "The body {} {} energy against the true motion.{}",
                if error > 0.0 { "gains" } else { "loses" },
                percent(error),
                match is_from_the_step {
                    true => " Take smaller steps, or a better scheme: `polhode list split2` and `polhode list gyro-midpoint` have two, with recipes in C.",
                    false => "",
                }
            ),
        })
    }
}

fn turn_scale(factor: f64, is_whole_step: bool, or_start: bool) -> String {
    let check = match () {
        () if is_about(factor, -1.0) => "the sign of the turn",
        () if is_about(factor, 2.0) => "the ½ in q′ = ½ q ⊗ (0, Ω), or in the turn's half angle",
        () if is_about(factor, 0.5) => "that the angle is halved only once",
        () if is_about(factor.to_degrees(), 1.0) || is_about(factor.to_radians(), 1.0) => {
            "for degrees in place of radians, and for a step that is multiplied in twice"
        }
        () if is_whole_step => "that the step which the program takes is the one that its clock counts",
        () => "that the turn uses the same step as the clock, and uses it once",
    };
    match or_start {
        true => format!(
            "The body starts to turn at {} times the scenario's spin. Check the starting spin, {}and {check}; a column of the spin would tell which.",
            rounded(factor, 3),
            if (0.0..1.0).contains(&factor) { "any limit on it, " } else { "" }
        ),
        false => format!("The body turns at {} times its own spin. Check {check}.", rounded(factor, 4)),
    }
}

impl InertiaSlip {
    fn in_words(self) -> String {
        match self {
            Self::Axes(order) => {
                let [x, y, z] = order.map(|axis| ["x", "y", "z"][axis]);
                format!(
                    "one whose x, y and z have the moments of {x}, {y} and {z}. Check the order of the axes"
                )
            }
            Self::NegatedProducts => {
                "one with its products xy, xz and yz negated. A tensor's entries are minus those integrals"
                    .to_owned()
            }
            Self::NoProducts => {
                "its diagonal alone. Use the whole tensor, or turn the body into its principal axes"
                    .to_owned()
            }
            Self::Inverse => {
                "its inverse. Multiply L by the inverse inertia to get ω, and not by the inertia".to_owned()
            }
            Self::Moments(moments) => {
                let [x, y, z] = moments.map(|moment| rounded(moment, 3));
                format!(
                    "moments about x, y and z in the ratio {x} : {y} : {z}. Check the formula for the shape, and with a pivot its parallel-axis term"
                )
            }
        }
    }
}

impl Convention {
    fn flag_and_symptom(self) -> (String, String) {
        let (flag, symptom) = match self {
            Self::EulerOrder(order, columns) => {
                let product: Vec<_> = order.chars().map(|axis| format!("R{axis}")).collect();
                let (which, mapping) = match columns {
                    Some([yaw, pitch, roll]) => {
                        ("Yaw, pitch and roll", format!(" --columns yaw={yaw},pitch={pitch},roll={roll}"))
                    }
                    None => ("The angles, from left to right,", String::new()),
                };
                return (
                    format!("--euler {order}{mapping}"),
                    format!("{which} seem to be the angles of R = {}", product.join("·")),
                );
            }
            Self::Xyzw => ("--xyzw", "The quaternion seems to be in the order x, y, z, w"),
            Self::Wxyz => ("--wxyz", "The columns named x, y, z, w seem to hold w, x, y, z"),
            Self::Inverse => {
                ("--inverse", "The orientation seems to be the inverse rotation, from the world to the body")
            }
            Self::Degrees => ("--degrees", "The angles seem to be in degrees"),
            Self::WorldOmega => {
                ("--world-omega", "The angular velocity seems to be in the world frame, not the body's")
            }
            Self::DegreesPerSecond => {
                ("--degrees-per-second", "The angular velocity seems to be in degrees a second")
            }
        };
        (flag.to_owned(), symptom.to_owned())
    }
}
