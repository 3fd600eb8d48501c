//! What was written for format 1 keeps working. Add to `tests/data/format-1`; never edit it.

use polhode::{Scenario, Settings, State, compare};
use serde_json::{Value, json};

use crate::common::*;

#[path = "../data/format-1/client.rs"]
mod client;
#[path = "../data/format-1/additions/client.rs"]
mod later_client;

/// Keys whose values are timings, wording, or choices that a later release may make differently.
const FREE: [&str; 14] = [
    "seconds",
    "ns_per_step",
    "body_steps_per_second",
    "message",
    "summary",
    "slip",
    "title",
    "notes",
    "note",
    "reading",
    "error_estimate",
    "reference_error",
    "points",
    "largest_step",
];

/// How far a number may move, as a share of its frozen size.
const RELATIVE: f64 = 1e-6;
/// A number may always move by this much, which is rounding noise.
const ROUNDING: f64 = 1e-12;
/// No number may move by more than this, or by more than this share of a size above 1.
const LOOSEST: f64 = 1e-7;

/// How closely a part of the output is held to its frozen value.
#[derive(Clone, Copy, Default)]
struct Leeway {
    /// Any value of the same JSON type will do.
    by_kind_only: bool,
    /// The scenario's frozen `error_estimate`.
    reference_error: f64,
    /// The length of the vector or quaternion of which the number is a component.
    length: f64,
}

impl Leeway {
    /// The leeway for what is inside the object or array `old`.
    fn inside(self, old: &Value) -> Self {
        let components = match old {
            Value::Array(items) => items.iter().collect(),
            _ => ["w", "x", "y", "z"].iter().filter_map(|key| old.get(key)).collect::<Vec<_>>(),
        };
        Self {
            // An f32 method's rounding is its result, and changes with the order of its sums.
            by_kind_only: self.by_kind_only
                || old["method"].as_str().is_some_and(|name| name.contains("f32")),
            reference_error: old["reference"]["error_estimate"].as_f64().unwrap_or(self.reference_error),
            length: components.into_iter().filter_map(Value::as_f64).fold(0.0, f64::hypot),
        }
    }

    fn tolerance(self, old: f64, path: &str) -> f64 {
        if path.ends_with("observed_order") {
            // A fitted order rests on errors near rounding.
            return 0.05;
        }
        // The reference may take other steps. Its estimate also grows with the length of the run, as the
        // methods' rounding does: reordering their sums moves an error by up to 20 times the estimate.
        let depends_on_reference = path.contains(".reference.") || path.contains("_error.");
        let floor = ROUNDING + if depends_on_reference { 100.0 * self.reference_error } else { 0.0 };
        let most = LOOSEST * old.abs().max(1.0);
        (RELATIVE * old.abs().max(self.length) + floor).min(most)
    }
}

/// Everything in `old` is still in `new`, which may have more.
fn assert_kept(old: &Value, new: &Value, path: &str, leeway: Leeway) {
    match (old, new) {
        (Value::Object(fields), _) => {
            for (key, value) in fields {
                let found = new.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                let mut leeway = leeway.inside(old);
                leeway.by_kind_only |= FREE.contains(&key.as_str());
                assert_kept(value, found, &format!("{path}.{key}"), leeway);
            }
        }
        (Value::Array(items), Value::Array(new)) => {
            for (index, item) in
                items.iter().enumerate().take(if leeway.by_kind_only { 1 } else { usize::MAX })
            {
                // A rule is listed once for each sensor.
                let is_same = |it: &Value, key| {
                    item.get(key).is_some() && it[key] == item[key] && it["sensor"] == item["sensor"]
                };
                let named =
                    ["method", "name"].into_iter().find_map(|key| new.iter().find(|it| is_same(it, key)));
                let found = named.or(new.get(index)).unwrap_or(&Value::Null);
                assert_kept(item, found, &format!("{path}[{index}]"), leeway.inside(old));
            }
        }
        _ if leeway.by_kind_only => {
            assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{path}")
        }
        (Value::Number(old), Value::Number(new)) => {
            let (old, new) = (old.as_f64().unwrap(), new.as_f64().unwrap());
            let tolerance = leeway.tolerance(old, path);
            assert!((old - new).abs() <= tolerance, "{path}: {old:e} became {new:e}, past ±{tolerance:.1e}");
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// A value in the frozen `run.json` that was wrong. The data file gives the reason for each.
struct Correction {
    scenario: &'static str,
    method: &'static str,
    /// A JSON pointer into the method's entry.
    key: &'static str,
    frozen: f64,
    corrected: f64,
}

fn corrections() -> Vec<Correction> {
    let lines = include_str!("../data/format-1-corrections.txt").lines();
    let correction = |line: &'static str| {
        let [scenario, method, key, frozen, corrected] =
            line.split(' ').collect::<Vec<_>>().try_into().unwrap();
        Correction {
            scenario,
            method,
            key,
            frozen: frozen.parse().unwrap(),
            corrected: corrected.parse().unwrap(),
        }
    };
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(correction).collect()
}

fn correct(run: &mut Value, correction: &Correction) {
    fn entry<'a>(list: &'a mut Value, key: &str, name: &str) -> &'a mut Value {
        list.as_array_mut().unwrap().iter_mut().find(|it| it[key] == name).expect(name)
    }
    let scenario = entry(&mut run["scenarios"], "name", correction.scenario);
    let value =
        entry(&mut scenario["methods"], "method", correction.method).pointer_mut(correction.key).unwrap();
    assert_near(value.as_f64().unwrap(), correction.frozen, 1e-14 * correction.frozen.abs());
    *value = json!(correction.corrected);
}

