//! Results as tables, sentences and CSV.

mod angles;
mod catalogue;
mod cautions;
mod csv;
mod engine_remarks;
mod engines;
mod faults;
mod flags;
mod grade;
mod gyro;
mod gyro_csv;
mod map;
mod marks;
mod method_card;
mod overlay;
mod remarks;
mod studies;
mod summary;
mod sweep;
mod table;
mod vary;
mod verdict;

pub(crate) use catalogue::topic;
pub(crate) use csv::TRAJECTORY_COLUMNS;
pub(crate) use engines::{engines_page, engines_text};
pub(crate) use flags::with_flags;
pub use grade::grade;
pub(crate) use gyro_csv::{GYRO_COLUMNS, Stream};
pub(crate) use marks::{Marked, Marks};
pub(crate) use overlay::Overlay;
pub(crate) use studies::runs_at_several_steps;
pub use studies::{compare, map, sweep};
pub(crate) use table::Table;
pub(crate) use vary::vary;
