//! Loads, from first principles.

use std::f64::consts::PI;

use polhode::nalgebra::{UnitQuaternion, Vector3};
use polhode::{ErrorKind, Framed, Scenario, Settings, State, compare};

use crate::common::*;

const BOX: &str = "body: (mass: 2, inertia: Box(size: (1, 0.6, 0.3)))";
const KINDS: [&str; 7] = [
    "euler-angles",
    "quaternion",
    "skew-matrix+rk4",
    "bullet",
    "exp-map+gyro-off",
    "quaternion+gyro-midpoint",
    "split4",
];

/// The end of the true motion, and of a method of each kind.
fn ends(scenario: Scenario) -> Vec<State> {
    let comparison = run(&with(scenario, &KINDS));
    comparison.methods.iter().map(|outcome| outcome.last).chain([comparison.reference.last]).collect()
}

#[test]
fn a_force_through_the_centre_or_along_its_offset_gives_no_spin() {
    for load in ["Force(force: World(2, 4, 0))", "Force(force: Body(2, 4, 0), at: Body(0.25, 0.5, 0))"] {
        for end in ends(solid(&format!("{BOX}, loads: [{load}], rate: 60, duration: 1"))) {
            assert_eq!(end.angular_velocity_body, Vector3::zeros());
            assert!((end.velocity - Vector3::new(1.0, 2.0, 0.0)).norm() < 1e-12);
        }
    }
}

#[test]
fn a_positive_torque_turns_counter_clockwise() {
    for end in ends(planar("body: (inertia: Moment(2)), loads: [Torque(torque: 1)], rate: 60, duration: 1")) {
        assert!((end.orientation * Vector3::x()).y > 0.2);
        assert_near(end.angular_velocity_body.z, 0.5, 1e-12);
    }
}

#[test]
fn an_impulse_delivers_the_same_total_at_any_step() {
    for (dt, over) in [0.001, 1.0 / 60.0, 0.1, 0.37, 5.0]
        .into_iter()
        .flat_map(|dt| [0.0, 1e-18, 1e-12, 0.004, 0.25].map(|over| (dt, over)))
    {
        let blow = format!("Impulse(impulse: World(0, 3), at: World(0.5, 0), time: 0.3, over: {over:e})");
        for end in ends(planar(&format!(
            "body: (mass: 2, inertia: Moment(5)), loads: [{blow}, {blow}], dt: {dt}, duration: 1"
        ))) {
            assert_near(end.velocity.y, 3.0, 1e-11);
            assert_near(end.angular_velocity_body.z, 0.6, 1e-11);
        }
    }
}

#[test]
fn no_mass_and_no_inertia_divide_by_nothing() {
    for (body, speed, spin) in [
        ("mass: 0, inertia: Moment(1)", 0.0, 4.0),
        ("mass: 2, inertia: Moment(0)", 2.0, 0.0),
        ("mass: 0, inertia: Disc(radius: 1)", 0.0, 0.0),
    ] {
        for end in ends(planar(&format!(
            "body: ({body}), loads: [Force(force: World(0, 4), at: World(1, 0))], rate: 60, duration: 1"
        ))) {
            assert_near(end.velocity.norm(), speed, 1e-12);
            assert_near(end.angular_velocity_body.norm(), spin, 1e-12);
        }
    }
}

#[test]
fn a_rolling_wheels_contact_point_is_at_rest() {
    let wheel =
        planar("body: (inertia: Disc(radius: 1)), start: (velocity: (3, 0), spin: -3), dt: 1, duration: 1")
            .true_state(1.0)
            .unwrap();
    assert!(wheel.point_velocity(Framed::World(-Vector3::y())).norm() < 1e-15);
    assert_near(wheel.point_velocity(Framed::World(Vector3::y())).x, 6.0, 1e-15);
}

#[test]
fn sliding_ends_in_rolling_at_two_thirds_a_half_and_five_sevenths() {
    let rest =
        "loads: [Gravity(), Ground(stiffness: 10000, damping: 1, friction: 0.5)], dt: 0.001, duration: 1.5";
    let wheel = |shape| {
        planar(&format!(
            "body: (inertia: {shape}(radius: 1)), start: (position: (0, 0.999019), velocity: (4.5, 0)), {rest}"
        ))
    };
    let ball = solid(&format!(
        "body: (inertia: Sphere(radius: 1)), start: (position: (0, 0, 0.999019), velocity: (2.7, 3.6, 0)), {rest}"
    ));
    for (scenario, share) in [(wheel("Disc"), 2.0 / 3.0), (wheel("Ring"), 0.5), (ball, 5.0 / 7.0)] {
        assert_near(scenario.true_state(1.5).unwrap().velocity.norm(), 4.5 * share, 1e-9);
        assert_near(outcome(&scenario, "exp-map").last.velocity.norm(), 4.5 * share, 1e-9);
    }
}

