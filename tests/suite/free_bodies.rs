//! Known facts about free bodies, from formulas.

use polhode::Status;
use polhode::nalgebra::Vector3;

use crate::common::*;

const THETA: f64 = 0.1;

fn steady(axis: &str) -> polhode::Scenario {
    solid(&format!(
        "body: (inertia: Principal(1, 1, 1)), start: (angular_velocity: Body{axis}), dt: 0.1, duration: 0.1"
    ))
}

#[test]
fn an_unrepaired_step_grows_by_the_known_factor() {
    let drift = |method| outcome(&steady("(0, 0.6, 0.8)"), method).constraint_drift.last.unwrap();
    assert_near((1.0 + drift("quaternion+no-repair")).powi(2), 1.0 + THETA * THETA / 4.0, 1e-15);
    // det R = 1 + θ² comes from two axes whose squared lengths each gain θ².
    assert_near(drift("skew-matrix+no-repair"), 2f64.sqrt() * THETA * THETA, 1e-15);
}

#[test]
fn a_steady_spin_lags_by_the_known_angles() {
    let lag = |method| outcome(&steady("(0, 0.6, 0.8)"), method).orientation_error.last.unwrap();
    assert_near(lag("quaternion"), THETA - 2.0 * (THETA / 2.0).atan(), 1e-15);
    assert_near(lag("skew-matrix+polar"), THETA - THETA.atan(), 1e-15);
    assert_near(lag("exp-map"), 0.0, 1e-15);
}

#[test]
fn gram_schmidt_about_an_oblique_axis_errs_by_the_square_of_the_step() {
    let error = |dt| {
        let scenario = steady("(0.48, 0.6, 0.64)").with_dt(dt).unwrap().with_duration(dt).unwrap();
        outcome(&scenario, "skew-matrix").orientation_error.last.unwrap()
    };
    assert_near(error(0.002) / error(0.001), 4.0, 0.05);
}

#[test]
fn a_quaternion_step_gains_the_known_energy_until_the_most_that_its_momentum_allows() {
    let (inertia, omega, h) = (Vector3::new(0.6, 0.8, 1.0), Vector3::new(1.8, 0.4, -0.9), 1e-4);
    let momentum = inertia.component_mul(&omega);
    let twist = omega.cross(&momentum);
    let gain = outcome(&case("free-b").with_duration(h).unwrap(), "quaternion").last.energy
        - 0.5 * omega.dot(&momentum);
    assert_near(gain / (0.5 * h * h * twist.dot(&twist.component_div(&inertia))), 1.0, 1e-3);
    let end = outcome(&case("free-b").with_duration(20_000.0).unwrap(), "quaternion").last.energy;
    assert_near(end, momentum.norm_squared() / (2.0 * 0.6), 1e-9);
}

#[test]
fn gram_schmidt_depends_on_the_axis_labels_and_the_quaternion_does_not() {
    let first = case("free-b").with_duration(100.0).unwrap();
    let second = solid(
        "body: (inertia: Principal(1, 0.8, 0.6)), start: (angular_velocity: Body(-0.9, -0.4, 1.8)), rate: 60, duration: 100",
    );
    let energy = |scenario, method| outcome(scenario, method).energy_error.last.unwrap();
    assert_near(energy(&first, "skew-matrix"), -0.227, 5e-4);
    assert_near(energy(&second, "skew-matrix"), 0.202, 5e-4);
    assert_near(energy(&first, "quaternion"), 0.1595, 5e-5);
    assert_near(energy(&second, "quaternion"), 0.1595, 5e-5);
}

#[test]
fn a_near_miss_of_the_pole_shows_gimbal_lock_and_a_dead_on_pass_does_not() {
    let near = built_in("gimbal-lock").with_duration(3.0).unwrap();
    assert_near(outcome(&near, "euler-angles").orientation_error.last.unwrap(), 3.6e-2, 5e-4);
    assert_near(outcome(&near, "quaternion").orientation_error.last.unwrap(), 6.9e-5, 5e-7);
    assert_has(&run(&near).remarks().concat(), &["euler-angles passed within", "gimbal lock at 1.5"]);
    let dead_on = steady("(0, 1, 0)").with_duration(3.0).unwrap();
    assert!(outcome(&dead_on, "euler-angles").orientation_error.max.unwrap() < 1e-14);
}

