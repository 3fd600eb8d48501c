//! `grade` on prescribed motion: gyro steps as people write them, right and wrong.

use polhode::nalgebra::{Quaternion, UnitQuaternion, Vector3};
use serde_json::Value;

use crate::common::*;
use crate::gyro_logs::{log, rate, stamps};

type Step = fn(Quaternion<f64>, [Vector3<f64>; 2], f64) -> Quaternion<f64>;

fn derivative(q: Quaternion<f64>, rate: Vector3<f64>) -> Quaternion<f64> {
    q * Quaternion::from_imag(rate) * 0.5
}

fn turn(by: Vector3<f64>) -> Quaternion<f64> {
    UnitQuaternion::from_scaled_axis(by).into_inner()
}

/// The filter prints the log's own stamps, which are microseconds since some other start.
fn graded(step: Step) -> Value {
    let (mut q, mut before, mut text) = (Quaternion::identity(), 0.0, "timestamp,qw,qx,qy,qz\n".to_owned());
    for us in stamps() {
        let t = us as f64 / 1e6;
        q = step(q, [rate(before), rate(t)], t - before).normalize();
        text += &format!("{},{:.9},{:.9},{:.9},{:.9}\n", 5_000_000 + us, q.w, q.i, q.j, q.k);
        before = t;
    }
    let gyro = log("timestamp,gyro_rad[0],gyro_rad[1],gyro_rad[2]", |us, [x, y, z]| {
        format!("{},{x},{y},{z}", 5_000_000 + us)
    });
    let sandbox = Sandbox::new();
    sandbox.write("gyro.csv", gyro).write("mine.ron", "Prescribed(motion: Log(file: \"gyro.csv\"))");
    sandbox.write("filter.csv", text).json("grade mine.ron filter.csv --no-plots")
}

#[test]
fn a_right_step_is_named_or_else_called_a_steps_error() {
    let steps: [(Option<&str>, Step); 4] = [
        (Some("quaternion"), |q, [_, now], h| q + derivative(q, now) * h),
        (Some("quaternion+explicit"), |q, [before, _], h| q + derivative(q, before) * h),
        (Some("exp-map+trapezoid"), |q, [before, now], h| q * turn((before + now) * (0.5 * h))),
        (None, |q, [before, now], h| {
            q + (derivative(q, before) + derivative(q + derivative(q, before) * h, now)) * (0.5 * h)
        }),
    ];
    for (name, step) in steps {
        let grade = graded(step);
        assert_eq!(
            (grade["verdict"].as_str(), grade["matches"][0]["method"].as_str()),
            (Some("step-error"), name),
            "{grade}"
        );
        assert_eq!(grade["findings"], serde_json::json!([]));
    }
}

#[test]
fn a_wrong_step_is_named_with_its_value() {
    let steps: [(&str, &str, Step); 7] = [
        ("mistake", "missing-half", |q, [_, now], h| q + derivative(q, now) * (2.0 * h)),
        ("mistake", "wrong-frame", |q, [before, _], h| turn(before * h) * q),
        ("turn-scale", "1.25 times", |q, [_, now], h| q * turn(now * (1.25 * h))),
        ("turn-scale", "Radians are taken for degrees", |q, [_, now], h| {
            q * turn(now.map(f64::to_radians) * h)
        }),
        ("turn-scale", "Degrees are taken for radians", |q, [_, now], h| {
            q + derivative(q, now.map(f64::to_degrees)) * h
        }),
        ("gyro-axes", "y, x and −z", |q, [_, now], h| q * turn(Vector3::new(now.y, now.x, -now.z) * h)),
        ("gyro-bias", "(0, -0.02, 0)", |q, [_, now], h| q * turn((now - Vector3::y() * 0.02) * h)),
    ];
    for (kind, words, step) in steps {
        let grade = graded(step);
        assert_eq!(
            (&grade["verdict"], &grade["findings"][0]["kind"]),
            (&"other-equation".into(), &kind.into()),
            "{grade}"
        );
        assert_has(grade["findings"][0]["message"].as_str().unwrap(), &[words]);
    }
}
