//! How a game character finds its way on a tile map, one decision at a time.
//!
//! This is the engine of the `trollpath` visualizer. Load a [`Level`], and then either watch a mover's
//! [`Run`] on it, or ask a [`Pathfinder`] for the cheapest way across it.
//!
//! ```
//! use trollpath::{Level, Outcome, Run};
//!
//! let level = Level::parse("T.#.P\n.....")?;
//! assert_eq!(Run::new(&level, "line")?.finish(), Outcome::Stuck);
//! assert_eq!(Run::new(&level, "trace")?.finish(), Outcome::Caught);
//! # Ok::<(), trollpath::Error>(())
//! ```
//!
//! Everything that is documented here keeps working in later releases.

// The layers. Each imports only from those before it.
mod cancel;
mod dice;
mod text;

mod grid;

mod level;

mod search;

mod movers;

mod sim;

mod analysis;

mod view;

mod tui;

mod export;

mod cli;

#[warn(missing_docs)]
mod api;

pub use api::{Decision, Error, Level, Path, Pathfinder, Run};
pub use grid::{Dir, Pos, Tile};
pub use level::Outcome;

#[doc(hidden)]
pub mod internals;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
