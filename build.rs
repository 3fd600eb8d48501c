//! Picks the lecture's maths font out of a crate of many, and watches the folders that are compiled in.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=configs");
    println!("cargo::rerun-if-changed=docs/lecture");
    let name = b"NewCMMath-Book";
    let font = typst_assets::fonts().find(|font| font.windows(name.len()).any(|bytes| bytes == name));
    std::fs::write(
        Path::new(&std::env::var("OUT_DIR")?).join("maths.otf"),
        font.ok_or("the maths font is missing")?,
    )?;
    Ok(())
}
