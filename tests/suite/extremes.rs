//! The whole of `run`, figures included, on extreme numbers.

use std::cell::Cell;

use polhode::{Comparison, Scenario, Settings, Status, compare};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::common::*;

const METHODS: [&str; 7] = [
    "euler-angles",
    "quaternion+f32",
    "skew-matrix+polar",
    "skew-matrix+no-repair",
    "bullet",
    "exp-map+gyro-midpoint",
    "split-exact",
];

/// No success has a number that is not finite, and every figure and table can be made.
fn assert_sound(comparison: &Comparison) {
    assert!(comparison.reference.error_estimate.is_finite() && comparison.reference.last.energy.is_finite());
    for outcome in comparison.methods.iter().filter(|outcome| outcome.status == Status::Ok) {
        for extent in [outcome.orientation_error, outcome.energy_error, outcome.momentum_error] {
            assert!(
                extent.last.unwrap().is_finite() && extent.max.unwrap().is_finite(),
                "{}: {extent:?}",
                outcome.method
            );
        }
    }
    let svgs = comparison
        .figures()
        .into_iter()
        .inspect(|figure| assert!(figure.png().starts_with(b"\x89PNG")))
        .map(|figure| figure.svg());
    for text in svgs.chain([comparison.to_string()]) {
        assert!(
            !text.contains("NaN") && !text.contains("inf "),
            "{}",
            &text[..text.floor_char_boundary(2000)]
        );
    }
}

fn magnitude() -> impl Strategy<Value = f64> {
    let power = prop_oneof![10 => Just(0), 6 => -8..8, 4 => -60..60, 1 => -300..=300];
    (1.0..2.0, power).prop_map(|(lead, power): (f64, i32)| lead * 10f64.powi(power))
}

/// The text of a scenario whose every number may be extreme.
fn extreme_scenario() -> impl Strategy<Value = String> {
    let steps = prop::sample::select(vec![0.3, 1.0, 2.5, 40.0, 1e9]);
    let choices = (prop::array::uniform6(magnitude()), steps, 0..8usize, prop::bool::weighted(0.3));
    choices.prop_map(|([mass, size, spin, speed, strength, dt], steps, load, flat)| {
        let vector = |x: f64| if flat { format!("({x:e}, {:e})", 0.6 * x) } else { format!("({x:e}, {:e}, {:e})", 0.6 * x, 0.3 * x) };
        let loads = [
            format!("Force(force: Body{}, at: World{})", vector(strength), vector(-size)),
            format!("Impulse(impulse: World{}, at: Body{}, over: 0)", vector(strength), vector(size)),
            format!("Spring(at: Body{}, anchor: {}, stiffness: {strength:e}, damping: 1)", vector(size), vector(1.0)),
            format!("Gravity(), Ground(stiffness: {strength:e}, friction: 0.5)"),
        ];
        // Under loads the reference would follow so many turns or swings to the end, but only in minutes.
        let swings = if load == 2 { (strength / mass).sqrt().max(1.0 / mass) } else { 0.0 };
        let load = if (3e3..1e7).contains(&(spin.max(swings) * dt * steps)) { loads.len() } else { load };
        let (form, spin) = if flat { ("Planar", format!("spin: {spin:e}")) } else { ("Scenario", format!("angular_velocity: Body{}", vector(spin))) };
        format!(
            "{form}(body: (mass: {mass:e}, inertia: Box(size: {})), start: ({spin}, velocity: {}), loads: [{}], dt: {dt:e}, duration: {:e}, methods: {METHODS:?})",
            vector(size), vector(speed), loads.get(load).map_or("", String::as_str), dt * steps
        )
    })
}

#[test]
fn any_magnitudes_end_in_a_result_or_a_clear_error() {
    let mut settings = Settings::default();
    settings.max_steps = 100_000;
    let (results, finished_methods, refusals) = (Cell::new(0), Cell::new(0), Cell::new(0));
    let cases = size(20, 120);
    let verdict = TestRunner::new(seeded(cases)).run(&extreme_scenario(), |text| {
        match Scenario::from_ron("extreme", &text, &CATALOGUE)
            .and_then(|scenario| compare(&scenario, &settings))
        {
            Ok(comparison) => {
                assert_sound(&comparison);
                let finished =
                    comparison.methods.iter().filter(|outcome| outcome.status == Status::Ok).count();
                results.update(|count| count + 1);
                finished_methods.update(|count| count + finished);
            }
            Err(error) => {
                prop_assert!(error.line().is_some() && !error.remedy().is_empty(), "{error}");
                refusals.update(|count| count + 1);
            }
        }
        Ok(())
    });
    verdict.unwrap();
    // Refusing everything, or stopping every method, would pass the checks above.
    let (results, finished_methods, refusals) = (results.get(), finished_methods.get(), refusals.get());
    assert!(
        results >= cases * 2 / 5 && finished_methods >= cases as usize * 29 / 12 && refusals >= cases * 2 / 5,
        "{results} results, in which {finished_methods} methods finished, and {refusals} refusals"
    );
}

#[test]
fn a_body_at_rest_has_no_error_and_says_so() {
    let comparison =
        run(&with(solid("body: (inertia: Principal(1, 2, 3)), rate: 60, duration: 1"), &METHODS));
    assert_sound(&comparison);
    assert!(comparison.methods.iter().all(|outcome| outcome.orientation_error.max == Some(0.0)));
    assert_has(&comparison.figures()[1].svg(), &["exact 0", "(J)"]);
}

#[test]
fn a_step_longer_than_the_duration_is_one_short_step() {
    let scenario = case("free-b").with_duration(0.01).unwrap();
    assert_eq!(
        outcome(&scenario.clone().with_dt(7.0).unwrap(), "quaternion").last,
        outcome(&scenario.with_dt(0.01).unwrap(), "quaternion").last
    );
}

#[test]
fn every_method_may_diverge() {
    let fast = solid(
        "body: (inertia: Principal(1, 2, 3)), start: (angular_velocity: Body(1e9, 2e9, 1e9)), rate: 60, duration: 1",
    );
    let comparison = run(&with(fast, &["quaternion", "skew-matrix", "drake+f32"]));
    assert!(comparison.methods.iter().all(|outcome| outcome.stopped_at == Some(1.0 / 60.0)));
    assert_sound(&comparison);
}

#[test]
fn scaling_mass_and_inertia_leaves_a_free_bodys_errors_unchanged() {
    let methods =
        ["euler-angles", "quaternion", "skew-matrix", "bullet", "rapier", "exp-map+gyro-midpoint", "split2"];
    let errors = |k: f64| {
        let body = format!(
            "body: (mass: {k:e}, inertia: Tensor(xx: {:e}, yy: {:e}, zz: {:e}, xy: {:e}))",
            0.6 * k,
            0.8 * k,
            k,
            0.05 * k
        );
        let comparison = run(&with(
            solid(&format!("{body}, start: (angular_velocity: Body(1.8, 0.4, -0.9)), rate: 60, duration: 5")),
            &methods,
        ));
        comparison
            .methods
            .iter()
            .flat_map(|it| [it.orientation_error.max, it.energy_error.last, it.momentum_error.max])
            .flatten()
            .collect::<Vec<_>>()
    };
    for scale in [1e-12, 1e12] {
        errors(scale)
            .into_iter()
            .zip(errors(1.0))
            .for_each(|(found, expected)| assert_near(found, expected, 1e-12));
    }
}
