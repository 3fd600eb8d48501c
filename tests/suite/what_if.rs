//! Changing a scenario from the command line: `--set`, standard input, `vary` and runs that share figures.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::*;

const SPRING: &str = "Scenario(
    body: (mass: 2, inertia: Box(size: (0.4, 0.3, 0.2))),
    start: (position: (0.1, 0, 0), angular_velocity: Body(0.5, 2, -0.25)),
    loads: [Spring(anchor: (0, 0, 0), at: Body(0.1, 0, 0), stiffness: 30)],
    rate: 60,
    duration: 1,
)";

fn methods_of(sandbox: &Sandbox, text: &str) -> Value {
    sandbox.write("edited.ron", text).json("run edited.ron --no-plots")["scenarios"][0]["methods"].take()
}

#[test]
fn set_gives_what_the_edited_file_gives_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", SPRING);
    for (path, value, from, to) in [
        ("start.angular_velocity.1", "8", "0.5, 2,", "0.5, 8,"),
        ("body.inertia.size.2", "0.5", "0.3, 0.2", "0.3, 0.5"),
        ("loads.0.stiffness", "40", "stiffness: 30", "stiffness: 40"),
        ("body.inertia", "Ring(radius:1)", "Box(size: (0.4, 0.3, 0.2))", "Ring(radius: 1)"),
        ("dt", "0.01", "rate: 60", "dt: 0.01"),
    ] {
        let json = sandbox.json(&format!("run a.ron --set {path}={value} --figure drift --format svg"));
        assert_eq!(
            json["scenarios"][0]["methods"],
            methods_of(&sandbox, &SPRING.replace(from, to)),
            "{path}"
        );
        assert_eq!(json["changes"], json!([{ "path": path, "value": value }]));
        assert_has(&sandbox.text("plots/a/drift.svg"), &[&format!("With {path} = {value}.")]);
    }
    sandbox.refuses("run a.ron --set body.mas=1", &["did you mean `mass`", "--set"]);
    sandbox.refuses("check a.ron --set body.mass=-1", &["negative", "body.mass=-1"]);
    sandbox.refuses("run a.ron --set rate=30Hz", &["letters after it"]);
    sandbox
        .write("b.ron", SPRING.replace("duration: 1", "duration: 1 s"))
        .refuses("run b.ron", &["letters after it", "b.ron:6"]);
    sandbox.refuses("run a.ron tumble --set loads.0.stiffness=3", &["tumble: "]);
    sandbox.refuses("run a.ron --set rate=30 --rate 60", &["would replace this value"]);
}

#[test]
fn a_scenario_can_come_from_standard_input() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("run - --json --no-plots");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(SPRING.as_bytes()).unwrap();
    let json: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(json["scenarios"][0]["methods"], methods_of(&sandbox, SPRING));
    sandbox.refuses("grade - -", &["cannot both be standard input"]);
}

#[test]
fn each_point_of_vary_is_the_edited_file_and_a_refused_one_stops_no_other() {
    let sandbox = Sandbox::new();
    let arguments = "vary a.ron --over body.mass=-1..2 --points 4 --over rate=[30,50] --csv";
    let json = sandbox.write("a.ron", SPRING).json(arguments);
    assert_eq!(json["over"], json!(["body.mass", "rate"]));
    let points = json["points"].as_array().unwrap();
    assert_eq!(
        points.iter().map(|it| it["error"].is_string()).collect::<Vec<_>>(),
        [[true; 4], [false; 4]].concat()
    );
    for point in &points[4..] {
        let [mass, rate] = [0, 1].map(|index| &point["values"][index]);
        let edited =
            SPRING.replace("mass: 2", &format!("mass: {mass}")).replace("rate: 60", &format!("rate: {rate}"));
        assert_eq!(point["methods"], methods_of(&sandbox, &edited));
    }
    assert_has(
        json["warnings"][0].as_str().unwrap(),
        &["refused at 4 of 8 points", "body.mass = -1", "negative"],
    );
    let table = sandbox.text("plots/a/vary.csv");
    assert_eq!(table.lines().count(), 1 + 4 + 4 * 3);
    assert!(table.lines().all(|line| line.matches(',').count() == 15), "{table}");
}

