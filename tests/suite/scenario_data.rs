//! Scenarios as data: built, changed, written and read back.
