//! Trajectories recorded from real engines.

use polhode::nalgebra::{Quaternion, UnitQuaternion, Vector3};
use polhode::{Body, Framed, Scenario, Simulation, Start};
use serde_json::Value;

use crate::common::*;

pub const RECORDED: [(&str, &str); 8] = [
    ("mujoco_euler", "mujoco-euler"),
    ("mujoco_implicit", "mujoco-implicit"),
    ("mujoco_rk4", "mujoco-rk4"),
    ("pybullet_rigidbody", "bullet"),
    ("pybullet_multibody", "bullet-multibody"),
    ("rapier_gyro", "rapier"),
    ("rapier_nogyro", "rapier+gyro=off"),
    ("drake_discrete", "drake"),
];

pub const CASES: [(&str, &str); 2] = [("A", "free-a"), ("B", "free-b")];

pub struct Recording {
    pub file: String,
    pub method: String,
    pub scenario: Scenario,
    pub tolerance: f64,
    /// The orientation and Ω of each row that is to be compared.
    rows: Vec<(UnitQuaternion<f64>, Vector3<f64>)>,
}

pub fn recordings() -> Vec<Recording> {
    let read = |file: &str| std::fs::read_to_string(in_repo(&format!("tests/data/engines/{file}"))).unwrap();
    let mut expected: serde_json::Map<String, Value> = serde_json::from_str(&read("expected.json")).unwrap();
    for case in ["A", "B"] {
        let mut entry = expected[&format!("rapier_gyro-{case}.csv")].clone();
        entry["method"] = "rapier+gyro=off".into();
        expected.insert(format!("rapier_nogyro-{case}.csv"), entry);
    }
    let row = |line: &str| {
        let row: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        let orientation = UnitQuaternion::new_normalize(Quaternion::new(row[1], row[2], row[3], row[4]));
        (orientation, Vector3::from_row_slice(&row[5..]))
    };
    let recording = |(file, entry): (String, Value)| Recording {
        method: entry["method"].as_str().unwrap().to_owned(),
        scenario: Scenario::from_ron(&file, &read(entry["scenario"].as_str().unwrap()), &CATALOGUE).unwrap(),
        tolerance: entry["tolerance"].as_f64().unwrap(),
        rows: read(&file).lines().skip(1).take(entry["rows"].as_u64().unwrap() as usize).map(row).collect(),
        file,
    };
    expected.into_iter().map(recording).collect()
}

#[test]
fn each_preset_reproduces_its_engine_on_every_row() {
    let (mut files, mut rows) = (0, 0);
    for it in recordings() {
        let outcome = outcome(&it.scenario, &it.method);
        assert_eq!(outcome.method, it.method);
        // The first release held its own recordings to this.
        let is_first = RECORDED
            .iter()
            .any(|(file, _)| CASES.iter().any(|(case, _)| it.file == format!("{file}-{case}.csv")));
        let tolerance = if is_first { 1e-10 } else { it.tolerance };
        // The engines wrote every tenth step.
        for ((orientation, omega), state) in it.rows.iter().zip(outcome.states().step_by(10)) {
            let gap = angle(orientation, &state.orientation);
            assert!(gap <= tolerance, "{} is {gap:e} rad off at {} s", it.file, state.t);
            let gap = (omega - state.angular_velocity_body).norm();
            assert!(
                gap <= 4.0 * tolerance * omega.norm(),
                "{} is {gap:e} rad/s off at {} s",
                it.file,
                state.t
            );
            rows += 1;
        }
        files += 1;
    }
    assert_eq!((files, rows), (93, 5286));
}

#[test]
fn ten_steps_from_any_row_of_an_f32_engine_reach_the_next() {
    let mut restarts = 0;
    for it in recordings().iter().filter(|it| it.tolerance > 1e-9) {
        let method = CATALOGUE.method(&it.method).unwrap();
        for pair in it.rows.windows(2) {
            let start = Start::default().orientation(pair[0].0).angular_velocity(Framed::Body(pair[0].1));
            let body = Body::principal(1.0, Vector3::new(0.6, 0.8, 1.0)).unwrap();
            let mut simulation = Simulation::new(body, start, &method).unwrap();
            for _ in 0..10 {
                if it.file.ends_with("C.csv") {
                    simulation.apply_torque(Framed::World(Vector3::new(0.3, -0.2, 0.5)));
                }
                simulation.step(1.0 / 60.0).unwrap();
            }
            let gap = angle(&simulation.state().orientation, &pair[1].0);
            assert!(gap < 1e-4, "{}: {gap:e}", it.file);
            restarts += 1;
        }
    }
    assert!(restarts > 2000, "{restarts}");
}