fn frozen_scenario(name: &str) -> Scenario {
    Scenario::load(in_repo(&format!("tests/data/format-1/scenarios/{name}.ron")), &CATALOGUE).unwrap()
}

/// Works each corrected value out from the states at every step, with none of the product's measuring.
#[test]
fn each_correction_is_the_value_over_every_step() {
    let mut settings = Settings::default();
    settings.samples = usize::MAX;
    let mut corrections = corrections();
    corrections.sort_by_key(|it| (it.scenario, it.method));
    for group in corrections.chunk_by(|a, b| (a.scenario, a.method) == (b.scenario, b.method)) {
        let (name, method) = (group[0].scenario, group[0].method);
        let scenario = frozen_scenario(name);
        // A long run is measured at only some of its steps, so it is held to the 5% that the manual allows.
        let is_long = scenario.duration() / scenario.dt() > 60_000.0;
        if is_long && size(true, false) {
            continue;
        }
        let method = if (name, method) == ("every-form", PRESET) { GENERAL_METHOD } else { method };
        let dense = compare(&with(scenario, &[method]), &settings).unwrap();
        let pairs = || dense.methods[0].states().zip(dense.reference.states());
        let peak = |size: fn(&State) -> f64| dense.reference.states().map(size).fold(0.0, f64::max);
        let (energy, momentum) = (peak(|it| it.kinetic_energy), peak(|it| it.angular_momentum_world.norm()));
        for Correction { key, corrected, .. } in group {
            let error = |(a, b): (&State, &State)| match key.split('/').nth(1).unwrap() {
                "energy_error" => (a.energy - b.energy) / energy,
                "momentum_error" => (a.angular_momentum_world - b.angular_momentum_world).norm() / momentum,
                _ => angle(&a.orientation, &b.orientation),
            };
            let measured = match key.rsplit('/').next().unwrap() {
                "max" => pairs().map(|pair| error(pair).abs()).fold(0.0, f64::max),
                "final" => error(pairs().last().unwrap()),
                _ => pairs().find(|&pair| error(pair) > 1.0).unwrap().0.t,
            };
            let leeway = Leeway { reference_error: dense.reference.error_estimate, ..Leeway::default() };
            let tolerance = match is_long {
                true => 0.05 * measured + ROUNDING,
                false => leeway.tolerance(measured, &key.replace('/', ".")),
            };
            assert!((corrected - measured).abs() <= tolerance, "{name} {method} {key}: {measured:e}");
        }
    }
}

const PRESET: &str = "mujoco-implicit";
const GENERAL_METHOD: &str = "exp-map+gyro-implicit";

/// Under a torque the frozen `mujoco-implicit` was not MuJoCo, but the general method that it stands
/// for without one. So that method is held to the frozen numbers, in its place.
fn hold_the_general_method_to_a_corrected_preset((frozen, new): (&mut Value, &mut Value)) {
    let (name, has_loads) =
        (frozen["name"].as_str().unwrap().to_owned(), frozen["reference"]["kind"] == "adaptive");
    for (old, new) in
        frozen["methods"].as_array_mut().unwrap().iter_mut().zip(new["methods"].as_array_mut().unwrap())
    {
        if has_loads && old["method"] == PRESET {
            assert_kept(old, new, &name, Leeway { by_kind_only: true, ..Leeway::default() });
            *new = json!(outcome(&frozen_scenario(&name), GENERAL_METHOD));
            old["method"] = new["method"].clone();
        }
    }
}

/// Runs a folder's commands, and holds each result to its frozen one, once `fix` has corrected that.
fn replay(folder: &str, fix: impl Fn(&str, &mut Value, &mut Value)) {
    let (sandbox, folder) = (Sandbox::new(), in_repo(folder));
    let commands = std::fs::read_to_string(folder.join("commands.txt")).unwrap();
    for (name, command) in commands.lines().map(|line| line.split_once(": ").unwrap()) {
        let output = sandbox.command(command).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{command}");
        let mut old: Value = serde_json::from_slice(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        let mut new: Value = serde_json::from_slice(&output.stdout).unwrap();
        fix(name, &mut old, &mut new);
        assert_kept(&old, &new, name, Leeway::default());
    }
}

#[test]
fn frozen_scenarios_and_commands_give_their_frozen_results() {
    replay("tests/data/format-1", |name, old, new| {
        if name == "list.json" {
            // PyBullet's default is damped, so this preset never was that.
            old["presets"][4]["verified_against"] = json!("PyBullet 3.2.7, multibody without damping");
        }
        if name == "run.json" {
            corrections().iter().for_each(|correction| correct(old, correction));
            let frozen = old["scenarios"].as_array_mut().unwrap().iter_mut();
            frozen
                .zip(new["scenarios"].as_array_mut().unwrap())
                .for_each(hold_the_general_method_to_a_corrected_preset);
        }
    });
}

#[test]
fn the_later_scenarios_commands_and_chapter_do_too() {
    replay("tests/data/format-1/additions", |_, _, _| {});
    let sandbox = Sandbox::new();
    let output = sandbox
        .command("lecture --chapters")
        .arg(in_repo("tests/data/format-1/additions/lecture"))
        .output()
        .unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    assert_has(&sandbox.text("plots/lecture.html"), &["image/svg+xml", "\"isVote\":true", "A hint."]);
}

#[test]
fn the_frozen_clients_still_build_and_run() {
    later_client::exercise(&in_repo("tests/data/format-1/additions")).unwrap();
    client::exercise(&in_repo("tests/data/format-1")).unwrap();
}
