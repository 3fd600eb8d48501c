//! The true motion, and a method's errors against it.

pub(crate) mod measure;
pub(crate) mod reference;
