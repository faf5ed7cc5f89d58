//! The two markers that every run starts from, and the ways to say where.

use super::{Key, Meaning};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Troll,
    Player,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Troll, Self::Player];

    pub const fn meaning(self) -> Meaning {
        [Meaning::Troll, Meaning::Player][self as usize]
    }

    /// The setting that overrules the grid.
    pub const fn setting(self) -> Key {
        [Key::From, Key::To][self as usize]
    }

    /// The header line that places it if the grid doesn't.
    pub const fn line(self) -> Key {
        [Key::Start, Key::Goal][self as usize]
    }

    /// The member of a JSON map that places it.
    pub const fn member(self) -> &'static str {
        ["start", "end"][self as usize]
    }
}
