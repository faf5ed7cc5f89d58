//! How a run can end, and the `expect` lines that say how it should.

use std::fmt;

use super::named::named;
use super::value::Word;
use super::{SettingError, Tick};

named! {
    /// How a run ended.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Outcome {
        /// A troll and the player share a tile.
        Caught = "caught",
        /// The mover has proved that there is no way.
        Unreachable = "unreachable",
        /// The troll stands still, and will for ever.
        Stuck = "stuck",
        /// The run has returned to an earlier state.
        Looping = "looping",
        /// None of the others within the cap on ticks.
        Timeout = "timeout",
        /// An outside mover broke its protocol.
        Error = "error",
    }
    pub(crate) const ALL;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Exactly(Outcome),
    /// Anything but `caught`.
    Fails,
}

impl Expected {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exactly(outcome) => outcome.name(),
            Self::Fails => "fails",
        }
    }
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
    /// Reads `MOVER OUTCOME [<= TICKS] [>= TICKS]`, from the right: a mover's options may hold spaces.
    pub(super) fn parse(value: Word) -> Result<Self, SettingError> {
        const FORM: &str = "write MOVER OUTCOME [<= TICKS] [>= TICKS], as in `astar caught <= 30`";
        let (mut rest, mut at_most, mut at_least) = (value.text, None, None);
        while let Some(sign) = rest.rfind(['<', '>']) {
            let (before, bound) = rest.split_at(sign);
            let (limit, ticks) = match bound.split_at_checked(2) {
                Some(("<=", ticks)) if at_most.is_none() => (&mut at_most, ticks),
                Some((">=", ticks)) if at_least.is_none() => (&mut at_least, ticks),
                _ => return Err(value.part(bound).is_not("a bound that fits here", FORM)),
            };
            *limit = Some(value.part(ticks.trim()).number("a tick", 0..=Tick::MAX.into())? as Tick);
            rest = before.trim_end();
        }
        let (mover, outcome) = rest
            .rsplit_once(char::is_whitespace)
            .ok_or_else(|| value.is_not("a mover and an outcome", FORM))?;
        let outcomes = [&Outcome::ALL.map(Expected::Exactly)[..], &[Expected::Fails]].concat();
        let outcome = value.part(outcome).one_of("an outcome", &outcomes, Expected::name)?;
        Ok(Self { mover: mover.trim_end().to_owned(), outcome, at_most, at_least })
    }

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

/// As a header writes it: `astar caught <= 30`.
impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.mover, self.outcome.name())?;
        for (sign, bound) in [("<=", self.at_most), (">=", self.at_least)] {
            if let Some(ticks) = bound {
                write!(f, " {sign} {ticks}")?;
            }
        }
        Ok(())
    }
}
