//! The cheapest cost between one tile and every other: Dijkstra's search with no goal.

use std::sync::Arc;

use super::best_first::best_first;
use super::steps::Steps;
use super::visits::Visits;
use super::{Atlas, Scores, Scratch};
use crate::grid::{Cost, Grid, Pos};

/// It takes eight bytes a tile.
#[derive(Debug)]
pub struct Distances {
    grid: Arc<Grid>,
    visits: Visits,
}

impl Distances {
    /// The cost of going to `pos`, of those from [`distances_from`].
    pub fn to(&self, pos: Pos) -> Option<Cost> {
        self.grid.index(pos).and_then(|_| self.visits.cost_so_far(pos))
    }

    /// The cost of coming from `pos`, of those from [`distances_to`].
    pub fn from(&self, pos: Pos) -> Option<Cost> {
        self.to(pos)
    }
}

pub fn distances_from(atlas: &Atlas, from: Pos, scratch: &mut Scratch) -> Distances {
    flood(atlas, from, Steps::walked(atlas), scratch)
}

/// A step into swamp costs more than the step back out, so these differ from [`distances_from`].
pub fn distances_to(atlas: &Atlas, to: Pos, scratch: &mut Scratch) -> Distances {
    flood(atlas, to, Steps::walked_back(atlas), scratch)
}

fn flood(atlas: &Atlas, source: Pos, steps: Steps, scratch: &mut Scratch) -> Distances {
    let grid = Arc::clone(atlas.board().grid());
    let mut visits = Visits::default();
    visits.restart(&grid);
    if grid.is_open(source) {
        let score = |g, _| Scores::of_a_star(g, Cost::ZERO);
        best_first((source, None), &steps, score, &mut scratch.bands, &mut visits, &mut ());
    }
    Distances { grid, visits }
}