#[test]
fn the_moment_of_divergence_does_not_depend_on_the_samples() {
    let scenario = with(built_in("no-repair"), &["skew-matrix+no-repair", "quaternion"]);
    let mut settings = polhode::Settings::default();
    settings.samples = 2;
    let (sparse, dense) = (polhode::compare(&scenario, &settings).unwrap().methods, run(&scenario).methods);
    assert_eq!((sparse[0].status, sparse[1].status), (Status::Diverged, Status::Ok));
    assert_eq!(sparse[0].stopped_at, dense[0].stopped_at);
    assert_eq!(sparse[1].constraint_drift, dense[1].constraint_drift);
    assert_eq!(dense[0].orientation_error.last, None);
}

#[test]
fn single_precision_is_real_arithmetic() {
    let scenario = case("free-b");
    let gap = angle(
        &outcome(&scenario, "quaternion").last.orientation,
        &outcome(&scenario, "quaternion+f32").last.orientation,
    );
    assert!((2e-7..1e-4).contains(&gap), "{gap}");
}

#[test]
fn substeps_are_smaller_steps_and_repairs_can_be_put_off() {
    let scenario = case("free-b");
    let fine = outcome(&scenario.clone().with_dt(1.0 / 240.0).unwrap(), "skew-matrix");
    assert!(
        angle(&outcome(&scenario, "skew-matrix+substeps=4").last.orientation, &fine.last.orientation) < 1e-12
    );
    let drift = |method| outcome(&scenario, method).constraint_drift.max.unwrap();
    assert_near(drift("quaternion+repair-every=10") / drift("quaternion"), 10.0, 0.1);
}

#[test]
fn every_shape_has_its_textbook_inertia() {
    let shapes = [
        ("Box(size: (1, 2, 3))", [13.0, 10.0, 5.0]),
        ("Sphere(radius: 1)", [4.8; 3]),
        ("Cylinder(radius: 1, height: 2)", [7.0, 7.0, 6.0]),
        ("Disc(radius: 1)", [3.0, 3.0, 6.0]),
        ("Ring(radius: 1)", [6.0, 6.0, 12.0]),
        ("Rod(length: 2)", [0.0, 4.0, 4.0]),
        (
            "Compound([(mass: 9, inertia: Sphere(radius: 0)), (mass: 3, inertia: Sphere(radius: 0), at: (4, 0, 0))])",
            [0.0, 36.0, 36.0],
        ),
    ];
    for (shape, moments) in shapes {
        let spin = Vector3::from(moments).map(|moment: f64| moment.min(1.0));
        let fields = format!(
            "body: (mass: 12, inertia: {shape}), start: (angular_velocity: Body({}, 1, 1)), dt: 1, duration: 1",
            spin.x
        );
        let found = solid(&fields).true_state(0.0).unwrap().angular_momentum_world;
        assert!((found - Vector3::from(moments)).norm() < 1e-13, "{shape}: {found}");
    }
}

#[test]
fn products_are_a_tensors_entries_negated() {
    let end = |inertia| {
        solid(&format!(
            "body: (inertia: {inertia}), start: (angular_velocity: Body(1, 2, 3)), dt: 1, duration: 1"
        ))
        .true_state(1.0)
        .unwrap()
    };
    assert_eq!(
        end("Tensor(xx: 2, yy: 3, zz: 4, xy: 0.3, xz: -0.2, yz: 0.1)"),
        end("Products(xx: 2, yy: 3, zz: 4, xy: -0.3, xz: 0.2, yz: -0.1)")
    );
}

#[test]
fn a_needle_still_spins_and_a_turned_disc_is_still_valid() {
    let needle = solid(
        "body: (inertia: Principal(5e-10, 1, 1)), start: (angular_velocity: Body(2, 0, 0)), dt: 0.1, duration: 1",
    );
    assert_near(outcome(&needle, "exp-map").last.orientation.angle(), 2.0, 1e-12);
    let turned = "Compound([(inertia: Disc(radius: 1), orientation: Euler(yaw: Deg(31), pitch: Deg(47), roll: Deg(12)))])";
    assert!(solid(&format!("body: (inertia: {turned}), dt: 1, duration: 1")).warnings().is_empty());
}

#[test]
fn impossible_moments_get_a_warning_that_suspects_the_products() {
    let warnings =
        |inertia| solid(&format!("body: (inertia: {inertia}), dt: 1, duration: 1")).warnings().concat();
    assert_has(&warnings("Principal(1, 1, 3)"), &["test:1:", "triangle inequality"]);
    assert_has(
        &warnings("Tensor(xx: 2, yy: 2, zz: 2, xy: 0.7, xz: 0.7, yz: 0.7)"),
        &["triangle inequality", "negating the products"],
    );
}
