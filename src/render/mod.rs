//! Figures, the player, tables and CSV, from plain data.

mod animation;
mod camera;
mod canvas;
mod catalogue;
mod chart;
mod csv;
mod figure;
pub(crate) mod html;
mod mesh;
mod player;
mod report;
mod stage;
mod table;

pub(crate) use canvas::missing_glyph;
pub use figure::Figure;
pub(crate) use player::{player, player_page};
pub(crate) use table::Table;
