//! How a game character finds its way on a tile map, one decision at a time.

pub mod cancel;
pub mod dice;
pub mod text;

pub mod grid;

pub mod level;

pub mod search;

pub mod movers;

pub mod sim;

pub mod analysis;

pub mod view;

pub mod tui;

pub mod export;

pub mod cli;

mod api;

pub use api::{Decision, Error, Level, Path, Pathfinder, Run};
pub use grid::{Dir, Pos, Tile};
pub use level::Outcome;
