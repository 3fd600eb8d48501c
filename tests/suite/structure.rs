//! The source keeps to the layers in `docs/architecture.md`.

use std::path::{Path, PathBuf};

use crate::common::*;

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Some(path.with_extension("rs")).filter(|file| file.exists()).into_iter().collect(),
    }
}

#[test]
fn a_module_imports_only_from_those_listed_after_it() {
    let page = std::fs::read_to_string(in_repo("docs/architecture.md")).unwrap();
    let cells =
        page.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').nth(1).unwrap());
    let modules: Vec<_> =
        cells.flat_map(|cell| cell.split(',')).map(|name| name.trim_matches([' ', '`'])).collect();
    assert_eq!(
        modules.len(),
        std::fs::read_to_string(in_repo("src/lib.rs")).unwrap().matches("\nmod ").count()
    );
    let mut upward = Vec::new();
    for (rank, module) in modules.iter().enumerate() {
        for file in rust_files(&in_repo(&format!("src/{module}"))) {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text
                .split("#[cfg(test)]\nmod")
                .next()
                .unwrap()
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                // Going through a re-export at the root would hide the layer.
                let name = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
                if !modules[rank..].contains(&name) {
                    upward.push(format!("{}: {path}", file.display()));
                }
            }
        }
    }
    assert_eq!(upward, [""; 0]);
}
