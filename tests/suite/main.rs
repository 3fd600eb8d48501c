//! Every integration test, in one binary so that the library is linked once.

mod cases;
mod common;
mod engines;
