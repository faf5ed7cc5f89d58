//! Reading a file into levels, in three steps.
//!
//! 1. A format that has a specification is known by its signature: `json`, `movingai`, `sokoban`,
//!    `markdown`, and what is `imported`.
//! 2. Otherwise `split` goes through the lines, and `table` finds the block of rows among them.
//!    `frame` cuts those into cells, which `sheet` lays out as symbols.
//! 3. `conventions` say what the symbols usually mean, and `weigh` holds that against `rivals`.
//!
//! `levels` takes each level through these. Then `build` makes its grid, and `markers` its starts.

mod block;
mod build;
mod conventions;
mod editors;
mod frame;
mod imported;
mod json;
mod json_text;
mod levels;
mod literal;
mod look;
mod markdown;
mod markers;
mod movingai;
mod outside;
mod patch;
mod rivals;
mod sections;
mod sokoban;
mod spacing;
mod split;
mod table;
mod unknown;
mod weigh;

use build::Reading;
pub use editors::is_companion;
use frame::Frame;
pub use levels::Levels;
pub use patch::{Original, PatchError};

use crate::level::{Level, LevelError, Settings};

/// Every level of a file, with `flags` laid over each header. One bad level spoils no other; the
/// outer error means that the whole file is unusable.
pub fn read(bytes: &[u8], flags: &Settings) -> Result<Vec<Result<Level, LevelError>>, LevelError> {
    Ok(Levels::new(bytes, flags)?.collect())
}

/// The one level that `text` holds, in any format.
pub fn parse(text: &str) -> Result<Level, LevelError> {
    let mut levels = Levels::new(text.as_bytes(), &Settings::default())?;
    match (levels.next(), levels.len()) {
        (Some(level), 0) => level,
        (_, more) => Err(LevelError::new(format!("the text holds {} levels, not one", more + 1))),
    }
}
