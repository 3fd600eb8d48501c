//! `grade` on damped springs, whose damping a right program may apply in several ways.

use polhode::nalgebra::{UnitQuaternion, Vector3};
use polhode::{Grade, Reading};

use crate::common::*;
use crate::grading::graded;
use crate::planted::is_accused;

/// The next spin about one axis, from the spin, the spring's kick in a step, and c h / I.
type Style = fn(f64, f64, f64) -> f64;

const STYLES: [(&str, Style); 4] = [
    ("implicit", |spin, kick, loss| (spin + kick) / (1.0 + loss)),
    ("exponential", |spin, kick, loss| (spin + kick) * (-loss).exp()),
    ("exponential first", |spin, kick, loss| spin * (-loss).exp() + kick),
    ("after the spring", |spin, kick, loss| (spin + kick) * (1.0 - loss)),
];

/// The program has the scenario's stiffness and damping times these `factors`.
fn grade(
    style: Style,
    damping: f64,
    rate: u32,
    factors: [f64; 2],
    (is_planar, has_spin): (bool, bool),
) -> Grade {
    let rest =
        format!("loads: [TorsionSpring(stiffness: 100, damping: {damping})], rate: {rate}, duration: 1");
    let (scenario, moments, mut q, mut spin) = if is_planar {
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
        (f64::from(rate).recip(), format!("t,qw,qx,qy,qz{}\n", if has_spin { ",wx,wy,wz" } else { "" }));
    for step in 0..=rate {
        let cells = [q.w, q.i, q.j, q.k, spin.x, spin.y, spin.z].map(|it| format!(",{it}"));
        csv += &format!("{}{}\n", f64::from(step) * h, cells[..if has_spin { 7 } else { 4 }].concat());
        let torque = q.scaled_axis() * (-100.0 * factors[0]) - spin.cross(&moments.component_mul(&spin));
        spin = spin.zip_zip_map(&torque, &moments, |w, torque, i| {
            style(w, h * torque / i, factors[1] * damping * h / i)
        });
        q *= UnitQuaternion::from_scaled_axis(spin * h);
    }
    graded(&scenario, csv, &Reading::default()).unwrap()
}

const FILES: [(bool, bool); 4] = [(true, true), (true, false), (false, true), (false, false)];

#[test]
fn damping_that_is_applied_apart_from_the_spring_is_a_steps_error() {
    let mut wrong = Vec::new();
    for (damping, rate) in
        [(3.0, 60), (12.0, 60), (23.0, 60), (30.0, 60), (50.0, 60), (30.0, 600), (200.0, 600)]
    {
        for ((name, style), file) in STYLES.into_iter().flat_map(|style| FILES.map(|file| (style, file))) {
            let grade = grade(style, damping, rate, [1.0; 2], file);
            // To call everything unclear would pass otherwise.
            let is_wrong =
                is_accused(&grade) || damping == 30.0 && rate == 600 && grade.verdict != "step-error";
            wrong.extend(is_wrong.then(|| format!("{name}, {damping} at {rate} Hz, {file:?}\n{grade}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn another_spring_or_damper_is_still_another_equation() {
    for factors in [[0.5, 0.5], [1.0, 2.0], [0.5, 1.0], [1.0, 0.0]] {
        for file in FILES {
            let grade = grade(STYLES[0].1, 12.0, 240, factors, file);
            assert_eq!(grade.verdict, "other-equation", "{factors:?}, {file:?}\n{grade}");
        }
    }
}
