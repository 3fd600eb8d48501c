//! The fields of `Reading` as the flags that a user types, on the command line and in the lab.

use crate::base::error::Error;

/// An error names a field in a code span, alone or with a value: `Reading::columns = t,qw`. Each field has the flag
/// of the same name, and the words around the span are left as they are.
pub(crate) fn with_flags(error: &Error) -> Error {
    let flag = |code: &str| {
        let field = code.strip_prefix("Reading::")?;
        let (field, value) = field.split_once(" =").unwrap_or((field, ""));
        Some(format!("--{}{value}", field.replace('_', "-")))
    };
    error.clone().reworded(|text| {
        text.split('`')
            .map(|piece| flag(piece).unwrap_or_else(|| piece.to_owned()))
            .collect::<Vec<_>>()
            .join("`")
    })
}
