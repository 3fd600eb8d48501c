//! An error's settings as the flags that a user types, on the command line and in the lab.

use crate::base::error::Error;

/// The settings that the library's errors speak of, and the flags that stand for them.
const FLAGS: [(&str, &str); 12] = [
    ("`Settings::max_steps`", "`--max-steps`"),
    ("`Settings::samples`", "`--samples`"),
    ("the `directions`", "`--directions`"),
    ("`Reading::columns = ", "`--columns "),
    ("`Reading::columns`", "`--columns`"),
    ("`Reading::zero_time`", "`--zero-time`"),
    ("`Reading::start_from_file`", "`--start-from-file`"),
    ("`Reading::frames`", "`--frames`"),
    ("`Reading::log`", "`--log`"),
    ("`Reading::euler`", "`--euler`"),
    ("`Reading::xyzw`", "`--xyzw`"),
    ("`Reading::wxyz`", "`--wxyz`"),
];

pub(crate) fn with_flags(error: &Error) -> Error {
    error.clone().reworded(|text| {
        FLAGS.iter().fold(text.to_owned(), |text, (setting, flag)| text.replace(setting, flag))
    })
}
