//! A verdict rests on all that it speaks of, and its remedy works when it is followed.

use polhode::nalgebra::{Quaternion, UnitQuaternion};
use polhode::{Settings, sweep};

use crate::common::*;

const BOUNCING: &str = "body: (mass: 1, inertia: Box(size: (0.4, 0.3, 0.2))), \
    start: (position: (0, 0, 1), angular_velocity: Body(2, 3, 1)), loads: [Gravity(), Ground(stiffness: 5000)], \
    rate: 300, duration: 13, methods: [\"quaternion\"]";
/// That motion up to 5.7 s, by RK4 in extended precision with its steps halved at each contact.
const BOUNCING_ROWS: &str = include_str!("../data/verdicts/bouncing-box.csv");
const STIFF: &str = "body: (mass: 1, inertia: Principal(1, 2, 2.5)), \
    start: (position: (0.1, 0, 0), angular_velocity: Body(0.1, 0.2, 1)), \
    loads: [Spring(anchor: (0, 0, 0), stiffness: 10000)], rate: 40, duration: 2, methods: [\"quaternion\"]";
const FREE: &str = "body: (inertia: Principal(2, 3, 4)), start: (angular_velocity: Body(1, 2, 0.5)), \
    rate: 100, duration: 5, methods: [\"quaternion\"]";

fn sandbox_with(fields: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.ron", format!("Scenario({fields})"));
    sandbox
}

/// Expects the tolerance to be missed for the reason in `words`, and gives the verdict.
#[track_caller]
fn missed(sandbox: &Sandbox, command: &str, words: &[&str]) -> String {
    let output = sandbox.run(command);
    assert_eq!(output.code, 1, "{command}: {}{}", output.out, output.err);
    let verdict = output.out.lines().find(|line| line.contains("The tolerance of")).unwrap();
    assert_has(verdict, words);
    verdict.to_owned()
}

fn flag_in(verdict: &str) -> &str {
    verdict.rsplit('`').nth(1).unwrap()
}

#[test]
fn the_estimate_bounds_the_error_of_a_chaotic_bounce_whatever_the_duration() {
    let numbers = |line: &str| line.split(',').map(|it| it.parse().unwrap()).collect::<Vec<f64>>();
    let rows: Vec<_> = BOUNCING_ROWS.lines().skip(1).map(numbers).collect();
    for duration in &[13.0, 6.48, 6.99, 10.39, 5.74][..size(2, 5)] {
        let sandbox = sandbox_with(BOUNCING);
        sandbox.ok(&format!("run s.ron --duration {duration} --csv --no-plots"));
        let text = sandbox.text("plots/s/reference.csv");
        let column = text.split(',').position(|name| name == "error_estimate").unwrap();
        let rotation =
            |row: &[f64]| UnitQuaternion::new_normalize(Quaternion::new(row[1], row[2], row[3], row[4]));
        for (found, truth) in text.lines().skip(1).step_by(30).map(numbers).zip(&rows) {
            assert_near(found[0], truth[0], 1e-12);
            let (error, estimate) = (angle(&rotation(&found), &rotation(truth)), found[column]);
            assert!(error <= estimate, "{duration} s, at {} s: {error:e} against {estimate:e}", truth[0]);
        }
    }
}

#[test]
fn a_true_file_is_not_blamed_for_chaos_and_passes_with_the_duration_advised() {
    let sandbox = sandbox_with(BOUNCING);
    sandbox.write("true.csv", BOUNCING_ROWS);
    let cases = [("1e-4", ""), ("1e-3", " --duration 5.7"), ("1e-7", " --duration 5")];
    for (tolerance, flag) in &cases[..size(1, 3)] {
        let command = format!("grade s.ron true.csv --no-plots --tolerance {tolerance}");
        let verdict = missed(&sandbox, &format!("{command}{flag}"), &["cannot be confirmed"]);
        assert_has(&sandbox.ok(&format!("{command} {}", flag_in(&verdict))).out, &["is met up to"]);
    }
}

