//! Tiles that hang together: the flood fill, and the parts of a map that no legal step leaves.

use std::collections::VecDeque;
use std::{iter, mem};

use super::{Dir, DirSet, Grid, Moves, Pos};
use crate::jobs::{finish, pace, spend};

/// A flood fill. It takes no tile twice, even over several fills.
pub struct Flood<'a> {
    grid: &'a Grid,
    is_taken: Vec<bool>,
    frontier: VecDeque<Pos>,
}

impl<'a> Flood<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        spend(grid.tiles().len() / 64);
        Self { grid, is_taken: vec![false; grid.tiles().len()], frontier: VecDeque::new() }
    }

    /// `seed` and all that the `steps` from each tile lead on to, nearest first.
    pub fn fill(&mut self, seed: Pos, steps: impl Fn(Pos) -> DirSet) -> impl Iterator<Item = Pos> {
        self.frontier.clear();
        self.take(seed);
        iter::from_fn(move || {
            let at = self.frontier.pop_front()?;
            steps(at).iter().for_each(|dir| self.take(at.step(dir)));
            Some(at)
        })
    }

    /// How many tiles such a fill takes.
    pub async fn count(&mut self, seed: Pos, steps: impl Fn(Pos) -> DirSet) -> usize {
        let mut tiles = 0;
        for _ in self.fill(seed, steps) {
            tiles += 1;
            pace(8).await;
        }
        tiles
    }

    #[inline]
    fn take(&mut self, at: Pos) {
        if self.grid.index(at).is_some_and(|index| !mem::replace(&mut self.is_taken[index], true)) {
            self.frontier.push_back(at);
        }
    }
}

/// Every open tile's region. Nothing cuts a corner, so regions are the same with four moves or eight.
#[derive(Debug)]
pub struct Regions {
    /// One more than each tile's region; 0 where it blocks.
    labels: Vec<u32>,
    width: i32,
    sizes: Vec<u32>,
}

impl Regions {
    pub fn of(grid: &Grid) -> Self {
        finish(Self::in_slices(grid))
    }

    /// Regions are numbered from 0, in the reading order of their first tiles.
    pub async fn in_slices(grid: &Grid) -> Self {
        let is_legal = |at, dir: &Dir| grid.obstacle(at, *dir, Moves::Four).is_none();
        let steps = |at| Dir::STRAIGHT.into_iter().filter(|dir| is_legal(at, dir)).collect();
        let (mut labels, mut sizes) = (vec![0; grid.tiles().len()], Vec::new());
        let mut flood = Flood::new(grid);
        for (first, tile) in grid.tiles().iter().enumerate() {
            if !tile.blocks() && labels[first] == 0 {
                let (label, mut size) = (sizes.len() as u32 + 1, 0);
                for index in flood.fill(grid.pos(first), steps).filter_map(|at| grid.index(at)) {
                    (labels[index], size) = (label, size + 1);
                    pace(4).await;
                }
                sizes.push(size);
            }
            pace(1).await;
        }
        Self { labels, width: grid.width(), sizes }
    }

    /// The region of `pos`, unless it blocks.
    pub fn at(&self, pos: Pos) -> Option<usize> {
        if !(0..self.width).contains(&pos.x) || !(0..Grid::MAX_SIDE).contains(&pos.y) {
            return None;
        }
        let label = self.labels.get((pos.y * self.width + pos.x) as usize)?;
        (*label as usize).checked_sub(1)
    }

    /// How many tiles each region has.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    pub fn connects(&self, from: Pos, to: Pos) -> bool {
        self.at(from).is_some_and(|region| self.at(to) == Some(region))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corners_and_shores_part_regions() {
        let regions = Regions::of(&Grid::sketch(".#≈≈/#..."));
        assert_eq!(regions.sizes(), [1, 2, 3]);
        assert!(regions.connects(Pos::new(1, 1), Pos::new(3, 1)));
        assert!(!regions.connects(Pos::new(0, 0), Pos::new(1, 1)));
        assert_eq!(regions.at(Pos::new(1, 0)), None);
    }
}
