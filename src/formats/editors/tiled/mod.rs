//! Tiled maps. `tmx` and `tmj` read the two ways to save one into the same `Map`.
//!
//! The `tiled` crate is of no use here: it reads no JSON, and needs each tileset's file.

mod data;
mod layout;
mod map;
mod object;
pub mod tmj;
pub mod tmx;

pub use layout::import;
pub use map::Map;
