//! What every mover is: a rule that decides, and a description for menus, help and the panel.

use std::fmt;

use super::{Decision, MoverSpec, Senses};
use crate::grid::Moves;
use crate::search::Strategy;

/// One troll's rule, with whatever that troll remembers.
pub trait Mover: CloneMover + fmt::Debug + Send + Sync {
    /// Picks the next step. The troll always takes it, so a mover may remember it as taken.
    fn decide(&mut self, senses: &mut Senses) -> Decision;

    /// For a mover that can go round in circles: all that it remembers, besides its tile and its
    /// step, as one number. When the three come again, the run is proved to be `looping`.
    fn memory(&self) -> Option<u64> {
        None
    }
}

/// Lets a run be copied, which is how it rewinds. Deriving `Clone` is enough to get it.
pub trait CloneMover {
    fn clone_mover(&self) -> Box<dyn Mover>;
}

impl<M: Mover + Clone + 'static> CloneMover for M {
    fn clone_mover(&self) -> Box<dyn Mover> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Mover> {
    fn clone(&self) -> Self {
        self.clone_mover()
    }
}

/// A mover's entry in the registry.
#[derive(Debug)]
pub struct MoverKind {
    pub name: &'static str,
    pub summary: &'static str,
    /// The pseudocode, of which each decision names one line. The panel has room for 28 characters.
    pub rules: &'static [&'static str],
    pub options: &'static [MoverOption],
    pub role: Role,
    pub recipe: Recipe,
}

/// What a mover is trying to do, which says how its run is shown and judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Heads for the player, whose place it always knows.
    Hunts,
    /// Heads for the player, and acts on whether the player is in sight.
    Watches,
    /// Follows the crumbs.
    Tracks,
    /// Heads for the player by way of the waypoint graph.
    Navigates,
    /// Has no goal, and keeps to the road.
    Drives,
    /// Has no goal, and may go anywhere.
    Explores,
}

impl Role {
    /// Whether going round for ever is success.
    pub const fn patrols(self) -> bool {
        matches!(self, Self::Drives | Self::Explores)
    }
}

/// How to make a mover from its options.
#[derive(Clone, Copy, Debug)]
pub enum Recipe {
    /// It has a rule of its own.
    Rule(fn(&MoverSpec) -> Box<dyn Mover>),
    /// It plans with this search, and walks the plan.
    Search(fn(&MoverSpec, Moves) -> Strategy),
}

/// One `option=value` that a mover takes.
#[derive(Debug, PartialEq)]
pub struct MoverOption {
    pub name: &'static str,
    pub help: &'static str,
    pub values: Values,
}

#[derive(Debug, PartialEq)]
pub enum Values {
    /// One of these. The first is the default.
    Words(&'static [&'static str]),
    /// A number from `least` to `most`, which the menu changes by `step`.
    Number { default: f64, least: f64, most: f64, step: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Word(&'static str),
    Number(f64),
}

impl MoverOption {
    pub fn default_value(&self) -> Value {
        match self.values {
            Values::Words(words) => Value::Word(words.first().copied().unwrap_or_default()),
            Values::Number { default, .. } => Value::Number(default),
        }
    }

    /// The value written as `text`, if this option takes it.
    pub fn parse(&self, text: &str) -> Option<Value> {
        match self.values {
            Values::Words(words) => words
                .iter()
                .find(|word| word.eq_ignore_ascii_case(text))
                .map(|word| Value::Word(word)),
            Values::Number { least, most, .. } => text
                .parse()
                .ok()
                .filter(|number| (least..=most).contains(number))
                .map(Value::Number),
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Words(words) => f.write_str(&words.join("|")),
            Self::Number { least, most, .. } => write!(f, "a number from {least} to {most}"),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => word.fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}
