//! The small parsers that the values of a level's header are made of.

use std::ops::{Range, RangeInclusive};

use crate::grid::{Pos, Tile};
use crate::text::{clipped, printable, suggest};

/// Whether two names differ only in case, spaces, hyphens and underscores.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b" \t-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// Why a value won't do for its key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}; {help}")]
pub struct SettingError {
    pub message: String,
    pub help: String,
    /// The bytes of the value that are at fault.
    pub span: Range<usize>,
}

/// A piece of a value, which remembers where it stands so that an error can point at it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl<'a> Word<'a> {
    pub fn new(value: &'a str) -> Self {
        Self { text: value, start: 0 }.part(value.trim())
    }

    /// The word for `part`, which must be a slice of this one's text.
    pub fn part(self, part: &'a str) -> Self {
        Self { text: part, start: self.start + offset_in(self.text, part) }
    }

    pub const fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Its pieces between white space.
    pub fn words(self) -> impl Iterator<Item = Self> {
        self.text.split_whitespace().map(move |part| self.part(part))
    }

    /// Its pieces between white space or commas.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let parts = self.text.split(|c: char| c == ',' || c.is_whitespace());
        parts.filter(|part| !part.is_empty()).map(move |part| self.part(part))
    }

    pub fn error(self, message: &str, help: &str) -> SettingError {
        SettingError { message: printable(message), help: printable(help), span: self.span() }
    }

    /// The error for a word that should have been `what`.
    pub fn is_not(self, what: &str, help: &str) -> SettingError {
        if self.text.is_empty() {
            self.error(&format!("{what} is missing"), help)
        } else {
            self.error(&format!("{} is not {what}", quoted(self.text)), help)
        }
    }

    /// Its text, which must not be empty.
    pub fn required(self, what: &str, help: &str) -> Result<String, SettingError> {
        if self.text.is_empty() { Err(self.is_not(what, help)) } else { Ok(self.text.to_owned()) }
    }

    /// Each of its [items](Self::items), parsed.
    pub fn list<T>(
        self,
        parse: fn(Self) -> Result<T, SettingError>,
    ) -> Result<Vec<T>, SettingError> {
        self.items().map(parse).collect()
    }

    pub fn one_of<T: Copy>(
        self,
        what: &str,
        choices: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T, SettingError> {
        choices.iter().copied().find(|&choice| same_name(self.text, name(choice))).ok_or_else(
            || {
                let names: Vec<_> = choices.iter().map(|&choice| name(choice)).collect();
                self.is_not(what, &suggest(self.text, &names))
            },
        )
    }

    pub fn number(self, what: &str, range: RangeInclusive<u64>) -> Result<u64, SettingError> {
        self.text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.is_not(what, &format!("write a whole number from {least} to {most}"))
        })
    }

    pub fn yes_or_no(self) -> Result<bool, SettingError> {
        match self.text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => Err(self.is_not("true or false", "write one of the two")),
        }
    }

    /// The ground written as `cost:5`, if that is what this sets out to be.
    pub fn priced_tile(self) -> Option<Result<Tile, SettingError>> {
        let is_meant = self.text.get(..4).is_some_and(|start| same_name(start, "cost"));
        let found = self.text.split_once(':').filter(|(word, _)| word.len() == 4);
        let found = found.and_then(|(_, cost)| Tile::priced(cost.parse().ok()?));
        let help = "write `cost:1` to `cost:255`, with no space";
        is_meant.then(|| found.ok_or_else(|| self.is_not("a cost from 1 to 255", help)))
    }

    /// `X,Y`, also as messages print it: `(X,Y)`.
    pub fn pos(self) -> Result<Pos, SettingError> {
        let inner = self.part(self.text.trim_matches(['(', ')', '[', ']']));
        let mut numbers = inner.items().map(|item| item.text.parse().ok().filter(|&n| n >= 0));
        match (numbers.next(), numbers.next(), numbers.next()) {
            (Some(Some(x)), Some(Some(y)), None) => Ok(Pos::new(x, y)),
            _ => Err(self.is_not("a tile", "write X,Y, counted from 0,0 at the top left")),
        }
    }
}

/// Where `part`, a slice of `whole`, starts in it.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// `text` in backquotes, cut short if it would swamp a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    format!("`{}`", clipped(text, LONGEST))
}
