//! How a command ended, as the shell sees it.

use std::process::ExitCode;

/// The exit status. The worse of two is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The work was done, whatever the outcome of a chase.
    #[default]
    Done = 0,
    /// A check, an expectation, a stated length or an `exec` mover failed.
    Failed = 1,
    /// Bad usage, or input that can't be used.
    Unusable = 2,
}

impl Status {
    /// Keeps the worse of the two.
    pub fn worsen(&mut self, other: Self) {
        *self = other.max(*self);
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}
