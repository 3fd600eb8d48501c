//! The problems, as polhode reads them and as the peers are given them.
//!
//! A `Scenario` does not show its body, so the moments and the load are repeated here. Every peer's
//! result is checked against polhode's, which fails if these and the files ever disagree.

use anyhow::Result;
use polhode::{Catalogue, Scenario};
use serde::Serialize;

pub const FREE_B_MOMENTS: [f64; 3] = [0.6, 0.8, 1.0];

/// One body turning about a fixed point, for a general solver.
#[derive(Serialize)]
pub struct Motion {
    /// The principal moments about that point.
    pub moments: [f64; 3],
    /// The centre of mass from that point, in the body frame.
    pub centre: [f64; 3],
    /// m g, along the world's −z. Zero for a free body.
    pub weight: f64,
    /// The quaternion (w, x, y, z), then Ω.
    pub start: [f64; 7],
    pub duration: f64,
}

/// Free bodies that start with their axes along the world's, for an engine.
#[derive(Serialize)]
pub struct Crowd {
    pub moments: [f64; 3],
    /// Each body's starting Ω.
    pub spins: Vec<[f64; 3]>,
    pub dt: f64,
    pub steps: u32,
    /// The body whose final orientation is reported.
    pub watched: usize,
}

/// `free-b.ron`, under one method.
pub fn free_b(method: &str) -> Result<Scenario> {
    with_methods(load("free-b")?, &[method])
}

/// `free-b.ron` over 100 s.
pub fn long_tumble() -> Result<(Scenario, Motion)> {
    let scenario = load("free-b")?.with_duration(100.0)?;
    let motion = motion(&scenario, FREE_B_MOMENTS, [0.0; 3], 0.0)?;
    Ok((scenario, motion))
}

/// `load-heavy-top.ron` over 10 s.
pub fn heavy_top() -> Result<(Scenario, Motion)> {
    let scenario = load("load-heavy-top")?.with_duration(10.0)?;
    let motion = motion(&scenario, [5.0, 5.0, 1.0], [0.0, 0.0, 1.0], 20.0)?;
    Ok((scenario, motion))
}

pub fn with_methods(scenario: Scenario, names: &[&str]) -> Result<Scenario> {
    let catalogue = Catalogue::standard();
    let methods: Result<Vec<_>, _> = names.iter().map(|name| catalogue.method(name)).collect();
    Ok(scenario.with_methods(methods?)?)
}

pub fn step_count(scenario: &Scenario) -> u32 {
    (scenario.duration() / scenario.dt()).round() as u32
}

fn load(name: &str) -> Result<Scenario> {
    let path = format!("{}/../../tests/data/cases/{name}.ron", env!("CARGO_MANIFEST_DIR"));
    Ok(Scenario::load(path, &Catalogue::standard())?)
}

fn motion(scenario: &Scenario, moments: [f64; 3], centre: [f64; 3], weight: f64) -> Result<Motion> {
    let state = scenario.true_state(0.0)?;
    let (q, spin) = (state.orientation, state.angular_velocity_body);
    let start = [q.w, q.i, q.j, q.k, spin.x, spin.y, spin.z];
    Ok(Motion { moments, centre, weight, start, duration: scenario.duration() })
}
