//! Rebuilds when a file is added to a folder that is compiled in.

fn main() {
    println!("cargo::rerun-if-changed=configs");
    println!("cargo::rerun-if-changed=docs/lecture");
}
