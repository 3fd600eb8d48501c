//! A scenario's data from and to RON text.

use super::data::Document;
use super::decode::decode;
use super::encode::encode;
use super::lower::{FORMAT, unknown_format};
use super::syntax::{Origin, Value, lay_out};
use crate::base::error::{Error, Result};
use crate::input::encoding::check_size;

impl Document {
    /// Reads RON text. The `name` stands for the file in errors.
    ///
    /// This checks how the scenario is written, and not whether its values make sense. To have a
    /// caret under a bad value too, use [`Scenario::from_ron`](crate::Scenario::from_ron).
    pub fn from_ron(name: &str, text: &str) -> Result<Self> {
        check_size(name, text, text.len())?;
        Self::from_tree(&Origin::file(name, text).parse()?)
    }

    /// Writes a scenario file, with the fields that are not set left out. Every number reads back exactly.
    ///
    /// It fails only if compounds are nested far deeper than a scenario allows.
    pub fn to_ron(&self) -> Result<String> {
        let tree = self.to_tree().ok_or_else(|| {
            Error::limit(
                "the values are nested too deeply to write",
                "list the parts side by side in one `Compound`",
            )
        })?;
        Ok(lay_out(&tree))
    }

    pub(super) fn from_tree(root: &Value) -> Result<Self> {
        // A later format may have fields that this one lacks, so its number is the better thing to report.
        match root.at("format") {
            Some(format) if !format.is_none() && ron::from_str(format.origin.text()) != Ok(FORMAT) => {
                Err(unknown_format().at(format.origin.place()))
            }
            _ => decode(root),
        }
    }

    pub(super) fn to_tree(&self) -> Option<Value> {
        Origin::file("", &encode(self).ok()?).parse().ok()
    }
}
