//! What the figures were measured on.

use std::process::Command;

use anyhow::{Context, Result};

/// The model, the threads, and the vector instructions that decide a batch's speed.
pub fn cpu() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| info.lines().find_map(|line| Some(line.strip_prefix(name)?.split_once(':')?.1.trim()));
    let model = field("model name")
        .map(str::to_owned)
        .or_else(|| output("sysctl", &["-n", "machdep.cpu.brand_string"]))
        .unwrap_or_else(|| format!("unknown {}", std::env::consts::ARCH));
    let has = |flag| field("flags").is_some_and(|flags| flags.split(' ').any(|it| it == flag));
    let vectors = [("avx512f", ", AVX-512"), ("avx2", ", AVX2")].into_iter().find(|&(flag, _)| has(flag));
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    format!("{model}, {threads} threads{}", vectors.map_or("", |(_, name)| name))
}

pub fn rust_versions() -> Result<String> {
    let mut versions = Vec::new();
    for name in ["polhode", "rapier3d-f64", "ode_solvers"] {
        versions.push(format!(
            "{name} {}",
            locked(name).with_context(|| format!("{name} is not in Cargo.lock"))?
        ));
    }
    versions.push(output("rustc", &["--version"]).context("`rustc --version` failed")?);
    Ok(versions.join(", "))
}

fn locked(package: &str) -> Option<&'static str> {
    let entry = format!("name = \"{package}\"");
    let version = include_str!("../Cargo.lock").lines().skip_while(|&line| line != entry).nth(1)?;
    version.split('"').nth(1)
}

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
