//! The tiles that wait to be expanded, in three kinds of queue.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::grid::{Cost, Pos};

/// A queue that gives up the tile with the lowest `f` first.
pub trait Frontier {
    /// Leaves `start` alone in it.
    fn restart(&mut self, start: Pos, f: Cost);
    fn push(&mut self, at: Pos, f: Cost);
    fn pop(&mut self) -> Option<Pos>;
}

/// First in, first out: when every step counts the same, tiles join in order of `f`.
#[derive(Debug, Default)]
pub struct Queue(VecDeque<Pos>);

impl Frontier for Queue {
    fn restart(&mut self, start: Pos, _: Cost) {
        self.0.clear();
        self.0.push_back(start);
    }

    #[inline]
    fn push(&mut self, at: Pos, _: Cost) {
        self.0.push_back(at);
    }

    #[inline]
    fn pop(&mut self) -> Option<Pos> {
        self.0.pop_front()
    }
}

/// A binary heap, for any `f` at all. The newest wins a tie.
#[derive(Debug, Default)]
pub struct Heap {
    /// `f`, age, x and y, from the highest bits down: one number compares faster than four.
    entries: BinaryHeap<Reverse<u128>>,
    pushes: u32,
}

impl Frontier for Heap {
    fn restart(&mut self, start: Pos, f: Cost) {
        self.entries.clear();
        self.pushes = 0;
        self.push(start, f);
    }

    #[inline]
    fn push(&mut self, at: Pos, f: Cost) {
        self.pushes += 1;
        let rest = u64::from(!self.pushes) << 32 | (at.x as u64) << 16 | at.y as u64;
        self.entries.push(Reverse(u128::from(f.0) << 64 | u128::from(rest)));
    }

    #[inline]
    fn pop(&mut self) -> Option<Pos> {
        let Reverse(entry) = self.entries.pop()?;
        Some(Pos::new(i32::from((entry >> 16) as u16), i32::from(entry as u16)))
    }
}

/// A stack of tiles for each value of `f`, so that nothing is ever sorted. The newest wins a tie.
///
/// It serves Dijkstra's search and exact A*, where a step never lowers `f` and raises it by less
/// than `RING`. All the values that wait at one time then fit in a ring of that many stacks.
#[derive(Debug, Default)]
pub struct Buckets {
    /// The top entry of each stack.
    tops: Vec<u32>,
    /// A bit for each stack that holds something.
    filled: Vec<u64>,
    /// The stack of the lowest `f`, or an empty one before it.
    lowest: usize,
    /// Every stack's tiles, each with the entry beneath it. Entry 0 stands for none.
    entries: Vec<(Pos, u32)>,
    /// The top of the stack of entries that are free to be used again.
    spare: u32,
    len: usize,
}

const RING: usize = (Cost::DEAREST_STEP.0 + Cost::DIAGONAL.0 + 64).next_power_of_two() as usize;

impl Frontier for Buckets {
    fn restart(&mut self, start: Pos, f: Cost) {
        self.tops.resize(RING, 0);
        self.filled.resize(RING / 64, 0);
        while self.pop().is_some() {}
        self.entries.clear();
        self.entries.push((start, 0));
        self.spare = 0;
        self.lowest = f.0 as usize % RING;
        self.push(start, f);
    }

    #[inline]
    fn push(&mut self, at: Pos, f: Cost) {
        let stack = f.0 as usize % RING;
        if self.spare == 0 {
            self.spare = self.entries.len() as u32;
            self.entries.push((at, 0));
        }
        let entry = self.spare;
        let beneath = std::mem::replace(&mut self.tops[stack], entry);
        (_, self.spare) = std::mem::replace(&mut self.entries[entry as usize], (at, beneath));
        self.filled[stack / 64] |= 1 << (stack % 64);
        self.len += 1;
    }

    #[inline]
    fn pop(&mut self) -> Option<Pos> {
        self.len = self.len.checked_sub(1)?;
        let mut word = self.lowest / 64;
        while self.filled[word] == 0 {
            word = (word + 1) % (RING / 64);
        }
        self.lowest = word * 64 + self.filled[word].trailing_zeros() as usize;
        let entry = self.tops[self.lowest];
        let (at, beneath) = self.entries[entry as usize];
        self.entries[entry as usize].1 = std::mem::replace(&mut self.spare, entry);
        self.tops[self.lowest] = beneath;
        self.filled[word] ^= u64::from(beneath == 0) << (self.lowest % 64);
        Some(at)
    }
}
