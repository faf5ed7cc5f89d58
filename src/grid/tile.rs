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
    /// Open ground that a legend gave as `cost:1`.
    Cost1,
    /// Open ground that costs 2 times the length of a step to enter.
    Cost2,
    /// Open ground that costs 3 times the length of a step to enter.
    Cost3,
    /// Open ground that costs 4 times the length of a step to enter.
    Cost4,
    /// Open ground that costs 5 times the length of a step to enter.
    Cost5,
    /// Open ground that costs 6 times the length of a step to enter.
    Cost6,
    /// Open ground that costs 7 times the length of a step to enter.
    Cost7,
    /// Open ground that costs 8 times the length of a step to enter.
    Cost8,
    /// Open ground that costs 9 times the length of a step to enter.
    Cost9,
}

impl Tile {
    /// Those that have a name and a character of their own.
    pub(crate) const NAMED: [Self; 6] =
        [Self::Floor, Self::Road, Self::Swamp, Self::Water, Self::Wall, Self::Tree];

    /// Those that are known only by their cost, from 1 to 9.
    #[rustfmt::skip]
    pub(crate) const PRICED: [Self; 9] = [
        Self::Cost1, Self::Cost2, Self::Cost3, Self::Cost4, Self::Cost5,
        Self::Cost6, Self::Cost7, Self::Cost8, Self::Cost9,
    ];

    pub(crate) const COUNT: usize = Self::NAMED.len() + Self::PRICED.len();

    /// Every kind, in the order of their declaration.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::NAMED.into_iter().chain(Self::PRICED)
    }

    /// The ground that costs that much to enter, if there is any.
    pub(crate) fn priced(cost: u8) -> Option<Self> {
        Self::PRICED.get(usize::from(cost).checked_sub(1)?).copied()
    }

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

    /// What the length of a step onto this tile is multiplied by: from 1 to 9.
    ///
    /// ```
    /// use trollpath::{Level, Pos, Tile};
    ///
    /// let level = Level::parse("legend: m=cost:5\n\nT~mP")?;
    /// let factors = [0, 1, 2].map(|x| level.tile(Pos::new(x, 0)).map(Tile::cost_factor));
    /// assert_eq!(factors, [Some(1), Some(3), Some(5)]);
    /// # Ok::<(), trollpath::Error>(())
    /// ```
    #[inline]
    pub const fn cost_factor(self) -> u64 {
        const FACTORS: &[u8; Tile::COUNT] = &[1, 1, 3, 1, 1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9];
        FACTORS[self as usize] as u64
    }

    /// Whether it is one of [`Self::PRICED`].
    pub(crate) const fn is_priced(self) -> bool {
        self as u8 >= Self::Cost1 as u8
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Road => "road",
            Self::Swamp => "swamp",
            Self::Water => "water",
            Self::Wall => "wall",
            Self::Tree => "tree",
            Self::Cost1 => "cost:1",
            Self::Cost2 => "cost:2",
            Self::Cost3 => "cost:3",
            Self::Cost4 => "cost:4",
            Self::Cost5 => "cost:5",
            Self::Cost6 => "cost:6",
            Self::Cost7 => "cost:7",
            Self::Cost8 => "cost:8",
            Self::Cost9 => "cost:9",
        }
    }

    /// How a level file writes it. A digit needs a `legend` line to say so.
    pub(crate) const fn glyph(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Road => '=',
            Self::Swamp => '~',
            Self::Water => '≈',
            Self::Wall => '#',
            Self::Tree => '^',
            _ => (b'0' + self.cost_factor() as u8) as char,
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