#[test]
fn a_torsion_spring_has_its_period() {
    let scenario = solid(
        "body: (inertia: Principal(2, 3, 4)), start: (orientation: Euler(pitch: Rad(1))), loads: [TorsionSpring(stiffness: 12)], dt: 0.01, duration: 4",
    );
    for (t, pitch) in [(PI / 4.0, 0.0), (PI / 2.0, -1.0), (PI, 1.0)] {
        assert!(
            angle(
                &scenario.true_state(t).unwrap().orientation,
                &UnitQuaternion::from_euler_angles(0.0, pitch, 0.0)
            ) < 1e-11
        );
    }
}

#[test]
fn a_damped_torsion_spring_settles_with_no_target_rate() {
    let target = UnitQuaternion::from_euler_angles(30f64.to_radians(), 0.0, 70f64.to_radians());
    for end in ends(built_in("torsion-spring").with_duration(30.0).unwrap()) {
        assert!(angle(&end.orientation, &target) < 1e-9 && end.angular_velocity_body.norm() < 1e-9);
    }
}

#[test]
fn a_body_exactly_upside_down_still_stands_up() {
    let spring = "Upright(stiffness: 20, damping: 5";
    let in_space = solid(&format!(
        "body: (inertia: Principal(1, 1, 1)), loads: [{spring}, direction: World(0, 0, -1))], rate: 60, duration: 10"
    ));
    assert_near((outcome(&in_space, "quaternion").last.orientation * Vector3::z()).z, -1.0, 1e-9);
    let in_plane = planar(&format!(
        "body: (inertia: Moment(1)), loads: [{spring}, direction: World(0, -1))], rate: 60, duration: 10"
    ));
    assert_near((outcome(&in_plane, "planar").last.orientation * Vector3::y()).y, -1.0, 1e-9);
}

#[test]
fn a_level_top_precesses_at_its_torque_over_its_momentum() {
    // With the axis level, m g l / (I₃ Ω₃) = 20 / 50 is exact, if the top starts with it.
    let start = "start: (orientation: Euler(pitch: Deg(90)), angular_velocity: World(50, 0, 0.4), position: (1, 0, 0))";
    let top = solid(&format!(
        "body: (mass: 2, inertia: Principal(3, 3, 1), pivot: (0, 0, -1)), {start}, loads: [Gravity(acceleration: (0, 0, -10))], dt: 0.002, duration: 3"
    ));
    for end in [top.true_state(3.0).unwrap(), outcome(&top, "split6").last] {
        assert!((end.position - Vector3::new(1.2f64.cos(), 1.2f64.sin(), 0.0)).norm() < 1e-9);
        assert_near(end.velocity.norm(), 0.4, 1e-8);
    }
}

#[test]
fn the_spring_stability_bound_holds_and_is_warned_of_from_both_sides() {
    // k h²/I + 2 c h/I = 4 at h = 0.02 for each of these.
    let springs = [
        ("inertia: Moment(2)", "angle: Rad(1e-6)", "TorsionSpring(stiffness: 20000)"),
        ("inertia: Moment(2)", "angle: Rad(1e-6)", "TorsionSpring(stiffness: 10000, damping: 100)"),
        (
            "inertia: Moment(2)",
            "angle: Rad(1e-6)",
            "Upright(stiffness: 5000, damping: 100), TorsionSpring(stiffness: 5000)",
        ),
        (
            "mass: 2, inertia: Moment(1)",
            "position: (1e-6, 0)",
            "Spring(anchor: (0, 0), stiffness: 10000, damping: 100)",
        ),
    ];
    for (body, start, loads) in springs {
        for (dt, is_stable) in [(0.0198, true), (0.0202, false)] {
            let scenario = planar(&format!(
                "body: ({body}), start: ({start}), loads: [{loads}], dt: {dt}, duration: 20"
            ));
            let mut simulation = scenario.simulation(&CATALOGUE.method("planar").unwrap()).unwrap();
            (0..1000).for_each(|_| simulation.step(dt).unwrap());
            assert_eq!(simulation.state().energy < 1e-4, is_stable, "{loads} at {dt}");
            let warnings = scenario.warnings().concat();
            assert_eq!(warnings.is_empty(), is_stable, "{loads} at {dt}");
            assert!(
                is_stable || warnings.contains("is 0.0199 s") || warnings.contains("is 0.02 s"),
                "{warnings}"
            );
        }
    }
}

