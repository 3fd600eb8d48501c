//! `grade` on damped springs, whose damping a right program may apply in several ways.

use polhode::nalgebra::{UnitQuaternion, Vector3};
use polhode::{Grade, Reading};

use crate::common::*;
use crate::grading::graded;
use crate::planted::is_accused;

/// The next angular velocity about one axis, from the last, the spring's kick in a step, and c h / I.
type Style = fn(f64, f64, f64) -> f64;

const STYLES: [(&str, Style); 4] = [
    ("implicit", |omega, kick, loss| (omega + kick) / (1.0 + loss)),
    ("exponential", |omega, kick, loss| (omega + kick) * (-loss).exp()),
    ("exponential first", |omega, kick, loss| omega * (-loss).exp() + kick),
    ("after the spring", |omega, kick, loss| (omega + kick) * (1.0 - loss)),
];

/// The program has the scenario's stiffness and damping times these `factors`.
fn grade(
    style: Style,
    damping: f64,
    rate: u32,
    factors: [f64; 2],
    (is_planar, has_omega): (bool, bool),
) -> Grade {
    let rest =
        format!("loads: [TorsionSpring(stiffness: 100, damping: {damping})], rate: {rate}, duration: 1");
    let (scenario, moments, mut q, mut omega) = if is_planar {
        let scenario = planar(&format!("body: (inertia: Moment(1)), start: (angle: Rad(1)), {rest}"));
        (scenario, Vector3::repeat(1.0), UnitQuaternion::from_euler_angles(0.0, 0.0, 1.0), Vector3::zeros())
    } else {
        let start = "orientation: Euler(roll: Rad(0.8)), angular_velocity: Body(0.5, 3, -2)";
        let scenario = solid(&format!("body: (inertia: Principal(1, 1.5, 2)), start: ({start}), {rest}"));
        (
            scenario,
            Vector3::new(1.0, 1.5, 2.0),
            UnitQuaternion::from_euler_angles(0.8, 0.0, 0.0),
            Vector3::new(0.5, 3.0, -2.0),
        )
    };
    let (h, mut csv) =
        (f64::from(rate).recip(), format!("t,qw,qx,qy,qz{}\n", if has_omega { ",wx,wy,wz" } else { "" }));
    for step in 0..=rate {
        let cells = [q.w, q.i, q.j, q.k, omega.x, omega.y, omega.z].map(|it| format!(",{it}"));
        csv += &format!("{}{}\n", f64::from(step) * h, cells[..if has_omega { 7 } else { 4 }].concat());
        let torque = q.scaled_axis() * (-100.0 * factors[0]) - omega.cross(&moments.component_mul(&omega));
        omega = omega.zip_zip_map(&torque, &moments, |w, torque, i| {
            style(w, h * torque / i, factors[1] * damping * h / i)
        });
        q *= UnitQuaternion::from_scaled_axis(omega * h);
    }
    graded(&scenario, csv, &Reading::default()).unwrap()
}

const FILES: [(bool, bool); 4] = [(true, true), (true, false), (false, true), (false, false)];

#[test]
fn damping_that_is_applied_apart_from_the_spring_is_a_steps_error() {
    let settings = [(3.0, 60), (12.0, 60), (23.0, 60), (30.0, 60), (50.0, 60), (30.0, 600), (200.0, 600)];
    let mut wrong = Vec::new();
    // Every ninth case still has each setting, each style and each kind of file.
    for index in (0..16 * settings.len()).step_by(size(9, 1)) {
        let ((damping, rate), (name, style), file) =
            (settings[index / 16], STYLES[index / 4 % 4], FILES[index % 4]);
        let grade = grade(style, damping, rate, [1.0; 2], file);
        // To call everything unclear would pass otherwise.
        let is_wrong = is_accused(&grade) || damping == 30.0 && rate == 600 && grade.verdict != "step-error";
        wrong.extend(is_wrong.then(|| format!("{name}, {damping} at {rate} Hz, {file:?}\n{grade}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn another_spring_or_damper_is_still_another_equation() {
    for index in (0..16).step_by(size(5, 1)) {
        let (factors, file) = ([[0.5, 0.5], [1.0, 2.0], [0.5, 1.0], [1.0, 0.0]][index / 4], FILES[index % 4]);
        let grade = grade(STYLES[0].1, 12.0, 240, factors, file);
        assert_eq!(grade.verdict, "other-equation", "{factors:?}, {file:?}\n{grade}");
    }
}
