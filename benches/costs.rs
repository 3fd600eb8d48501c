//! Each method's declared cost beside its measured one: `cargo bench --bench costs`.
//!
//! A cost is the time of a step on a free body, relative to `quaternion`. The exit code is 1 if a declared
//! cost is off by more than the factor `ALLOWED`.

use std::process::{Command, ExitCode};
use std::time::Instant;

use polhode::{Catalogue, Scenario, Simulation};

/// Costs are declared to two digits at most, and differ this much between processors.
const ALLOWED: f64 = 1.4;
const STEP_SIZE: f64 = 1e-3;
const STEPS: u32 = 1000;
const ROUNDS: usize = 200;

struct Timed {
    simulation: Simulation,
    /// How many calls take the `STEPS`. With 1 they are substeps, so nothing is done between them.
    calls: u32,
    fastest_ns: f64,
}

impl Timed {
    fn new(catalogue: &Catalogue, name: &str, calls: u32) -> Self {
        let text = match name {
            "planar" => "Planar(body: (inertia: Moment(1)), start: (spin: 2), dt: 1, duration: 1)",
            _ => include_str!("../configs/tumble.ron"),
        };
        let name = if calls == 1 { format!("{name}+substeps={STEPS}") } else { name.to_owned() };
        let scenario = Scenario::from_ron("free", text, catalogue).unwrap();
        let simulation = scenario.simulation(&catalogue.method(&name).unwrap()).unwrap();
        Self { simulation, calls, fastest_ns: f64::INFINITY }
    }

    fn run(&mut self) {
        let (mut simulation, start) = (self.simulation.clone(), Instant::now());
        (0..self.calls).for_each(|_| simulation.step(STEP_SIZE * f64::from(STEPS / self.calls)).unwrap());
        self.fastest_ns = self.fastest_ns.min(start.elapsed().as_nanos() as f64 / f64::from(STEPS));
    }
}

fn main() -> ExitCode {
    let list = Command::new(env!("CARGO_BIN_EXE_polhode")).args(["list", "--json"]).output().unwrap();
    let list: serde_json::Value = serde_json::from_slice(&list.stdout).unwrap();
    let (catalogue, rows) = (Catalogue::standard(), list["methods"].as_array().unwrap());
    // A preset's substeps are its engine's own, so it is called once for each step.
    let is_preset = |name| list["presets"].as_array().unwrap().iter().any(|preset| preset["name"] == name);
    let mut timed =
        vec![Timed::new(&catalogue, "quaternion", 1), Timed::new(&catalogue, "quaternion", STEPS)];
    for name in rows.iter().map(|row| row["method"].as_str().unwrap()) {
        timed.push(Timed::new(&catalogue, name, if is_preset(name) { STEPS } else { 1 }));
    }
    // The methods alternate, so that a slow moment of the machine does not fall on one of them.
    (0..ROUNDS).for_each(|_| timed.iter_mut().for_each(Timed::run));

    let (unit, call) = (timed[0].fastest_ns, timed[1].fastest_ns - timed[0].fastest_ns);
    let mut code = ExitCode::SUCCESS;
    println!("{:<36}{:>8}{:>10}{:>10}", "method", "ns", "measured", "declared");
    for (row, timed) in rows.iter().zip(&timed[2..]) {
        let (name, declared) = (row["method"].as_str().unwrap(), row["cost"].as_f64().unwrap());
        let ns = timed.fastest_ns - if timed.calls > 1 { call } else { 0.0 };
        let measured = ns / unit;
        let is_off = (measured / declared).max(declared / measured) > ALLOWED;
        println!("{name:<36}{ns:>8.0}{measured:>10.2}{declared:>10.2}{}", if is_off { "  off" } else { "" });
        if is_off {
            code = ExitCode::FAILURE;
        }
    }
    code
}
