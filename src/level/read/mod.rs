//! Reading a file into levels.
//!
//! The text is cut into [`sections`], one for each level. A section's [`header`] gives the
//! settings, and its rows become a [`sheet`] of characters. The [`dialect`] says what each
//! character means, and [`markers`] settles where the trolls and the player start.

mod build;
mod dialect;
mod header;
mod markers;
mod sections;
mod sheet;

pub(super) use build::marker_stands_on_road;

use super::encoding::decode;
use super::file::{MAX_FILE_BYTES, too_large};
use super::source::Text;
use super::{Level, LevelError, Settings};
use sections::Section;

/// The levels of one file, each read when its turn comes.
pub struct Levels {
    text: Text,
    sections: std::vec::IntoIter<Section>,
    flags: Settings,
}

impl Levels {
    /// Finds the levels in a file of any format. There is at least one.
    pub fn new(bytes: &[u8], flags: &Settings) -> Result<Self, LevelError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        let text = Text::new(decode(bytes)?.0);
        let sections = sections::split(&text, flags)?.into_iter();
        Ok(Self { text, sections, flags: flags.clone() })
    }
}

impl Iterator for Levels {
    type Item = Result<Level, LevelError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        Some(build::level(&self.text, &self.sections.nth(skipped)?, &self.flags))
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
