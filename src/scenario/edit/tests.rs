//! Edits, from the argument to the scenario or the error.
