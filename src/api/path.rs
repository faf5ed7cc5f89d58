//! Finding the cheapest path.

use std::sync::Arc;

use super::Level;
use crate::grid::Pos;
use crate::jobs::finish;
use crate::search::{self, Atlas, Scratch};

/// Finds paths on one level. Keep it between searches: it holds the prepared map and its working space.
///
/// ```
/// use trollpath::{Level, Pathfinder, Pos};
///
/// let mut pathfinder = Pathfinder::new(&Level::parse("T#P\n...")?);
/// let path = pathfinder.shortest_path(Pos::new(0, 0), Pos::new(2, 0)).expect("there is a way round");
/// assert_eq!((path.tiles().len(), path.cost()), (5, 4.0));
/// # Ok::<(), trollpath::Error>(())
/// ```
#[derive(Debug)]
pub struct Pathfinder {
    atlas: Arc<Atlas>,
    scratch: Scratch,
}

/// A way from one tile to another, by legal steps.
#[derive(Clone, Debug)]
pub struct Path(search::Path);

impl Pathfinder {
    /// It steps in four directions or eight, as the level's `moves` says.
    pub fn new(level: &Level) -> Self {
        Self { atlas: finish(Atlas::new(&level.0)), scratch: Scratch::default() }
    }

    /// A path of the least cost; none if there is no way, or if either end is not an open tile.
    /// Which of several equally cheap paths it is may change between versions.
    pub fn shortest_path(&mut self, from: Pos, to: Pos) -> Option<Path> {
        finish(search::cheapest_path(&self.atlas, from, to, &self.scratch)).map(Path)
    }
}

impl Path {
    /// Every tile in order, both ends included.
    pub fn tiles(&self) -> &[Pos] {
        &self.0.tiles
    }

    /// A straight step costs 1 and a diagonal √2, times the [cost](crate::Tile::cost_factor) of the tile entered.
    pub fn cost(&self) -> f64 {
        self.0.cost.as_f64()
    }
}
