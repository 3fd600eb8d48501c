//! The body in 3D with its arrows, for the player and the GIF.

mod animation;
pub(crate) mod html;
mod mesh;
mod player;
mod props;
mod stage;

pub(crate) use player::{player, player_page};
