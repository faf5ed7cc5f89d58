//! A `troll` line, which gives the trolls of one character a mover of their own.

use super::SettingError;
use super::value::Word;

#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{glyph} {mover}")]
pub struct TrollKind {
    pub glyph: char,
    /// As `NAME[:option=value,...]`.
    pub mover: String,
}

impl TrollKind {
    pub(crate) fn parse(value: Word) -> Result<Self, SettingError> {
        let (glyph, mover) = value.text.split_once(char::is_whitespace).unwrap_or((value.text, ""));
        let name = mover.split(':').next().unwrap_or_default();
        // Several words are an old level's note, unless they look like a mover that has lost its colon.
        match (glyph.parse(), name.split_whitespace().count() == 1 || name.contains('=')) {
            (Ok(glyph), true) => Ok(Self { glyph, mover: mover.trim().to_owned() }),
            _ => Err(value.is_not(
                "a character and its mover",
                "write one character, a space and the mover, as in `g guard:sight=6`",
            )),
        }
    }
}
