//! Other units, other orders of angles and other engines' axes.

use std::f64::consts::PI;

use polhode::nalgebra::{Quaternion, UnitQuaternion, Vector3};
use polhode::{Scenario, State};

use crate::common::*;

#[test]
fn every_rate_takes_degrees_and_revolutions() {
    for template in [
        "Scenario(body: (inertia: Principal(1, 2, 3)), start: (angular_velocity: World(1, RATE, 0)),",
        "Scenario(body: (inertia: Principal(1, 2, 3)), loads: [TorsionSpring(stiffness: 1, target_rate: (0, RATE, 0))],",
        "Scenario(body: (inertia: Principal(1, 2, 3)), loads: [GravityGradient(orbit_rate: RATE)],",
        "Planar(body: (inertia: Moment(1)), start: (spin: RATE),",
        "Planar(body: (inertia: Moment(1)), loads: [TorsionSpring(stiffness: 1, target_rate: RATE)],",
    ] {
        let end = |rate: &str| {
            let text = template.replace("RATE", rate) + "rate: 60, duration: 1)";
            Scenario::from_ron("rates", &text, &CATALOGUE).unwrap().true_state(1.0).unwrap().orientation
        };
        for rate in ["Deg(90)", "Rpm(15)"] {
            assert_near(angle(&end(rate), &end(&(PI / 2.0).to_string())), 0.0, 1e-13);
        }
    }
}

#[test]
fn turns_take_exactly_the_twelve_orders() {
    let letters = [('x', Vector3::x_axis()), ('y', Vector3::y_axis()), ('z', Vector3::z_axis())];
    let read = |order: &str| {
        let turns = format!("Turns(axes: {order:?}, angles: (Deg(30), Rad(-0.7), Deg(250)))");
        Scenario::from_ron(
            "turns",
            &PLAIN.replace("start: (", &format!("start: (orientation: {turns}, ")),
            &CATALOGUE,
        )
    };
    for index in 0..27 {
        let [(a, first), (b, second), (c, third)] =
            [index / 9, index / 3 % 3, index % 3].map(|it| letters[it]);
        let scenario = read(&format!("{a}{b}{c}"));
        assert_eq!(scenario.is_ok(), a != b && b != c, "{a}{b}{c}");
        if let Ok(scenario) = scenario {
            let turn = UnitQuaternion::from_axis_angle;
            let product =
                turn(&first, 30f64.to_radians()) * turn(&second, -0.7) * turn(&third, 250f64.to_radians());
            assert_near(angle(&scenario.true_state(0.0).unwrap().orientation, &product), 0.0, 1e-14);
        }
    }
    for order in ["", "zx", "zxzx", "ZXZ", "313", "zéz"] {
        assert_has(read(order).unwrap_err().message(), &["twelve"]);
    }
}

#[test]
fn turns_can_wind_a_spring_too_far() {
    let warnings = |last| {
        let target = format!("Turns(axes: \"zxz\", angles: (Deg(150), Deg(0), Deg({last})))");
        let loads = format!("loads: [TorsionSpring(stiffness: 1, target: {target})]");
        solid(&format!("body: (inertia: Principal(1, 2, 3)), {loads}, rate: 60, duration: 1")).warnings()
    };
    assert_has(&warnings(120).concat(), &["starts -270° from its target"]);
    assert_eq!(warnings(-120), [""; 0]);
}

/// Applies a cell of the page's table, such as `(x, −z, y)`, to the `values` that have these `names`.
fn relabel(cell: &str, names: &str, values: &[f64]) -> Vec<f64> {
    let value = |name| values[names.split(' ').position(|it| it == name).unwrap()];
    let signed = |term| str::strip_prefix(term, '−').map_or_else(|| value(term), |name| -value(name));
    cell.trim_matches([' ', '(', ')']).split(", ").map(signed).collect()
}

/// The end of a thrown, pushed and twisted body's motion, with its numbers relabelled by a `row` of
/// the page's table, and its lengths multiplied by `scale`.
fn thrown(row: &[&str], scale: f64) -> State {
    let vector = |cell, values: [f64; 3], scale: f64| {
        format!("{:?}", relabel(cell, "x y z", &values.map(|it| it * scale)))
    };
    let polar = |values| vector(row[0], values, scale);
    let (spin, torque) =
        (vector(row[1], [1.0, -2.0, 0.5], 1.0), vector(row[1], [3e3, 1e3, -2e3], scale * scale));
    let fields = |cell, names: &str, values: &[f64]| {
        let named = names.split(' ').zip(relabel(cell, names, values));
        named.map(|(name, value)| format!("{name}: {value}, ")).collect::<String>()
    };
    let quaternion = fields(row[2], "w x y z", &[0.8, 0.2, -0.4, 0.4]);
    let tensor =
        fields(row[3], "xx yy zz xy xz yz", &[2e4, 3e4, 4e4, 1e3, -2e3, 3e3].map(|it| it * scale * scale));
    let [position, velocity, gravity, force, at] = [
        [10.0, 20.0, 30.0],
        [50.0, -70.0, 20.0],
        [0.0, -981.0, 0.0],
        [90.0, 40.0, -60.0],
        [5.0, 15.0, -25.0],
    ]
    .map(polar);
    let scenario = solid(&format!(
        "body: (mass: 2, inertia: Tensor({tensor})), rate: 60, duration: 1,
         start: (orientation: Quaternion({quaternion}), angular_velocity: Body({spin}), position: {position}, velocity: {velocity}),
         loads: [Gravity(acceleration: {gravity}), Force(force: Body({force}), at: Body({at})), Torque(torque: World({torque}))]"
    ));
    scenario.true_state(1.0).unwrap()
}

#[test]
fn the_rules_for_another_engines_numbers_give_the_same_motion() {
    let page = std::fs::read_to_string(in_repo("docs/how-to.md")).unwrap();
    let rows: Vec<_> = page.lines().filter(|line| line.contains("-handed |")).collect();
    assert_eq!(rows.len(), 3);
    // An engine's formulas are the same in either hand and in any unit.
    let engine = thrown(&["(x, y, z)", "(x, y, z)", "(w, x, y, z)", "(xx, yy, zz, xy, xz, yz)"], 1.0);
    for line in rows {
        let row: Vec<_> = line.split('|').skip(2).collect();
        let ours = thrown(&row, 0.01);
        let vector =
            |cell, vector: Vector3<f64>| Vector3::from_vec(relabel(cell, "x y z", vector.as_slice()));
        let q = relabel(row[2], "x y z w", engine.orientation.coords.as_slice());
        let gap =
            angle(&ours.orientation, &UnitQuaternion::new_normalize(Quaternion::new(q[0], q[1], q[2], q[3])))
                + (ours.position - vector(row[0], engine.position) / 100.0).norm()
                + (ours.angular_momentum_world - vector(row[1], engine.angular_momentum_world) / 1e4).norm();
        assert_near(gap, 0.0, 1e-11);
        let up = if line.starts_with("| y up") { Vector3::y() } else { Vector3::z() };
        assert_eq!(vector(row[0], up), Vector3::z());
    }
}
