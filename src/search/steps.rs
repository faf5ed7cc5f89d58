//! The ways out of a tile.

use crate::grid::{Board, Cost, Dir, Pos};

/// Some steps in one direction: one for most searches, many for a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub dir: Dir,
    pub steps: u32,
}

impl Stride {
    /// How a search comes to its start.
    pub const NONE: Self = Self { dir: Dir::N, steps: 0 };

    /// Where it leads from `start`.
    #[inline]
    pub const fn end(self, start: Pos) -> Pos {
        let (dx, dy) = self.dir.delta();
        Pos::new(start.x + dx * self.steps as i32, start.y + dy * self.steps as i32)
    }
}

/// A map, as a search sees it.
pub trait Neighbours {
    /// The ways on from `at`, which was reached by `came_by`, and what each costs.
    fn neighbours(&self, at: Pos, came_by: Stride) -> impl Iterator<Item = (Stride, Cost)>;
}

/// Every legal step, at the cost that `price` gives it.
pub struct Steps<'a, Price> {
    pub board: &'a Board,
    pub price: Price,
}

impl<Price: Fn(Pos, Dir) -> Cost> Neighbours for Steps<'_, Price> {
    #[inline]
    fn neighbours(&self, at: Pos, _: Stride) -> impl Iterator<Item = (Stride, Cost)> {
        let dirs = self.board.legal_steps(at).straight_first();
        dirs.map(move |dir| (Stride { dir, steps: 1 }, (self.price)(at, dir)))
    }
}
