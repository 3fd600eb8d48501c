//! Lists the built-in scenarios, and chooses the fonts: the figures', and the lecture's maths font out of a crate of many.

use std::error::Error;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=configs");
    println!("cargo::rerun-if-changed=docs/lecture");
    // `web/engine/build` names a folder of smaller fonts for the WebAssembly build.
    println!("cargo::rerun-if-env-changed=POLHODE_FONTS");
    println!("cargo::rustc-check-cfg=cfg(subset_fonts)");
    if std::env::var_os("POLHODE_FONTS").is_some() && std::env::var("TARGET")?.starts_with("wasm") {
        println!("cargo::rustc-cfg=subset_fonts");
    }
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
