//! `sweep` and its recommendation.

use polhode::{Settings, sweep};

use crate::common::*;

#[test]
fn each_largest_step_meets_the_tolerance_and_a_somewhat_larger_one_does_not() {
    let scenario =
        with(case("free-b"), &["quaternion+midpoint", "exp-map+rk4", "split4", "exp-map+gyro-off"]);
    let sweep = sweep(&scenario, Some(1e-5), &Settings::default()).unwrap();
    for it in &sweep.methods[..3] {
        let found = it.largest_step.unwrap();
        let worst =
            |dt| outcome(&scenario.clone().with_dt(dt).unwrap(), &it.method).orientation_error.max.unwrap();
        assert_eq!(worst(found.dt), found.error);
        assert!(found.error <= 1e-5 && worst(1.05 * found.dt) > 1e-5, "{}", it.method);
    }
    assert!(sweep.methods[3].largest_step.is_none() && sweep.methods[3].observed_order.is_none());
    let quickest = sweep
        .methods
        .iter()
        .filter_map(|it| it.largest_step)
        .map(|run| run.seconds)
        .fold(f64::INFINITY, f64::min);
    assert_eq!(sweep.recommendation.unwrap().run.seconds, quickest);
}

#[test]
fn it_counts_load_evaluations() {
    let scenario = with(case("load-heavy-top").with_duration(0.1).unwrap(), &["quaternion+rk4", "split6"]);
    let methods = sweep(&scenario, None, &Settings::default()).unwrap().methods;
    assert_eq!([0, 1].map(|i| methods[i].load_evaluations_per_step), [Some(4.0), Some(10.0)]);
}

#[test]
fn single_precision_is_fitted_above_its_own_floor() {
    let sweep =
        sweep(&with(case("free-b"), &["quaternion+midpoint+f32", "split-exact"]), None, &Settings::default())
            .unwrap();
    assert_near(sweep.methods[0].observed_order.unwrap(), 2.0, 0.25);
    assert_has(&sweep.to_string(), &["No order for split-exact"]);
}

#[test]
fn the_exit_code_says_whether_the_tolerance_was_met() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("sweep tumble --method split4 --tolerance 1e-8 --csv")["recommendation"]["method"],
        "split4"
    );
    assert_eq!(sandbox.list("plots/tumble"), ["convergence.png", "cost.png", "sweep.csv"]);
    assert_eq!(sandbox.run("sweep tumble --method quaternion --tolerance 1e-12 --no-plots").code, 1);
    let unprovable = sandbox.run("sweep tumble --method split6 --tolerance 1e-16 --no-plots");
    assert_eq!(unprovable.code, 1);
    assert_has(&unprovable.err, &["cannot confirm"]);
}

#[test]
fn a_step_size_that_is_set_is_said_to_be_unused() {
    let said = Sandbox::new().ok("sweep tumble --duration 0.1 --method split2 --set rate=30 --no-plots").err;
    assert_has(&said, &["chooses its own step sizes, whatever `rate` is set to"]);
}
