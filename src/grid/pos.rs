//! A tile's position.

use derive_more::Display;

use super::Dir;

/// A tile's position, from (0,0) at the top left, with y down. Positions sort by x, then y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Display)]
#[display("({x},{y})")]
#[non_exhaustive]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The tile in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The neighbour in direction `dir`.
    pub const fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.delta();
        Self::new(self.x.wrapping_add(dx), self.y.wrapping_add(dy))
    }

    /// The tile that many steps away in direction `dir`.
    #[inline]
    pub(crate) const fn ahead(self, dir: Dir, steps: u32) -> Self {
        let (dx, dy) = dir.delta();
        Self::new(self.x + dx * steps as i32, self.y + dy * steps as i32)
    }

    /// The step that leads to `other`, if it is a neighbour.
    pub(crate) fn dir_to(self, other: Self) -> Option<Dir> {
        Dir::from_delta(other.x - self.x, other.y - self.y)
    }

    /// The step that brings each axis one nearer to `other`, unless it is here.
    #[inline]
    pub(crate) const fn dir_toward(self, other: Self) -> Option<Dir> {
        Dir::from_delta((other.x - self.x).signum(), (other.y - self.y).signum())
    }

    /// How far `other` is across and down, both as sizes.
    pub(crate) const fn gaps(self, other: Self) -> (u32, u32) {
        (self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// As JSON writes it.
    pub(crate) const fn pair(self) -> [i32; 2] {
        [self.x, self.y]
    }

    /// Sorts positions as a page is read.
    pub(crate) const fn reading_order(self) -> (i32, i32) {
        (self.y, self.x)
    }
}
