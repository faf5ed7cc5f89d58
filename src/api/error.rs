//! The one error of the public API.

use crate::level::LevelError;
use crate::text::printable;

/// Why a level, a setting or a mover can't be used. Its text names the cause and how to mend it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    place: Option<(usize, usize)>,
}

impl Error {
    pub(super) fn new(message: impl std::fmt::Display) -> Self {
        Self { message: printable(&message.to_string()), place: None }
    }

    pub(super) fn of_level(error: LevelError) -> Self {
        Self {
            place: error.place.as_ref().map(|place| (place.line, place.column)),
            ..Self::new(error)
        }
    }

    /// The line and the column of the fault in the level's file, both from 1, if it is in one place.
    pub const fn place(&self) -> Option<(usize, usize)> {
        self.place
    }
}
