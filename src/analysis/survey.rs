//! Which regions of a level are in play.

use crate::grid::{Regions, Tile};
use crate::jobs::pace;
use crate::level::{Format, Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// A troll or the player starts in it.
    Reached,
    /// It is drawn as a place to walk, but no one starts in it.
    Sealed,
    /// The blank outside of a drawn map, water with no marker in it, or ornament.
    Scenery,
}

/// What each region is for.
#[derive(Clone, Debug)]
pub(super) struct Survey {
    grounds: Vec<Ground>,
}

impl Survey {
    pub async fn of(level: &Level, regions: &Regions) -> Self {
        let mut grounds = vec![Ground::Scenery; regions.sizes().len()];
        let mut mark = |at, ground| {
            if let Some(region) = regions.at(at) {
                grounds[region] = ground;
            }
        };
        // A Sokoban puzzle is the player's region. Pockets in its walls are ornament.
        let is_puzzle = level.format == Format::Sokoban;
        for (at, &tile) in level.grid.positions().zip(level.grid.tiles()) {
            let is_land = !tile.blocks() && tile != Tile::Water;
            if is_land && !is_puzzle && !level.source.is_outside(at) {
                mark(at, Ground::Sealed);
            }
            pace(1).await;
        }
        for point in &level.waypoints {
            mark(point.at, Ground::Sealed);
        }
        for at in level.troll_starts().into_iter().chain(level.player_start()) {
            mark(at, Ground::Reached);
        }
        Self { grounds }
    }

    /// A wall has no region, and counts as scenery.
    pub fn ground(&self, region: Option<usize>) -> Ground {
        region.and_then(|region| self.grounds.get(region)).copied().unwrap_or(Ground::Scenery)
    }
}
