//! Trajectories recorded from real engines.

use polhode::nalgebra::{Quaternion, UnitQuaternion, Vector3};

use crate::common::*;

pub const RECORDED: [(&str, &str); 8] = [
    ("mujoco_euler", "mujoco-euler"),
    ("mujoco_implicit", "mujoco-implicit"),
    ("mujoco_rk4", "mujoco-rk4"),
    ("pybullet_rigidbody", "bullet"),
    ("pybullet_multibody", "bullet-multibody"),
    ("rapier_gyro", "rapier"),
    ("rapier_nogyro", "quaternion+gyro-off+substeps=4"),
    ("drake_discrete", "drake"),
];

pub const CASES: [(&str, &str); 2] = [("A", "free-a"), ("B", "free-b")];

#[test]
fn each_preset_reproduces_its_engine_on_every_row() {
    for (file, method) in RECORDED {
        for (letter, name) in CASES {
            let text =
                std::fs::read_to_string(in_repo(&format!("tests/data/engines/{file}-{letter}.csv"))).unwrap();
            let outcome = run(&with(case(name), &[method])).methods.remove(0);
            assert_eq!(text.lines().count(), 62);
            for (line, state) in text.lines().skip(1).zip(outcome.states().step_by(10)) {
                let row: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
                let recorded = UnitQuaternion::new_normalize(Quaternion::new(row[1], row[2], row[3], row[4]));
                assert!(angle(&recorded, &state.orientation) < 1e-10, "{file}-{letter} at {}", row[0]);
                assert!((Vector3::from_row_slice(&row[5..]) - state.angular_velocity_body).norm() < 1e-9);
            }
        }
    }
}
