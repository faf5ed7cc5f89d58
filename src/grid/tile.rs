//! The kinds of terrain.

use std::fmt;

/// The terrain of one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// Open ground.
    #[default]
    Floor,
    /// Open ground that the `road` mover keeps to.
    Road,
    /// Open ground that costs three times as much to enter.
    Swamp,
    /// Open, but only to someone who is already in water.
    Water,
    /// Blocks steps and sight.
    Wall,
    /// Blocks steps and sight.
    Tree,
}

impl Tile {
    pub(crate) const ALL: [Self; 6] =
        [Self::Floor, Self::Road, Self::Swamp, Self::Water, Self::Wall, Self::Tree];

    /// Whether no one can stand here.
    pub const fn blocks(self) -> bool {
        matches!(self, Self::Wall | Self::Tree)
    }

    /// Whether someone on this tile may enter `other`: land and water block each other.
    pub(crate) const fn joins(self, other: Self) -> bool {
        // Without short cuts, which on a ragged map cost more than they save.
        !(self.blocks() | other.blocks())
            & (matches!(self, Self::Water) == matches!(other, Self::Water))
    }

    /// What the length of a step onto this tile is multiplied by.
    pub(crate) const fn cost_factor(self) -> u64 {
        if matches!(self, Self::Swamp) { 3 } else { 1 }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Road => "road",
            Self::Swamp => "swamp",
            Self::Water => "water",
            Self::Wall => "wall",
            Self::Tree => "tree",
        }
    }

    /// How a level file writes it.
    pub(crate) const fn glyph(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Road => '=',
            Self::Swamp => '~',
            Self::Water => '≈',
            Self::Wall => '#',
            Self::Tree => '^',
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
