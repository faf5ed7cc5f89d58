//! Tiles of one sort that hang together, so that a finding can name them once.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Finding;
use crate::grid::{Dir, Grid, Pos};

#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    /// The first of its tiles in reading order.
    pub first: Pos,
    pub size: usize,
}

/// Every patch of the tiles that `belong`, largest first. `joins` says which steps stay in one.
pub(super) fn patches(
    grid: &Grid,
    belongs: impl Fn(Pos) -> bool,
    joins: impl Fn(Pos, Dir) -> bool,
) -> Vec<Patch> {
    let mut taken = vec![false; grid.tiles().len()];
    let mut take =
        |at| grid.index(at).is_some_and(|index| !std::mem::replace(&mut taken[index], true));
    let (mut patches, mut frontier) = (Vec::new(), VecDeque::new());
    for first in grid.positions().filter(|&at| belongs(at)) {
        if !take(first) {
            continue;
        }
        let mut size = 0;
        frontier.push_back(first);
        while let Some(at) = frontier.pop_front() {
            size += 1;
            let joined = Dir::ALL.into_iter().filter(|&dir| joins(at, dir));
            frontier.extend(joined.map(|dir| at.step(dir)).filter(|&next| take(next)));
        }
        patches.push(Patch { first, size });
    }
    patches.sort_by_key(|patch| Reverse(patch.size));
    patches
}

/// The tiles of the patch of `first`, nearest first, and no more than a finding holds.
pub(super) fn tiles_from(first: Pos, joins: impl Fn(Pos, Dir) -> bool) -> Vec<Pos> {
    let (mut tiles, mut taken) = (vec![first], FxHashSet::from_iter([first]));
    let mut done = 0;
    while let Some(&at) = tiles.get(done).filter(|_| tiles.len() < Finding::MOST_TILES) {
        let joined = Dir::ALL.into_iter().filter(|&dir| joins(at, dir));
        tiles.extend(joined.map(|dir| at.step(dir)).filter(|&next| taken.insert(next)));
        done += 1;
    }
    tiles.truncate(Finding::MOST_TILES);
    tiles
}

/// At most `most` of `all`, evenly spaced.
pub(super) fn some_of<T: Copy>(all: &[T], most: usize) -> impl Iterator<Item = T> + Clone {
    all.iter().copied().step_by(all.len().div_ceil(most).max(1))
}
