//! Figures, the player, tables and CSV, from plain data.

mod camera;
mod canvas;
mod catalogue;
mod chart;
mod csv;
mod figure;
mod mesh;
mod report;
mod table;

pub(crate) use canvas::missing_glyph;
pub use figure::Figure;
pub(crate) use table::Table;
