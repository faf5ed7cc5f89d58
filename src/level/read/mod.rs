//! Reading a file into levels.
//!
//! 1. `lines` tells header lines, titles and rows apart, and `sections` groups them by level.
//! 2. `header` reads the settings.
//! 3. `frame` (or `json`, `literal` or `movingai`) finds the cells, and `sheet` lays them out as characters.
//! 4. `dialect` says what each character means, and `build` makes the grid.
//! 5. `markers` settles where the trolls and the player start.

mod build;
mod dialect;
mod frame;
mod header;
mod json;
mod lines;
mod literal;
mod markers;
mod maze;
mod movingai;
mod outside;
mod sections;
mod shape;
mod sheet;
mod unknown;

pub(super) use build::{Reading, marker_stands_on_road};
pub(super) use markers::walk;

use super::encoding::{Encoding, decode};
use super::file::{MAX_FILE_BYTES, too_large};
use super::source::Text;
use super::{Level, LevelError, Settings};
use sections::Section;

/// The levels of one file, each read when its turn comes.
pub struct Levels {
    text: Text,
    pub(super) encoding: Encoding,
    sections: std::vec::IntoIter<Section>,
    flags: Settings,
}

impl Levels {
    /// Finds the levels in a file of any format. There is at least one.
    pub fn new(bytes: &[u8], flags: &Settings) -> Result<Self, LevelError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let (text, encoding) = decode(bytes)?;
        let text = Text::new(text);
        let sections = sections::split(&text, flags)?.into_iter();
        Ok(Self { text, encoding, sections, flags: flags.clone() })
    }

    /// The level that `nth` would give, which leaves the others as they are.
    pub fn get(&self, index: usize) -> Option<Result<Level, LevelError>> {
        let section = self.sections.as_slice().get(index)?;
        Some(Reading::new(&self.text, section, &self.flags).map(|reading| reading.level))
    }

    /// The same as `nth`, with all that was worked out on the way to the level.
    pub(super) fn nth_reading(&mut self, skipped: usize) -> Option<Result<Reading, LevelError>> {
        Some(Reading::new(&self.text, &self.sections.nth(skipped)?, &self.flags))
    }
}

impl Iterator for Levels {
    type Item = Result<Level, LevelError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        Some(self.nth_reading(skipped)?.map(|reading| reading.level))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.sections.size_hint()
    }
}

impl ExactSizeIterator for Levels {}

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
