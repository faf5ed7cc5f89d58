//! What a search knows of each tile: the textbook's `cost_so_far`, `came_from` and closed set.

use super::steps::Stride;
use crate::grid::{Cost, Dir, Grid, Pos};

// One word holds it all. From the highest bits down:
//
//     search number (10) | expanded (1) | MOST_COST - cost (38) | steps (12) | direction (3)
//
// So a greater word is better knowledge: of a later search, or final, or cheaper. One comparison
// tells whether a way is an improvement, and a new search has nothing to clear.
const STEPS_SHIFT: u32 = 3;
const COST_SHIFT: u32 = 15;
const EXPANDED: u64 = 1 << 53;
const ONE_SEARCH: u64 = 1 << 54;
const MOST_STEPS: u64 = (1 << 12) - 1;
const MOST_COST: u64 = (1 << 38) - 1;

const _: () = {
    let side = Grid::MAX_SIDE as u64;
    assert!(side - 1 <= MOST_STEPS && side * side * Cost::DEAREST_STEP.0 <= MOST_COST);
};

/// Its callers ask only about tiles of the map.
#[derive(Debug, Default)]
pub struct Visits {
    words: Vec<u64>,
    width: usize,
    /// The search number, in its place in a word.
    search: u64,
}

impl Visits {
    /// Forgets everything, ready for a search of `grid`.
    pub fn restart(&mut self, grid: &Grid) {
        self.width = grid.width() as usize;
        self.search = self.search.wrapping_add(ONE_SEARCH);
        if self.search == 0 || self.words.len() < grid.tiles().len() {
            // The old words go first, so that the two never take memory at once.
            self.words = Vec::new();
            self.words = vec![0; grid.tiles().len()];
            self.search = ONE_SEARCH;
        }
    }

    /// Whether `at` is yet to be expanded, and `cost` beats every way to it so far.
    #[inline]
    pub fn is_improved_by(&self, at: Pos, cost: Cost) -> bool {
        self.word_for(cost) > self.words[self.index(at)]
    }

    #[inline]
    pub fn record(&mut self, at: Pos, cost: Cost, came_by: Stride) {
        let index = self.index(at);
        self.words[index] =
            self.word_for(cost) | u64::from(came_by.steps) << STEPS_SHIFT | came_by.dir as u64;
    }

    /// Closes a tile that has been reached, and gives its cost and the stride that led to it.
    /// Gives nothing if it was closed already.
    #[inline]
    pub fn expand(&mut self, at: Pos) -> Option<(Cost, Stride)> {
        let index = self.index(at);
        let word = self.words[index];
        self.words[index] = word | EXPANDED;
        (word & EXPANDED == 0).then(|| (cost_in(word), stride_in(word)))
    }

    /// The cost of the best way to `at`, if this search has reached it.
    pub fn cost_so_far(&self, at: Pos) -> Option<Cost> {
        let word = self.words[self.index(at)];
        (word >= self.search).then(|| cost_in(word))
    }

    /// The stride by which the search came to a tile that it has reached.
    pub fn came_by(&self, at: Pos) -> Stride {
        stride_in(self.words[self.index(at)])
    }

    #[inline]
    const fn index(&self, at: Pos) -> usize {
        at.y as usize * self.width + at.x as usize
    }

    #[inline]
    const fn word_for(&self, cost: Cost) -> u64 {
        self.search | (MOST_COST - cost.0) << COST_SHIFT
    }
}

#[inline]
const fn cost_in(word: u64) -> Cost {
    Cost(!word >> COST_SHIFT & MOST_COST)
}

#[inline]
const fn stride_in(word: u64) -> Stride {
    Stride { dir: Dir::ALL[word as usize % 8], steps: (word >> STEPS_SHIFT & MOST_STEPS) as u32 }
}
