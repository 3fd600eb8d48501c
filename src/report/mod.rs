//! Results as tables, sentences and CSV.

mod catalogue;
mod cautions;
mod csv;
mod grade;
mod remarks;
mod summary;
mod table;

pub(crate) use csv::TRAJECTORY_COLUMNS;
pub(crate) use table::Table;
