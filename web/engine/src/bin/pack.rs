//! `pack OUT MODULE.wasm…` writes each module compressed, beside the script that wasm-bindgen makes to call it.

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;

use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let out = paths.next().ok_or("give a folder, and then the modules")?;
    std::fs::create_dir_all(&out)?;
    for module in paths {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(&module).no_modules(true)?.omit_default_module_path(true);
        let mut bound = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
        let stem = out.join(module.file_stem().ok_or("a module has no name")?);
        std::fs::write(stem.with_extension("js"), bound.js())?;
        let mut gzipped = GzEncoder::new(Vec::new(), Compression::best());
        gzipped.write_all(&bound.wasm_mut().emit_wasm())?;
        std::fs::write(stem.with_extension("wasm.gz"), gzipped.finish()?)?;
    }
    Ok(())
}
