//! Lists the built-in scenarios, and picks the lecture's maths font out of a crate of many.

use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=configs");
    println!("cargo::rerun-if-changed=docs/lecture");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("configs.rs"), built_in_scenarios()?)?;
    #[cfg(feature = "cli")]
    {
        let name = b"NewCMMath-Book";
        let font = typst_assets::fonts().find(|font| font.windows(name.len()).any(|bytes| bytes == name));
        std::fs::write(out.join("maths.otf"), font.ok_or("the maths font is missing")?)?;
    }
    Ok(())
}

/// A Rust expression for each scenario's name and text.
fn built_in_scenarios() -> Result<String, Box<dyn Error>> {
    let mut scenarios = Vec::new();
    for entry in Path::new("configs").read_dir()? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_str().and_then(|name| name.strip_suffix(".ron"))
            && let Ok(text) = std::fs::read_to_string(entry.path())
        {
            scenarios.push((name.to_owned(), text));
        }
    }
    scenarios.sort();
    Ok(format!("vec!{scenarios:?}"))
}
