//! A scenario's title, with the changes that were made to it.

use crate::base::text::{listed, printable, shortened};
use crate::input::scenario::Scenario;

impl Scenario {
    /// What no result of it may leave unsaid: how it differs from its file, and that a log has no true motion.
    pub(crate) fn provisos(&self) -> Option<String> {
        self.changes_in_words().into_iter().chain(self.log_in_words()).reduce(|a, b| format!("{a} {b}"))
    }

    fn changes_in_words(&self) -> Option<String> {
        let change =
            |(path, value): &(String, String)| format!("{path} = {}", shortened(&printable(value), 60));
        (!self.changes.is_empty())
            .then(|| format!("With {}.", listed(self.changes.iter().map(change), "and")))
    }

    /// The title, and below it the provisos.
    pub(crate) fn heading(&self) -> String {
        self.provisos().map_or_else(|| self.title(), |changes| format!("{}\n  {changes}", self.title()))
    }
}
