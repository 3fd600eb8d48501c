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
    let layers = page.split("\n## ").next().unwrap();
    let cells =
        layers.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').nth(1).unwrap());
    let modules: Vec<_> =
        cells.flat_map(|cell| cell.split(',')).map(|name| name.trim_matches([' ', '`'])).collect();
    assert_eq!(
        modules.len(),
        std::fs::read_to_string(in_repo("src/lib.rs"))
            .unwrap()
            .replace("pub mod", "mod")
            .matches("\nmod ")
            .count()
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

#[test]
fn no_two_files_import_each_other() {
    let imports = |file: &Path, other: &Path| {
        let name = other.file_stem().unwrap().to_string_lossy();
        std::fs::read_to_string(file).unwrap().contains(&format!("use super::{name}::"))
    };
    let files = rust_files(&in_repo("src"));
    let pairs = files.iter().flat_map(|a| files.iter().map(move |b| (a, b)));
    let siblings: Vec<_> = pairs.filter(|(a, b)| a.parent() == b.parent() && imports(a, b)).collect();
    assert!(siblings.len() > 20);
    assert_eq!(siblings.iter().find(|(a, b)| imports(b, a)), None);
}
