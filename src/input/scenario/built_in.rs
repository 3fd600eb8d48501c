//! The scenarios in `configs/`, compiled in.

use crate::base::error::{Error, Result};
use crate::base::text::{quoted, suggestion};

/// Each one's name and text, in order of name. `build.rs` writes the list.
pub(crate) fn built_ins() -> Vec<(&'static str, &'static str)> {
    include!(concat!(env!("OUT_DIR"), "/configs.rs"))
}

pub(crate) fn built_in_text(name: &str) -> Result<&'static str> {
    let all = built_ins();
    all.iter().find(|(known, _)| *known == name).map(|(_, text)| *text).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|(name, _)| *name).collect();
        let message = format!("there is no built-in scenario named {}", quoted(name));
        Error::input(message, suggestion(name, &names))
    })
}
