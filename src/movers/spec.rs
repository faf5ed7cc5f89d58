//! A mover with its options, as in `trace:hand=left`.

use std::fmt;
use std::sync::Arc;

use super::exec::Answers;
use super::planner::Planner;
use super::{Mover, MoverKind, MoverOption, Recipe, Value};
use crate::grid::Moves;
use crate::search::Strategy;
use crate::text::{printable, suggest};

/// A mover and the options given to it. Two are equal if they behave alike, however they were written.
#[derive(Clone, Debug)]
pub struct MoverSpec {
    kind: &'static MoverKind,
    given: Vec<(&'static MoverOption, Value)>,
    /// The program behind `exec`.
    answers: Option<Arc<Answers>>,
}

/// Why some text names no mover.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}; {help}")]
pub struct MoverError {
    pub message: String,
    pub help: String,
}

impl MoverError {
    pub(super) fn new(message: &str, help: &str) -> Self {
        Self { message: printable(message), help: printable(help) }
    }
}

impl MoverSpec {
    /// The mover with every option at its default.
    pub(super) const fn new(kind: &'static MoverKind) -> Self {
        Self { kind, given: Vec::new(), answers: None }
    }

    /// A mover that asks an outside program.
    pub(super) fn asking(kind: &'static MoverKind, answers: Arc<Answers>) -> Self {
        Self { answers: Some(answers), ..Self::new(kind) }
    }

    pub(super) const fn answers(&self) -> Option<&Arc<Answers>> {
        self.answers.as_ref()
    }

    /// Sets one option from its text, as in `hand=left`.
    pub(super) fn parse_option(&mut self, text: &str) -> Result<(), MoverError> {
        let mover = self.kind.name;
        let (name, value) = text.split_once('=').unwrap_or((text, ""));
        let (name, value) = (name.trim(), value.trim());
        let options = self.kind.options;
        let Some(option) = options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
        else {
            let names: Vec<_> = options.iter().map(|option| option.name).collect();
            let help =
                if names.is_empty() { "it takes none".into() } else { suggest(name, &names) };
            return Err(MoverError::new(&format!("`{mover}` has no option `{name}`"), &help));
        };
        let parsed = option.parse(value).ok_or_else(|| {
            let message = match value {
                "" => format!("the option `{name}` of `{mover}` needs `=` and a value"),
                _ => format!("the option `{name}` of `{mover}` can't be `{value}`"),
            };
            MoverError::new(&message, &format!("it takes {}", option.values))
        })?;
        self.given.retain(|(other, _)| *other != option);
        self.given.push((option, parsed));
        Ok(())
    }

    /// This mover with one option changed. A default is left unwritten.
    pub fn with(&self, option: &'static MoverOption, value: Value) -> Self {
        let mut changed = self.clone();
        changed.given.retain(|(other, _)| *other != option);
        if value != option.default_value() {
            changed.given.push((option, value));
        }
        changed
    }

    pub const fn kind(&self) -> &'static MoverKind {
        self.kind
    }

    pub fn value(&self, option: &MoverOption) -> Value {
        let given = self.given.iter().find(|(other, _)| *other == option);
        given.map_or_else(|| option.default_value(), |&(_, value)| value)
    }

    /// The value of an option that takes words.
    pub fn word(&self, option: &MoverOption) -> &'static str {
        match self.value(option) {
            Value::Word(word) => word,
            Value::Number(_) => "",
        }
    }

    /// The value of an option that takes a number.
    pub fn number(&self, option: &MoverOption) -> f64 {
        match self.value(option) {
            Value::Number(number) => number,
            Value::Word(_) => 0.0,
        }
    }

    /// The search that it plans with, if it is one of the searches.
    pub fn strategy(&self, moves: Moves) -> Option<Strategy> {
        match self.kind.recipe {
            Recipe::Search(strategy) => Some(strategy(self, moves)),
            Recipe::Rule(_) => None,
        }
    }

    /// A new troll's mind.
    pub fn build(&self, moves: Moves) -> Box<dyn Mover> {
        match self.kind.recipe {
            Recipe::Rule(build) => build(self),
            Recipe::Search(strategy) => Box::new(Planner::new(strategy(self, moves))),
        }
    }
}

impl PartialEq for MoverSpec {
    fn eq(&self, other: &Self) -> bool {
        self.kind.name == other.kind.name
            && self.kind.options.iter().all(|option| self.value(option) == other.value(option))
    }
}

impl fmt::Display for MoverSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.name)?;
        for (index, (option, value)) in self.given.iter().enumerate() {
            write!(f, "{}{}={value}", if index == 0 { ':' } else { ',' }, option.name)?;
        }
        Ok(())
    }
}
