//! Trajectories recorded from real engines.

use polhode::Status;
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
            assert_eq!((outcome.status, outcome.stopped_at), (Status::Ok, None), "{method} on {name}");
            // The engines wrote every tenth step.
            let lines: Vec<_> = text.lines().skip(1).collect();
            let states: Vec<_> = outcome.states().step_by(10).collect();
            assert_eq!((lines.len(), states.len()), (61, 61), "{file}-{letter}");
            for (line, state) in lines.iter().zip(states) {
                let row: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
                assert_near(state.t, row[0], 1e-12);
                let recorded = UnitQuaternion::new_normalize(Quaternion::new(row[1], row[2], row[3], row[4]));
                assert!(angle(&recorded, &state.orientation) < 1e-10, "{file}-{letter} at {}", row[0]);
                assert!((Vector3::from_row_slice(&row[5..]) - state.angular_velocity_body).norm() < 1e-9);
            }
        }
    }
}
