//! Any text is a scenario whose warnings can be found, or an error with a line. Whatever reads as
//! data is written and read back unchanged.
#![no_main]

use std::sync::LazyLock;

use polhode::data::Document;
use polhode::{Catalogue, Scenario};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::standard);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let scenario = Scenario::from_ron("fuzz", text, &CATALOGUE);
    match &scenario {
        Ok(scenario) => {
            assert!(scenario.warnings().iter().all(|warning| !warning.contains("NaN")));
            let document = scenario.data().unwrap();
            let copy = Scenario::from_ron("written", &document.to_ron().unwrap(), &CATALOGUE).unwrap();
            assert_eq!(copy.data().unwrap(), document);
        }
        Err(error) => assert!(error.line().is_some() && error.to_string().contains("help:")),
    }

    let Ok(document) = Document::from_ron("fuzz", text) else { return assert!(scenario.is_err()) };
    assert_eq!(Scenario::from_data("fuzz", &document, &CATALOGUE).is_ok(), scenario.is_ok());
    // Compounds nested far past the limit can be read and not written.
    if let Ok(written) = document.to_ron() {
        // As text, since NaN is not equal to itself.
        let copy = Document::from_ron("written", &written).unwrap();
        assert_eq!(format!("{copy:?}"), format!("{document:?}"));
    }
});
