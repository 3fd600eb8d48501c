//! Every integration test, in one binary so that the library is linked once.

mod bad_input;
mod cases;
mod catalogue;
mod closed_form;
mod command_line;
mod common;
mod compatibility;
mod csv_files;
mod engines;
mod extremes;
mod free_bodies;
mod grading;
mod layout;
mod lecture;
mod library;
mod limits;
mod loads;
mod map;
mod outputs;
mod planar;
mod scenario_data;
mod scenario_files;
mod stepping;
mod structure;
mod sweep;
