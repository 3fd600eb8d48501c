//! Times polhode against its peers, and prints one Markdown table. Start it with `benches/peers/run`.

mod cases;
mod machine;
mod peer;
mod rows;
mod table;
mod timing;

use anyhow::{Context, Result};

use peer::python::Python;

fn main() -> Result<()> {
    let interpreter = std::env::args_os().nth(1).context("no Python was named; use `benches/peers/run`")?;
    let mut python = Python::start(&interpreter)?;

    eprintln!("Timing the free body's solvers");
    let mut table = rows::accuracy::free_body(&mut python)?;
    table.push(rows::accuracy::stepped_free_body(&mut python)?);
    eprintln!("Timing the engines");
    table.push(rows::engines::against_rapier()?);
    table.push(rows::engines::against_mujoco(&mut python)?);
    eprintln!("Timing batches and threads");
    table.push(rows::scaling::batch("quaternion", 8.0)?);
    table.push(rows::scaling::batch("quaternion+f32", 16.0)?);
    table.push(rows::scaling::threads()?);
    eprintln!("Timing the heavy top");
    table.push(rows::accuracy::heavy_top(&mut python)?);

    println!("{}", table::markdown(&table));
    println!("CPU: {}\n", machine::cpu());
    println!("Versions: {}, {}", machine::rust_versions()?, python.versions()?);
    Ok(())
}
