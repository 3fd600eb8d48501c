//! Any text is a scenario whose warnings can be found, or an error with a line.
#![no_main]

use std::sync::LazyLock;

use polhode::{Catalogue, Scenario};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);

libfuzzer_sys::fuzz_target!(|text: &str| match Scenario::from_ron("fuzz", text, &CATALOGUE) {
    Ok(scenario) => assert!(scenario.warnings().iter().all(|warning| !warning.contains("NaN"))),
    Err(error) => assert!(error.line().is_some() && error.to_string().contains("help:")),
});
