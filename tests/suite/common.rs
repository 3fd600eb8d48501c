//! What the tests share.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use polhode::nalgebra::UnitQuaternion;
use polhode::{Catalogue, Comparison, Scenario, Settings, compare};

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);

pub fn in_repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn case_path(name: &str) -> PathBuf {
    in_repo(&format!("tests/data/cases/{name}.ron"))
}

pub fn case(name: &str) -> Scenario {
    Scenario::load(case_path(name), &CATALOGUE).unwrap()
}

pub fn with(scenario: Scenario, methods: &[&str]) -> Scenario {
    scenario.with_methods(methods.iter().map(|name| CATALOGUE.method(name).unwrap())).unwrap()
}

pub fn run(scenario: &Scenario) -> Comparison {
    compare(scenario, &Settings::default()).unwrap()
}

/// By nalgebra, so that no test measures with the code that it tests.
pub fn angle(a: &UnitQuaternion<f64>, b: &UnitQuaternion<f64>) -> f64 {
    let turn = a.inverse() * b;
    2.0 * turn.imag().norm().atan2(turn.w.abs())
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found:e} is not within {tolerance:e} of {expected:e}");
}
