//! Choosing the starts: the map is cut into square cells, and each cell runs one of its tiles.

use std::sync::Arc;

use crate::analysis::survey::{Ground, Survey};
use crate::grid::Pos;
use crate::jobs::pace;
use crate::level::Level;
use crate::search::Atlas;

/// Past this many tiles to start on, an even sample of them is run.
pub const MOST_STARTS: usize = 10_000;

#[derive(Clone, Debug)]
pub(super) struct Sample {
    atlas: Arc<Atlas>,
    survey: Survey,
    /// How many tiles could be starts.
    pub tiles: usize,
    cells: Cells,
    /// The cell of each start. They are sorted.
    occupied: Vec<Cell>,
}

/// A row of cells, and a column.
pub(super) type Cell = (i32, i32);

/// A side need not be a whole number of tiles, so a sample can come close to the limit.
#[derive(Clone, Copy, Debug)]
struct Cells {
    per_tile: f64,
}

impl Cells {
    fn of(self, tile: Pos) -> Cell {
        ((f64::from(tile.y) * self.per_tile) as i32, (f64::from(tile.x) * self.per_tile) as i32)
    }

    /// How far `tile` is from the middle of its cell.
    fn off_centre(self, tile: Pos) -> f64 {
        let off = |along: i32, cell: i32| f64::from(along) * self.per_tile - f64::from(cell) - 0.5;
        let (row, column) = self.of(tile);
        off(tile.x, column).abs() + off(tile.y, row).abs()
    }
}

impl Sample {
    /// The sample, and the tiles that it runs.
    pub async fn of(level: &Level, atlas: &Arc<Atlas>) -> (Self, Vec<Pos>) {
        const SHRINK: f64 = 0.99;
        let survey = Survey::of(level, atlas.regions()).await;
        let sizes = atlas.regions().sizes().iter().enumerate();
        let in_play = sizes.filter(|&(region, _)| survey.ground(Some(region)) != Ground::Scenery);
        let tiles: usize = in_play.map(|(_, &size)| size as usize).sum();
        let fit = |starts: usize| (MOST_STARTS as f64 / starts as f64).sqrt().min(1.0);
        let cells = Cells { per_tile: fit(tiles) };
        let mut sample = Self { atlas: atlas.clone(), survey, tiles, cells, occupied: Vec::new() };
        loop {
            let chosen = sample.middle_tiles(level).await;
            if chosen.len() <= MOST_STARTS {
                sample.occupied = chosen.iter().map(|&at| sample.cell(at)).collect();
                return (sample, chosen);
            }
            sample.cells.per_tile *= fit(chosen.len()) * SHRINK;
        }
    }

    pub fn cell(&self, tile: Pos) -> Cell {
        self.cells.of(tile)
    }

    /// The number of the start in the same cell as `tile`.
    pub fn standing_for(&self, tile: Pos) -> Option<usize> {
        self.is_in_play(tile).then(|| self.occupied.binary_search(&self.cell(tile)).ok())?
    }

    fn is_in_play(&self, tile: Pos) -> bool {
        self.survey.ground(self.atlas.regions().at(tile)) != Ground::Scenery
    }

    /// Of each cell, the tile in play that is nearest its middle.
    async fn middle_tiles(&self, level: &Level) -> Vec<Pos> {
        let (last_row, last_column) = self.cell(Pos::new(level.grid.width(), level.grid.height()));
        let columns = last_column as usize + 1;
        let mut best: Vec<Option<Pos>> = vec![None; columns * (last_row as usize + 1)];
        for tile in level.grid.positions() {
            pace(2).await;
            if !self.is_in_play(tile) {
                continue;
            }
            let (row, column) = self.cell(tile);
            let best = &mut best[row as usize * columns + column as usize];
            if best.is_none_or(|best| self.cells.off_centre(tile) < self.cells.off_centre(best)) {
                *best = Some(tile);
            }
        }
        best.into_iter().flatten().collect()
    }
}
