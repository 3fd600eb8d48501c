//! The scenarios in `configs/`, compiled in.

use include_dir::{Dir, include_dir};

use crate::error::{Error, Result};
use crate::text::{quoted, suggestion};

static CONFIGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/configs");

/// Each one's name and text, in order of name.
pub(crate) fn built_ins() -> Vec<(&'static str, &'static str)> {
    let entry = |file: &'static include_dir::File| {
        Some((file.path().to_str()?.strip_suffix(".ron")?, file.contents_utf8()?))
    };
    let mut all: Vec<_> = CONFIGS.files().filter_map(entry).collect();
    all.sort_unstable();
    all
}

pub(crate) fn built_in_text(name: &str) -> Result<&'static str> {
    let all = built_ins();
    all.iter().find(|(known, _)| *known == name).map(|(_, text)| *text).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|(name, _)| *name).collect();
        let message = format!("there is no built-in scenario named {}", quoted(name));
        Error::input(message, suggestion(name, &names))
    })
}