#[test]
fn a_stiff_ground_and_a_load_that_never_acts_are_warned_of() {
    assert_has(
        &built_in("dropped-box").with_dt(1.0 / 30.0).unwrap().warnings().concat(),
        &["largest stable step"],
    );
    assert_has(
        &solid(&format!("{BOX}, loads: [Gravity(from: 2)], dt: 0.1, duration: 1")).warnings().concat(),
        &["never acts"],
    );
}

#[test]
fn potential_energy_balances_kinetic() {
    let start = "start: (orientation: Euler(pitch: Deg(25), roll: Deg(15)), position: (0, 0, 0.6))";
    let loads = [
        "Ground(stiffness: 3000)",
        "Spring(at: Body(0.5, 0, 0), anchor: (0, 0, 2), stiffness: 9, rest_length: 1)",
        "TorsionSpring(stiffness: 2)",
        "Upright(stiffness: 2)",
    ];
    for load in loads {
        let reference =
            run(&solid(&format!("{BOX}, {start}, loads: [Gravity(), {load}], dt: 0.01, duration: 1")))
                .reference;
        reference.states().for_each(|state| assert_near(state.energy, reference.last.energy, 1e-9));
    }
}

#[test]
fn chaos_is_reported_with_the_time_from_which_it_swamps_the_reference() {
    let start = "start: (orientation: Euler(pitch: Deg(25), roll: Deg(15)), position: (0, 0, 1.5))";
    let comparison = run(&solid(&format!(
        "{BOX}, {start}, loads: [Gravity(), Ground(stiffness: 5000)], dt: 0.001, duration: 20"
    )));
    assert!(comparison.reference.trusted_until.is_some_and(|t| (2.0..20.0).contains(&t)));
    assert_has(&comparison.warnings.concat(), &["means nothing"]);
    assert_has(&comparison.to_string(), &["trusted until"]);
    assert_has(&comparison.figures()[0].svg(), &["too sensitive to compare"]);
}

#[test]
fn a_reference_that_cannot_finish_says_why() {
    for load in [
        "TorsionSpring(stiffness: 1e18, target: Euler(yaw: Deg(9)))",
        "Spring(anchor: (1, 0, 0), stiffness: 1e55)",
        "Gravity(), Ground(stiffness: 1e3, damping: 1e14)",
    ] {
        let scenario =
            solid(&format!("{BOX}, start: (position: (0, 0, 0.2)), loads: [{load}], rate: 60, duration: 10"));
        let error = compare(&scenario, &Settings::default()).unwrap_err();
        assert_eq!((error.kind(), error.line()), (ErrorKind::Reference, Some(1)));
        assert_has(error.remedy(), &["stiff"]);
    }
}

#[test]
fn an_instant_impulse_follows_the_sample_at_its_time_however_that_rounds() {
    for step in 1..10 {
        let blow = format!("Impulse(impulse: World(0, 1), time: 0.{step}, over: 0)");
        let comparison =
            run(&planar(&format!("body: (inertia: Moment(1)), loads: [{blow}], dt: 0.1, duration: 1")));
        assert_eq!(comparison.methods[0].states().position(|state| state.velocity.y > 0.0), Some(step + 1));
        assert_eq!(comparison.reference.states().position(|state| state.velocity.y > 0.0), Some(step + 1));
    }
}

#[test]
fn a_small_body_on_a_taut_spring_is_warned_of_for_its_swing() {
    let hung = "body: (inertia: Sphere(radius: 0.02)), start: (position: (0, 0, -1.001), orientation: Euler(roll: Deg(1))), \
                loads: [Gravity(), Spring(at: Body(0, 0, 0.02), anchor: (0, 0, 0), stiffness: 10)], duration: 5";
    for (rate, is_stable) in [(15, false), (20, true)] {
        let scenario = solid(&format!("{hung}, rate: {rate}"));
        assert_eq!(
            (outcome(&scenario, "exp-map").lost_track_at.is_none(), scenario.warnings().is_empty()),
            (is_stable, is_stable)
        );
    }
}

#[test]
fn twisting_a_rod_about_its_locked_axis_is_warned_of() {
    let warnings = |load| {
        run(&solid(&format!("body: (inertia: Rod(length: 1)), start: (angular_velocity: Body(0, 0, 1)), loads: [{load}], rate: 60, duration: 3"))).warnings
    };
    assert_has(&warnings("Torque(torque: Body(1, 0, 0), until: 1)").concat(), &["locked axis"]);
    assert_eq!(warnings("Force(force: World(0, 1, 2), at: Body(0.5, 0, 0))"), [""; 0]);
}
