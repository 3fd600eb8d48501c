//! Changing one value of a scenario, as `PATH=VALUE` asks.
//!
//! The change is made in the text, which is then read as any file is. So an edit gives exactly what
//! the edited file gives.

mod argument;
mod draft;
mod numbers;
mod slot;
#[cfg(test)]
mod tests;

pub(crate) use argument::Edit;
pub(crate) use draft::Draft;
pub(crate) use numbers::Number;