#[test]
fn vary_refuses_what_it_cannot_do_before_it_starts() {
    let sandbox = Sandbox::new();
    // Ten runs of five methods and 600 steps each.
    sandbox.ok("vary tumble --over body.mass=1..2 --points 10 --max-steps 30000 --no-plots");
    for (arguments, words) in [
        ("body.mass=1..2 --points 10 --max-steps 29999", "--max-steps"),
        ("body.mas=1..2", "did you mean `mass`"),
        ("body.mass=-2..-1", "negative"),
        ("body.mass=-1..1 --method quaternoin", "unknown method"),
        ("body.mass=3", "neither a range nor a list"),
        ("body.mass=0..1 --log-scale", "above zero"),
        ("body.mass=1..2 --over duration=1..2 --points 1000", "past the limit"),
        ("rate=30..60 --over dt=0.1..0.2", "would replace"),
        ("duration=1..2 --duration 3", "would replace"),
        ("body.mass=1..2 --figure drift", "no figure `drift`"),
    ] {
        sandbox.refuses(&format!("vary tumble --over {arguments}"), &[words]);
    }
}

#[test]
fn a_spring_blows_up_where_theory_says_that_it_does() {
    let arguments = "vary spring-stability --over dt=0.02..0.3 --over loads.0.stiffness=50..5000 --log-scale";
    let (points, least) = size((5, 9), (9, 30));
    let json = Sandbox::new().json(&format!(
        "{arguments} --points {points} --method quaternion --method quaternion+rk4 --no-plots"
    ));
    let mut sides = [0, 0];
    for point in json["points"].as_array().unwrap() {
        let [step, stiffness] = [0, 1].map(|index| point["values"][index].as_f64().unwrap());
        for (method, bound) in [(0, 2.0), (1, 8f64.sqrt())] {
            let (ratio, outcome) = (step * stiffness.sqrt() / bound, &point["methods"][method]);
            if (ratio - 1.0).abs() > 0.05 {
                assert_eq!(outcome["blew_up_at"].is_number(), ratio > 1.0, "{point}");
                sides[usize::from(ratio > 1.0)] += 1;
            }
        }
    }
    assert!(sides[0] > least && sides[1] > least, "{sides:?}");
}

#[test]
fn several_steps_share_a_figure_whose_legend_names_them() {
    let sandbox = Sandbox::new();
    let json =
        sandbox.write("a.ron", SPRING).json("run a.ron --rate 30 --rate 60 --rate 30 --format svg --csv");
    assert_eq!(json["scenarios"].as_array().unwrap().len(), 2);
    assert_eq!(
        (&json["scenarios"][1]["dt"], &json["scenarios"][1]["methods"]),
        (&json!(1.0 / 60.0), &methods_of(&sandbox, SPRING))
    );
    assert_has(
        &sandbox.text("plots/a/drift.svg"),
        &["quaternion, step size 1/30 s", "quaternion, step size 1/60 s"],
    );
    assert_eq!(sandbox.text("plots/a/rate-30/quaternion.csv").lines().count(), 32);
    sandbox.refuses("run a.ron --rate 30 --rate 60 --max-steps 269", &["270 steps"]);
    sandbox.refuses("map tumble --rate 30 --rate 60", &["takes one `--dt` or `--rate`"]);
}

#[test]
fn an_overlays_legend_says_what_differs() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", SPRING).write("b.ron", SPRING.replace("mass: 2", "mass: 3"));
    sandbox.ok("run a.ron b.ron --overlay --method quaternion --format svg");
    assert_eq!(sandbox.list("plots"), ["overlay"]);
    assert_has(&sandbox.text("plots/overlay/drift.svg"), &["a (body.mass = 2", "b (body.mass = 3"]);
}

#[test]
fn the_csv_ends_with_euler_angles_and_momentum() {
    let sandbox = Sandbox::new();
    let start = "start: (orientation: Euler(yaw: Rad(0.3), pitch: Rad(-0.2), roll: Rad(1)), angular_velocity: World(1, 2, 3))";
    sandbox.write(
        "a.ron",
        format!("Scenario(body: (inertia: Principal(2, 2, 2)), {start}, rate: 10, duration: 1)"),
    );
    sandbox.ok("run a.ron --csv --no-plots");
    let table = sandbox.text("plots/a/quaternion.csv");
    let lines: Vec<_> = table.lines().collect();
    assert!(lines[0].ends_with(",yaw,pitch,roll,lx,ly,lz"));
    for (cell, expected) in lines[1].rsplit(',').zip([6.0, 4.0, 2.0, 1.0, -0.2, 0.3]) {
        assert_near(cell.parse().unwrap(), expected, 1e-14);
    }
}