#[test]
fn the_step_advised_for_a_stiff_spring_does_not_blow_up() {
    let warning = solid(STIFF).warnings().concat();
    assert_has(&warning, &["is 0.0199 s"]);
    let dt = warning.split("use ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    let comparison = run(&solid(STIFF).with_dt(dt).unwrap());
    assert!(comparison.warnings.is_empty() && comparison.methods[0].energy_error.max.unwrap() < 1.1);
}

#[test]
fn a_recommendation_says_when_its_energy_is_far_off() {
    let stiff = sweep(&solid(STIFF), Some(0.01), &Settings::default()).unwrap();
    assert_has(&stiff.to_string(), &["but its energy was far off"]);
    assert_has(&stiff.warnings.concat(), &["its energy error reaches", "% of the true peak"]);
    let free = sweep(&solid(FREE), Some(0.01), &Settings::default()).unwrap();
    assert!(free.warnings.is_empty() && !free.to_string().contains("energy"));
}

#[test]
fn a_file_that_blows_up_meets_no_tolerance() {
    let sandbox = sandbox_with(STIFF);
    sandbox.ok("run s.ron --csv --no-plots");
    missed(&sandbox, "grade s.ron plots/s/quaternion.csv --tolerance 0.01 --no-plots", &["blew up at"]);
}

#[test]
fn missing_rows_fail_and_merely_sparse_ones_do_not() {
    let sandbox = sandbox_with(FREE);
    sandbox.ok("run s.ron --csv --no-plots");
    let text = sandbox.text("plots/s/reference.csv");
    let keeping = |is_kept: fn(usize) -> bool| {
        let lines = text.lines().enumerate().filter(|(line, _)| *line == 0 || is_kept(line - 1));
        sandbox.write("mine.csv", lines.map(|(_, line)| format!("{line}\n")).collect::<String>());
        "grade s.ron mine.csv --tolerance 1e-3 --no-plots"
    };
    missed(&sandbox, keeping(|step| step == 500), &["starts at 5 s"]);
    missed(&sandbox, keeping(|step| step >= 400), &["starts at 4 s"]);
    missed(&sandbox, keeping(|step| step == 250 || step == 500), &["starts at 2.5 s"]);
    missed(&sandbox, keeping(|step| step % 500 == 0), &["between 0 s and 5 s", "every 0.5 s"]);
    missed(&sandbox, keeping(|step| !(101..200).contains(&step)), &["between 1 s and 2 s"]);
    sandbox.ok(keeping(|step| step >= 2));
    sandbox.ok(keeping(|step| step % 100 == 0));
    sandbox.ok(keeping(|step| step >= 1 && step % 50 == 0));
    let command = keeping(|step| step % 7 == 0);
    assert_has(&sandbox.ok(&format!("{command} --duration 0.2")).out, &["is met up to 0.21 s"]);
}

#[test]
fn rows_past_the_end_are_left_out_only_on_request() {
    let sandbox = sandbox_with(FREE);
    sandbox.ok("run s.ron --csv --no-plots");
    let command = "grade s.ron plots/s/quaternion.csv --tolerance 0.01 --no-plots";
    let part = sandbox.ok(&format!("{command} --duration 0.5"));
    assert_has(&part.out, &["51 rows from 0 s to 0.5 s", "is met up to 0.5 s"]);
    assert_has(&part.err, &["rows after 0.5 s were not judged"]);

    sandbox.write("s.ron", format!("Scenario({})", FREE.replace("duration: 5", "duration: 0.5")));
    let verdict = missed(&sandbox, command, &["at 1.88 s, after the scenario's end at 0.5 s"]);
    sandbox.ok(&format!("{command} {}", flag_in(&verdict)));
}

#[test]
fn a_sweep_goes_on_while_a_sound_method_has_lost_track() {
    let thrown = solid(
        "body: (mass: 0.2, inertia: Box(size: (0.15, 0.07, 0.01))), loads: [Gravity()], rate: 60, duration: 4, \
         start: (velocity: (10, 0, 20), angular_velocity: Body(1, 15, 1)), methods: [\"quaternion\"]",
    );
    let found = sweep(&thrown, Some(0.5), &Settings::default()).unwrap().recommendation.unwrap();
    assert!(found.run.error <= 0.5 && found.run.dt >= 5e-7, "{found:?}");
}

#[test]
fn a_sweep_does_not_advise_a_looser_tolerance_where_none_would_do() {
    let mut settings = Settings::default();
    settings.max_steps = 100_000;
    let warnings =
        sweep(&solid(BOUNCING).with_duration(7.0).unwrap(), Some(3.0), &settings).unwrap().warnings.concat();
    assert!(
        warnings.contains("any tolerance; shorten the duration") && !warnings.contains("loosen"),
        "{warnings}"
    );
}
