//! 2D is a special case of the 3D pipeline.

use proptest::prelude::*;

use crate::common::*;

fn load() -> impl Strategy<Value = String> {
    (0..7, prop::array::uniform4(-1.0..1.0), prop::array::uniform3(0.0..1.0), any::<bool>()).prop_map(
        |(kind, [a, b, c, d], [k, damp, t], body): (_, [f64; 4], [f64; 3], _)| {
            let frame = if body { "Body" } else { "World" };
            match kind {
                0 => format!("Gravity(acceleration: ({a}, {b}), until: {t})"),
                1 => format!("Torque(torque: {a}, from: {t})"),
                2 => format!("Force(force: {frame}({a}, {b}), at: Body({c}, {d}))"),
                3 => format!(
                    "Impulse(impulse: World({a}, {b}), at: {frame}({c}, {d}), time: {t}, over: {})",
                    (k - 0.3f64).max(0.0)
                ),
                4 => format!(
                    "Spring(at: {frame}({a}, {b}), anchor: ({c}, {d}), stiffness: {k}, damping: {damp})"
                ),
                5 => format!(
                    "TorsionSpring(stiffness: {k}, damping: {damp}, target: Rad({a}), target_rate: {b})"
                ),
                _ => format!(
                    "Upright(axis: Body({a}, 2), direction: World({c}, 1), stiffness: {k}, damping: {damp})"
                ),
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn three_methods_agree_and_nothing_leaves_the_plane(
        loads in prop::collection::vec(load(), 0..5),
        [angle0, spin, x, y] in prop::array::uniform4(-3.0..3.0f64),
        [mass, moment] in prop::array::uniform2(0.5..3.0f64),
        pivoted in prop::bool::weighted(0.2),
    ) {
        let (pivot, velocity) = if pivoted { (format!("pivot: ({x}, {y})"), String::new()) } else { (String::new(), format!("velocity: ({x}, {y})")) };
        let scenario = planar(&format!(
            "body: (mass: {mass}, inertia: Moment({moment}), {pivot}), start: (angle: Rad({angle0}), spin: {spin}, {velocity}), \
             loads: [{}], rate: 60, duration: 2",
            loads.join(", ")
        ));
        let comparison = run(&with(scenario, &["planar", "euler-angles", "exp-map", "quaternion", "skew-matrix"]));
        for other in &comparison.methods[1..3] {
            for (a, b) in comparison.methods[0].states().zip(other.states()) {
                let gap = (a.position - b.position).norm() + (a.angular_velocity_body - b.angular_velocity_body).norm();
                prop_assert!(angle(&a.orientation, &b.orientation) < 1e-11 && gap < 1e-11, "{}", other.method);
            }
        }
        for state in comparison.methods.iter().flat_map(|outcome| outcome.states()).chain(comparison.reference.states()) {
            let outside = [state.orientation.i, state.orientation.j, state.position.z, state.velocity.z, state.angular_velocity_body.xy().norm()];
            prop_assert_eq!(outside, [0.0; 5]);
        }
    }
}

#[test]
fn at_a_constant_spin_the_quaternion_and_the_matrix_differ_by_their_lag() {
    let (scenario, theta) =
        (planar("body: (inertia: Moment(1)), start: (spin: 6), rate: 60, duration: 2"), 0.1f64);
    let behind = |method| {
        angle(&outcome(&scenario, "planar").last.orientation, &outcome(&scenario, method).last.orientation)
    };
    assert_near(behind("quaternion"), 120.0 * (theta - 2.0 * (theta / 2.0).atan()), 1e-12);
    assert_near(behind("skew-matrix"), 120.0 * (theta - theta.atan()), 1e-12);
}

#[test]
fn planar_output_speaks_of_angle_and_spin() {
    let comparison = run(&built_in("planar-rocket"));
    assert_has(&comparison.to_string(), &["The angle error, or drift, is"]);
    assert_has(&comparison.figures()[2].svg(), &["angle (rad)", "angular velocity (rad/s)", "y (m)"]);
}
