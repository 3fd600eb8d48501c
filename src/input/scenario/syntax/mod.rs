//! RON as text: where each value is, and what is wrong with text that is not RON.
//!
//! The `ron` crate decides what is valid, and reads each number and string. It does not say where a
//! value is, so a tree of spans is built here. Nothing in this module knows a scenario's fields.

mod arithmetic;
mod diagnose;
mod layout;
mod locate;
mod source;
mod token;
mod tree;

pub(super) use arithmetic::as_arithmetic;
pub(super) use diagnose::decimal_comma;
pub(super) use layout::{lay_out, on_one_line};
pub(crate) use locate::locate;
pub(crate) use source::Source;
pub(crate) use tree::Value;