#[test]
fn the_engines_page_is_what_the_catalogue_says_and_claims_only_what_was_recorded() {
    let page = std::fs::read_to_string(in_repo("docs/engines.md")).unwrap().replace("\r\n", "\n");
    let made = Sandbox::new().ok("list engines --markdown").out;
    assert_eq!(page, made, "run `polhode list engines --markdown > docs/engines.md`");
    let mut claimed = Vec::new();
    for row in page.split("## What was verified").nth(1).unwrap().lines().filter(|it| it.starts_with("| `")) {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        claimed.push(cells[1].to_owned());
        claimed
            .extend(cells[4].split(" and ").filter(|it| *it != "-").map(|it| format!("{}+{it}", cells[1])));
    }
    let mut recorded: Vec<_> = recordings().into_iter().map(|it| it.method).collect();
    recorded.sort();
    recorded.dedup();
    claimed.sort();
    assert_eq!(claimed, recorded);
}

#[test]
fn below_the_limits_and_without_torque_a_preset_takes_the_steps_that_it_stands_for() {
    let list = Sandbox::new().json("list");
    for preset in list["presets"].as_array().unwrap() {
        let [name, general] = ["name", "stands_for"].map(|key| preset[key].as_str().unwrap());
        let [a, b] = [name, general].map(|name| outcome(&case("free-tensor"), name));
        assert!(angle(&a.last.orientation, &b.last.orientation) < 1e-11, "{name} and {general}");
        assert_near(a.constraint_drift.max.unwrap(), b.constraint_drift.max.unwrap(), 1e-14);
    }
}

#[test]
fn a_wheel_stops_speeding_up_at_each_engines_limit() {
    let quarter = std::f64::consts::FRAC_PI_4;
    let limits = [60.0 * quarter, 100.0, 100.0, 120.0 * quarter, 120.0 * quarter, 40.0 * 2.9];
    let comparison = run(&built_in("engines-limits"));
    assert_eq!(comparison.methods.len(), limits.len());
    for (outcome, limit) in comparison.methods.iter().zip(limits) {
        assert_near(outcome.last.angular_velocity_body.z, limit, 1e-10);
    }
    // 40 t passes 15π at 1.178 s, in the step that ends at 142/120 s.
    let said = comparison.to_string();
    assert_has(
        &said,
        &[
            "jolt+damping=0 first clamped the angular velocity at 1.18 s, to 47.1 rad/s. The option `max-spin=W`",
        ],
    );
    assert_has(
        &said,
        &["box3d first clamped", "a component of the angular velocity", "rotates the body too little"],
    );
    assert!(!said.contains("avian first"));
    let lifted: Vec<_> = said.split('`').filter(|name| name.ends_with("max-spin=off")).collect();
    assert_eq!(lifted.len(), 4);
    let finer = with(built_in("engines-limits").with_dt(1.0 / 240.0).unwrap(), &["box3d", "bullet"]);
    for remedied in [run(&with(built_in("engines-limits"), &lifted)), run(&finer)] {
        remedied.methods.iter().for_each(|it| assert_near(it.last.angular_velocity_body.z, 116.0, 1e-10));
        assert!(!remedied.to_string().contains("clamped"));
    }
}

