//! The bands of a heat map, which the screen and the `heat` command share.

use super::{HeatMap, Start};
use crate::level::Outcome;

/// What became of a start, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    Direct,
    Patrol,
    Detour,
    LongDetour,
    Failed(Outcome),
}

impl Shade {
    const ALL: [Self; 9] = [
        Self::Direct,
        Self::Patrol,
        Self::Detour,
        Self::LongDetour,
        Self::Failed(Outcome::Unreachable),
        Self::Failed(Outcome::Stuck),
        Self::Failed(Outcome::Looping),
        Self::Failed(Outcome::Timeout),
        Self::Failed(Outcome::Error),
    ];

    pub fn of(start: &Start, map: &HeatMap) -> Self {
        match (start.outcome, start.detour) {
            (outcome, _) if map.is_failure(outcome) => Self::Failed(outcome),
            (Outcome::Looping, _) => Self::Patrol,
            (_, Some(2.0..)) => Self::LongDetour,
            (_, Some(1.25..)) => Self::Detour,
            _ => Self::Direct,
        }
    }

    /// Each has a character of its own, so colour is only a help.
    pub const fn glyph(self) -> char {
        self.words().0
    }

    pub const fn name(self) -> &'static str {
        self.words().1
    }

    pub const fn meaning(self) -> &'static str {
        self.words().2
    }

    const fn words(self) -> (char, &'static str, &'static str) {
        match self {
            Self::Direct => ('.', "caught", "caught, at under 1.25 times the least cost"),
            Self::Patrol => ('o', "patrol", "looping, as a patrol should"),
            Self::Detour => {
                ('+', "caught, 1.25× cost", "caught, at 1.25 to 2 times the least cost")
            }
            Self::LongDetour => ('*', "caught, 2× cost", "caught, at twice the least cost or more"),
            Self::Failed(outcome) => {
                let glyph = match outcome {
                    Outcome::Unreachable => 'U',
                    Outcome::Stuck => 'S',
                    Outcome::Looping => 'L',
                    Outcome::Timeout => '?',
                    Outcome::Caught | Outcome::Error => '!',
                };
                (glyph, outcome.name(), outcome.name())
            }
        }
    }
}

impl HeatMap {
    /// How many starts have each shade, leaving out those that none has.
    pub fn shades(&self) -> Vec<(Shade, usize)> {
        let count =
            |shade| self.starts().iter().filter(|start| Shade::of(start, self) == shade).count();
        Shade::ALL
            .into_iter()
            .map(|shade| (shade, count(shade)))
            .filter(|&(_, count)| count > 0)
            .collect()
    }
}
