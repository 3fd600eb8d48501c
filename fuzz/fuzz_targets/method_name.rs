//! Any text is a method whose canonical name reads back, or an error with a remedy.
#![no_main]

use std::sync::LazyLock;

use polhode::Catalogue;

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);

libfuzzer_sys::fuzz_target!(|name: &str| match CATALOGUE.method(name) {
    Ok(method) => assert_eq!(CATALOGUE.method(method.name()).unwrap().name(), method.name()),
    Err(error) => assert!(error.to_string().contains("help:")),
});
