//! The kinds of file that a level can come from.

use std::fmt;

/// How a file's characters were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Format {
    MovingAi,
    Json,
    Digits,
    Pacman,
    Sokoban,
    Maze,
    #[default]
    Trollpath,
}

impl Format {
    /// In the order in which they are tried.
    pub const ALL: [Self; 7] = [
        Self::MovingAi,
        Self::Json,
        Self::Digits,
        Self::Pacman,
        Self::Sokoban,
        Self::Maze,
        Self::Trollpath,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::MovingAi => "movingai",
            Self::Json => "json",
            Self::Digits => "digits",
            Self::Pacman => "pacman",
            Self::Sokoban => "sokoban",
            Self::Maze => "maze",
            Self::Trollpath => "trollpath",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
