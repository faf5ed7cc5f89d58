//! Tiled maps. `tmx` and `tmj` read the two ways to save one into the same `Map`.
//!
//! The `tiled` crate is of no use here: it reads no JSON, and fails without a tileset's file.

mod data;
mod layout;
mod map;
mod object;
mod tileset;
pub mod tmj;
pub mod tmx;

pub use layout::import;
pub use map::Map;
