//! The closed form against a fine integration that shares no code with it.

use polhode::nalgebra::{Matrix3, Quaternion, SVector, UnitQuaternion, Vector3};
use polhode::{Body, Framed, Scenario, Start};
use proptest::prelude::*;

use crate::common::*;

/// Classical RK4 on Euler's equations and the quaternion.
fn integrate(
    inertia: &Matrix3<f64>,
    start: UnitQuaternion<f64>,
    omega: Vector3<f64>,
    duration: f64,
) -> UnitQuaternion<f64> {
    let inverse = inertia.try_inverse().unwrap();
    let parts =
        |y: &SVector<f64, 7>| (Quaternion::new(y[0], y[1], y[2], y[3]), Vector3::new(y[4], y[5], y[6]));
    let joined = |q: Quaternion<f64>, w: Vector3<f64>| SVector::from([q.w, q.i, q.j, q.k, w.x, w.y, w.z]);
    let slope = |y: SVector<f64, 7>| {
        let (q, w) = parts(&y);
        joined(q * Quaternion::from_imag(w) * 0.5, inverse * (inertia * w).cross(&w))
    };
    let (mut y, h) = (joined(*start, omega), duration / 8000.0);
    for _ in 0..8000 {
        let a = slope(y);
        let b = slope(y + a * (h / 2.0));
        let c = slope(y + b * (h / 2.0));
        y += (a + (b + c) * 2.0 + slope(y + c * h)) * (h / 6.0);
    }
    UnitQuaternion::new_normalize(parts(&y).0)
}

fn gap(inertia: Matrix3<f64>, start: UnitQuaternion<f64>, omega: Vector3<f64>, duration: f64) -> f64 {
    let begin = Start::default().orientation(start).angular_velocity(Framed::Body(omega));
    let scenario = Scenario::new("random", Body::new(1.0, inertia).unwrap(), begin, 1.0, duration).unwrap();
    angle(&scenario.true_state(duration).unwrap().orientation, &integrate(&inertia, start, omega, duration))
}

fn rotation() -> impl Strategy<Value = UnitQuaternion<f64>> {
    prop::array::uniform3(-3.0..3.0)
        .prop_map(|v: [f64; 3]| UnitQuaternion::from_scaled_axis(Vector3::from(v)))
}

/// Often ordinary, and often zero or tiny.
fn awkward(range: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    let scale = prop_oneof![4 => Just(1.0), 1 => Just(0.0), 2 => (-17..0).prop_map(|e| 10f64.powi(e)), 1 => (-320..-17).prop_map(|e: i32| 10f64.powf(e.into()))];
    (range, scale).prop_map(|(value, scale)| value * scale)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn it_agrees_for_random_and_nearly_degenerate_bodies(
        gaps in prop::array::uniform2(awkward(0.0..1.0)),
        shuffle in Just([0, 1, 2]).prop_shuffle(),
        axes in prop::option::of(rotation()),
        start in rotation(),
        omega in prop::array::uniform3(awkward(-2.0..2.0)),
        duration in 0.1..5.0,
    ) {
        let moments = [1.0, 1.0 + gaps[0], 1.0 + gaps[0] + gaps[1]];
        let turn = axes.unwrap_or_default().to_rotation_matrix().into_inner();
        let inertia = turn * Matrix3::from_diagonal(&shuffle.map(|i: usize| moments[i]).into()) * turn.transpose();
        let gap = gap(inertia, start, turn * Vector3::from(omega), duration);
        prop_assert!(gap < 1e-11, "{gap:e}");
    }
}

#[test]
fn it_agrees_on_the_separatrix_itself_in_every_octant() {
    // With moments 3, 4 and 6, the separatrix is |M₁| = |M₃|.
    for octant in 0..8 {
        let sign = |bit: i32| if octant >> bit & 1 == 0 { 1.0 } else { -1.0 };
        let omega = Vector3::new(sign(0), 0.7 * sign(1), 0.5 * sign(2));
        assert!(
            gap(Matrix3::from_diagonal(&Vector3::new(3.0, 4.0, 6.0)), UnitQuaternion::identity(), omega, 6.0)
                < 1e-11
        );
    }
}

#[test]
fn it_says_when_rounding_in_the_start_decides_the_motion() {
    let reference = run(&solid("body: (inertia: Principal(3, 4, 6)), start: (angular_velocity: Body(1, 0.7, 0.5)), dt: 1, duration: 300")).reference;
    assert!(reference.trusted_until.is_some_and(|t| t > 10.0), "{:?}", reference.trusted_until);
}

#[test]
fn locked_axes_leave_a_steady_turn() {
    for (inertia, spin, turned) in [
        ("Principal(0, 2, 2)", "0, 0.6, 0.8", 1.0),
        ("Principal(0, 3, 0)", "0, 2, 0", 2.0),
        ("Principal(0, 0, 0)", "0, 0, 0", 0.0),
    ] {
        let scenario = solid(&format!(
            "body: (inertia: {inertia}), start: (angular_velocity: Body({spin})), dt: 0.1, duration: 1"
        ));
        assert_near(scenario.true_state(1.0).unwrap().orientation.angle(), turned, 1e-15);
        assert!(outcome(&scenario, "split4").orientation_error.max.unwrap() < 1e-14);
    }
}
