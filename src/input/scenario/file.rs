//! A scenario's data from and to RON text.

use ron::extensions::Extensions;

use super::data::Document;
use super::decode::decode;
use super::lower::{FORMAT, unknown_format};
use super::syntax::{Source, Value, lay_out, locate};
use crate::base::error::{Error, Result};
use crate::input::encoding::check_size;

impl Document {
    /// Reads RON text. The `name` stands for the file in errors.
    ///
    /// This checks how the scenario is written, and not whether its values make sense. To have a
    /// caret under a bad value too, use [`Scenario::from_ron`](crate::Scenario::from_ron).
    pub fn from_ron(name: &str, text: &str) -> Result<Self> {
        check_size(name, text, text.len())?;
        let source = Source::new(name, text);
        read(&source, &source.parse()?)
    }

    /// Writes a scenario file, with the fields that are not set left out. Every number reads back exactly.
    ///
    /// It fails only if compounds are nested far deeper than a scenario allows.
    pub fn to_ron(&self) -> Result<String> {
        let too_deep = || {
            Error::limit(
                "the values are nested too deeply to write",
                "list the parts side by side in one `Compound`",
            )
        };
        let style = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
        let compact =
            ron::Options::default().with_default_extension(style).to_string(self).map_err(|_| too_deep())?;
        Ok(lay_out(&Source::new("", &compact).parse().map_err(|_| too_deep())?))
    }
}

pub(super) fn read(source: &Source, root: &Value) -> Result<Document> {
    // A later format may have fields that this one lacks, so its number is the better thing to report.
    if let Some(span) = locate(root, "format") {
        let format = &source.text[span.clone()];
        if format != "None" && ron::from_str(format) != Ok(FORMAT) {
            return Err(unknown_format().at(source.place(span)));
        }
    }
    // The leading `Scenario` may be left out.
    if source.text[root.span.clone()].starts_with('(') {
        return decode(source, root).map(Document::Scenario);
    }
    decode(source, root)
}
