//! The keys of a level's header.

use super::named::named;

named! {
    /// A header key. Those that are settings are flags too.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
    pub enum Key {
        Version = "version",
        Title = "title",
        About = "about",
        Format = "format",
        Legend = "legend",
        Under = "under",
        Mover = "mover",
        Player = "player",
        Route = "route",
        Moves = "moves",
        Seed = "seed",
        Trail = "trail",
        Heading = "heading",
        Leader = "leader",
        HeadStart = "head-start",
        Ticks = "ticks",
        From = "from",
        To = "to",
        Links = "links",
        Allow = "allow",
        Expect = "expect",
    }
    /// In the order in which a new file lists them.
    pub const ALL;
}

impl Key {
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