#[test]
fn damping_and_a_missing_gyroscopic_term_are_named_only_where_they_cause_the_error() {
    let said = |scenario: Scenario, method| run(&with(scenario, &[method])).remarks().join("\n");
    let spinning = |inertia, spin| {
        solid(&format!(
            "body: (inertia: Principal{inertia}), start: (angular_velocity: Body{spin}), rate: 60, duration: 2"
        ))
    };
    let tumbling = || spinning("(1, 2, 3)", "(1, 1, 1)");
    assert_has(
        &said(tumbling(), "jolt"),
        &["by default (damping=0.05) and leaves out", "`jolt+gyro=on+damping=0`"],
    );
    assert_has(
        &said(tumbling(), "godot+f32"),
        &["has no gyroscopic term", "`godot+damping=0+f32`", "nor an option"],
    );
    assert_has(
        &said(tumbling(), "rapier+gyro=off"),
        &["leaves out the gyroscopic term", "That of `rapier` is"],
    );
    for scenario in [spinning("(1, 1, 1)", "(1, 1, 1)"), spinning("(1, 2, 3)", "(0, 0, 2)")] {
        let damped = said(scenario.clone(), "physx");
        assert!(damped.contains("`physx+damping=0`") && !damped.contains("gyroscopic"), "{damped}");
        assert!(!said(scenario, "godot+damping=0").contains("gyroscopic"));
    }
    assert_has(&said(spinning("(1, 1, 2)", "(1, 0, 40)"), "jolt"), &["damps the angular velocity"]);
    assert!(!said(tumbling(), "bullet+damping=1e-6").contains("damps"));
    assert_eq!(said(spinning("(1, 2, 3)", "(0, 0, 0)"), "jolt"), "");

    // The figure that is given for the remedy is that of following it.
    let brief = || tumbling().with_duration(0.5).unwrap();
    let followed = outcome(&brief(), "jolt+gyro=on+damping=0").orientation_error.max.unwrap();
    let text = said(brief(), "jolt");
    let promised: f64 =
        text.split("damping=0` is ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert_near(promised, followed, 0.05 * followed);
}

#[test]
fn options_have_one_spelling_and_those_that_an_engine_lacks_are_refused() {
    let spellings = [
        ("Jolt+f32+MAX_SPIN=7.0+damping=0+gyro=ON", "jolt+gyro=on+damping=0+max-spin=7+f32"),
        ("rapier+substeps=4+gyro=on+damping=-0", "rapier"),
        ("pybullet+damping=0.04+max-spin=100", "pybullet"),
        ("avian+substeps=1+damping=1e-9", "avian+damping=1e-9+substeps=1"),
    ];
    for (written, canonical) in spellings {
        assert_eq!(CATALOGUE.method(written).unwrap().name(), canonical);
        assert_eq!(CATALOGUE.method(canonical).unwrap().name(), canonical);
    }
    let reasons = [
        ("godot+gyro=on", "no gyroscopic term"),
        ("avian+gyro=off", "always has"),
        ("mujoco-euler+damping=0.1", "`Damping` load"),
        ("cannon+max-spin=5", "no limit"),
        ("bullet+max-spin=5", "never the angular velocity"),
        ("box3d+max-spin=5", "π/4 rad per step"),
        ("rapier+max-spin=5", "`rapier+max-spin=off`"),
        ("jolt+substeps=2", "no substeps"),
        ("rapier+no-repair", "`quaternion+gyro-rescaled+substeps=4`"),
        ("rapier+substeps=10001", "10,000"),
        ("jolt+gyro=yes", "`on` or `off`"),
        ("jolt+damping=nan", "from 0"),
        ("cannon+damping=2", "from 0 to 1:"),
        ("jolt+max-spin=0", "above 0"),
        ("jolt+damping=0+damping=1", "same choice"),
        ("quaternion+damping=0.1", "setting of an engine"),
        ("jolt+gryo=on", "did you mean `gyro=on|off`"),
        ("unity", "no preset"),
        ("engines+f32", "group of methods"),
    ];
    for (name, reason) in reasons {
        assert_has(&CATALOGUE.method(name).unwrap_err().to_string(), &[reason]);
    }
}

#[test]
fn engines_stands_for_one_preset_of_each_that_suits_the_body() {
    let sandbox = Sandbox::new();
    let methods = |command: &str| sandbox.json(command)["scenarios"][0]["methods"].as_array().unwrap().len();
    assert_eq!(methods("run tumble --method engines --method jolt --method split2 --no-plots"), 15);
    let rod = "run tumble --set body.inertia=Principal(0,1,1) --set start.angular_velocity.0=0 --method engines --no-plots";
    assert_has(&sandbox.ok(rod).err, &["jolt, physx", "are left out", "one locked axis"]);
    let varied = sandbox.ok("vary engines-limits --over loads.0.torque=[1,20] --no-plots").out;
    assert!(
        varied.contains("rapier reached its limit on the angular speed at 1 of the 2")
            && !varied.contains("gyroscopic"),
        "{varied}"
    );
    assert_eq!(methods("run planar-push-disc --method Engines --no-plots"), 14);
    assert_has(
        &sandbox.ok("map tumble --method jolt --directions 9 --no-plots").out,
        &["`jolt+gyro=on+damping=0` does not"],
    );
}
