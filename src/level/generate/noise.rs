//! Randomness that changes smoothly over the map, for things that come in clumps.

use super::between;
use crate::dice::Dice;
use crate::grid::Pos;

/// Random heights on a lattice, blended in between. Whole numbers keep it the same everywhere.
pub(super) struct Noise {
    spacing: i32,
    columns: usize,
    heights: Vec<i32>,
}

impl Noise {
    pub fn new(width: i32, height: i32, spacing: i32, dice: &mut Dice) -> Self {
        let [columns, rows] = [width, height].map(|side| (side / spacing + 2) as usize);
        let heights = (0..columns * rows).map(|_| between(dice, 0, 100)).collect();
        Self { spacing, columns, heights }
    }

    /// From 0 to 100, and mostly near the middle.
    pub fn at(&self, tile: Pos) -> i32 {
        let Self { spacing, columns, ref heights } = *self;
        let blend =
            |a: i32, b: i32, along: i32| a * (spacing - along % spacing) + b * (along % spacing);
        let corner = (tile.y / spacing) as usize * columns + (tile.x / spacing) as usize;
        let row = |first: usize| blend(heights[first], heights[first + 1], tile.x);
        blend(row(corner), row(corner + columns), tile.y) / (spacing * spacing)
    }
}
