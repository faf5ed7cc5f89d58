//! Finds where a straight run across the map ends, 64 tiles at a time.

use crate::grid::{Board, Dir, Pos};

/// For each of N, E, S and W, one bit a tile: whether a run in that direction stops there.
#[derive(Debug)]
pub struct Stops {
    /// Each is laid out so that a step in its direction leads to the next bit.
    bits: [Vec<u64>; 4],
    width: usize,
    height: usize,
}

impl Stops {
    /// A run stops where it can go no further, and wherever `is_stop` says.
    pub fn new(board: &Board, is_stop: impl Fn(Pos, Dir) -> bool) -> Self {
        let grid = board.grid();
        let mut stops = Self {
            bits: std::array::from_fn(|_| vec![0; grid.tiles().len().div_ceil(64)]),
            width: grid.width() as usize,
            height: grid.height() as usize,
        };
        for (at, exits) in grid.positions().zip(board.exits()) {
            // No run enters a tile that has no exit.
            if exits.is_empty() {
                continue;
            }
            for dir in Dir::STRAIGHT {
                if !exits.contains(dir) || is_stop(at, dir) {
                    let bit = stops.bit(at, dir);
                    stops.bits[dir as usize / 2][bit / 64] |= 1 << (bit % 64);
                }
            }
        }
        stops
    }

    /// How many steps lead from `from` to the next stop. The first must be straight and legal.
    #[inline]
    pub fn run(&self, from: Pos, dir: Dir) -> u32 {
        let bits = &self.bits[dir as usize / 2];
        let first = self.bit(from, dir) + 1;
        let mut word = first / 64;
        let mut ahead = bits[word] & u64::MAX << (first % 64);
        while ahead == 0 {
            word += 1;
            ahead = bits[word];
        }
        (word * 64 + ahead.trailing_zeros() as usize + 1 - first) as u32
    }

    #[inline]
    const fn bit(&self, at: Pos, dir: Dir) -> usize {
        let (x, y) = (at.x as usize, at.y as usize);
        match dir {
            Dir::E => y * self.width + x,
            Dir::W => y * self.width + (self.width - 1 - x),
            Dir::S => x * self.height + y,
            _ => x * self.height + (self.height - 1 - y),
        }
    }
}
