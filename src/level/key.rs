//! The keys of a level's header.

use std::fmt;

/// A header key. Those that are settings are flags too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Version,
    Title,
    About,
    Format,
    Legend,
    Under,
    Mover,
    Player,
    Route,
    Moves,
    Seed,
    Trail,
    Heading,
    Leader,
    HeadStart,
    Ticks,
    From,
    To,
    Links,
    Allow,
    Expect,
}

impl Key {
    /// In the order in which a new file lists them.
    pub const ALL: [Self; 21] = [
        Self::Version,
        Self::Title,
        Self::About,
        Self::Format,
        Self::Legend,
        Self::Under,
        Self::Mover,
        Self::Player,
        Self::Route,
        Self::Moves,
        Self::Seed,
        Self::Trail,
        Self::Heading,
        Self::Leader,
        Self::HeadStart,
        Self::Ticks,
        Self::From,
        Self::To,
        Self::Links,
        Self::Allow,
        Self::Expect,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Version => "version",
            Self::Title => "title",
            Self::About => "about",
            Self::Format => "format",
            Self::Legend => "legend",
            Self::Under => "under",
            Self::Mover => "mover",
            Self::Player => "player",
            Self::Route => "route",
            Self::Moves => "moves",
            Self::Seed => "seed",
            Self::Trail => "trail",
            Self::Heading => "heading",
            Self::Leader => "leader",
            Self::HeadStart => "head-start",
            Self::Ticks => "ticks",
            Self::From => "from",
            Self::To => "to",
            Self::Links => "links",
            Self::Allow => "allow",
            Self::Expect => "expect",
        }
    }

    /// The key of that name, in any case and spaced in any way.
    pub fn named(written: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|key| same_name(written, key.name()))
    }

    /// Whether a second line adds to the first.
    pub const fn repeats(self) -> bool {
        use Key::{About, Allow, Expect, From, Legend, Links, Mover, Route, Under};
        matches!(self, About | Legend | Under | Mover | Route | From | Links | Allow | Expect)
    }
}

/// Whether two names differ only in case, spaces, hyphens and underscores.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b" \t-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
