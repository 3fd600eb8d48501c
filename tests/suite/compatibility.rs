//! What was written for format 1 keeps working. Add to `tests/data/format-1`; never edit it.

use serde_json::Value;

use crate::common::*;

#[path = "../data/format-1/client.rs"]
mod client;

/// Keys whose values are timings, wording, or choices that a later release may make differently.
const FREE: [&str; 12] = [
    "seconds",
    "ns_per_step",
    "body_steps_per_second",
    "message",
    "summary",
    "slip",
    "title",
    "notes",
    "error_estimate",
    "reference_error",
    "points",
    "largest_step",
];

/// Everything in `old` is still in `new`, which may have more.
fn assert_kept(old: &Value, new: &Value, path: &str, by_kind_only: bool) {
    match (old, new) {
        (Value::Object(old), _) => {
            // An f32 method's rounding is its result, and changes with the order of its sums.
            let by_kind_only =
                by_kind_only || old.get("method").is_some_and(|name| name.to_string().contains("f32"));
            for (key, value) in old {
                let found = new.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                assert_kept(
                    value,
                    found,
                    &format!("{path}.{key}"),
                    by_kind_only || FREE.contains(&key.as_str()),
                );
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            for (index, item) in old.iter().enumerate().take(if by_kind_only { 1 } else { usize::MAX }) {
                let named = ["method", "name"]
                    .iter()
                    .find_map(|key| new.iter().find(|it| item.get(key).is_some() && it[key] == item[key]));
                assert_kept(
                    item,
                    named.or(new.get(index)).unwrap_or(&Value::Null),
                    &format!("{path}[{index}]"),
                    by_kind_only,
                );
            }
        }
        _ if by_kind_only => assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{path}"),
        (Value::Number(old), Value::Number(new)) => {
            let (old, new) = (old.as_f64().unwrap(), new.as_f64().unwrap());
            // A fitted order rests on errors near rounding.
            let tolerance = if path.ends_with("observed_order") { 0.05 } else { 1e-7 * old.abs().max(1.0) };
            assert!((old - new).abs() <= tolerance, "{path}: {old} became {new}");
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

#[test]
fn frozen_scenarios_and_commands_give_their_frozen_results() {
    let (sandbox, folder) = (Sandbox::new(), in_repo("tests/data/format-1"));
    let commands = std::fs::read_to_string(folder.join("commands.txt")).unwrap();
    for (name, command) in commands.lines().map(|line| line.split_once(": ").unwrap()) {
        let output = sandbox.command(command).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{command}");
        let old = serde_json::from_slice(&std::fs::read(folder.join(name)).unwrap()).unwrap();
        assert_kept(&old, &serde_json::from_slice(&output.stdout).unwrap(), name, false);
    }
}

#[test]
fn the_frozen_client_still_builds_and_runs() {
    client::exercise(&in_repo("tests/data/format-1")).unwrap();
}
