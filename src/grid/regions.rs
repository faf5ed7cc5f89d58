//! The parts of a map that no legal step leaves.

use std::collections::VecDeque;

use super::{Dir, Grid, Moves, Pos};

/// Every open tile's region. Nothing cuts a corner, so regions are the same with four moves or eight.
#[derive(Debug)]
pub struct Regions {
    /// One more than each tile's region; 0 where it blocks.
    labels: Vec<u32>,
    width: i32,
    sizes: Vec<u32>,
}

impl Regions {
    /// Regions are numbered from 0, in the reading order of their first tiles.
    pub fn of(grid: &Grid) -> Self {
        let mut labels = vec![0; grid.tiles().len()];
        let mut sizes = Vec::new();
        let mut frontier = VecDeque::new();
        for (first, tile) in grid.tiles().iter().enumerate() {
            if tile.blocks() || labels[first] != 0 {
                continue;
            }
            let (label, mut size) = (sizes.len() as u32 + 1, 0);
            labels[first] = label;
            frontier.push_back(grid.pos(first));
            while let Some(at) = frontier.pop_front() {
                size += 1;
                for dir in Dir::STRAIGHT {
                    if let Some(next) = grid.index(at.step(dir))
                        && labels[next] == 0
                        && grid.obstacle(at, dir, Moves::Four).is_none()
                    {
                        labels[next] = label;
                        frontier.push_back(at.step(dir));
                    }
                }
            }
            sizes.push(size);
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
