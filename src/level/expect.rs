//! How a run can end, and the `expect` lines that say how it should.

use std::fmt;

use super::Tick;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Outcome {
    /// A troll and the player share a tile.
    Caught,
    /// The mover has proved that there is no way.
    Unreachable,
    /// The troll stands still, and will for ever.
    Stuck,
    /// The run has returned to an earlier state.
    Looping,
    /// None of the others within the cap on ticks.
    Timeout,
    /// An outside mover broke its protocol.
    Error,
}

impl Outcome {
    pub(crate) const ALL: [Self; 6] =
        [Self::Caught, Self::Unreachable, Self::Stuck, Self::Looping, Self::Timeout, Self::Error];

    /// Its name in `expect` lines and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Caught => "caught",
            Self::Unreachable => "unreachable",
            Self::Stuck => "stuck",
            Self::Looping => "looping",
            Self::Timeout => "timeout",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Exactly(Outcome),
    /// Anything but `caught`.
    Fails,
}

/// One `expect` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    pub mover: String,
    pub outcome: Expected,
    pub at_most: Option<Tick>,
    pub at_least: Option<Tick>,
}

impl Expectation {
    /// Whether a run that ended so, at that tick, meets it.
    pub fn is_met(&self, outcome: Outcome, ticks: Tick) -> bool {
        let ended_so = match self.outcome {
            Expected::Exactly(expected) => outcome == expected,
            Expected::Fails => outcome != Outcome::Caught,
        };
        ended_so
            && self.at_most.is_none_or(|most| ticks <= most)
            && self.at_least.is_none_or(|least| ticks >= least)
    }
}
