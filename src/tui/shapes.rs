//! The tiles that each of the editor's tools covers.

use std::ops::RangeInclusive;

use crate::grid::{Grid, Line, Moves, Pos};
use crate::view::Tool;

/// Part of a row. A fill of millions of tiles is a few thousand of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    y: i32,
    columns: RangeInclusive<i32>,
}

impl Run {
    pub const fn of(tile: Pos) -> Self {
        Self { y: tile.y, columns: tile.x..=tile.x }
    }

    pub fn tiles(&self) -> impl Iterator<Item = Pos> + use<> {
        let y = self.y;
        self.columns.clone().map(move |x| Pos::new(x, y))
    }
}

/// The tiles of a stroke from `start` to `end`. A fill spreads from `end`.
pub fn stroke(tool: Tool, grid: &Grid, start: Pos, end: Pos) -> Vec<Run> {
    match tool {
        // Nothing cuts a corner, so a wall of diagonal steps is already tight.
        Tool::Pen | Tool::Line => {
            Line::new(start, end, Moves::Eight).tiles().map(Run::of).collect()
        }
        Tool::Rectangle => {
            let corners = [start, Pos::new(end.x, start.y), end, Pos::new(start.x, end.y), start];
            corners.windows(2).flat_map(|side| stroke(Tool::Line, grid, side[0], side[1])).collect()
        }
        Tool::Block => {
            let row = |y| Run { y, columns: start.x.min(end.x)..=start.x.max(end.x) };
            (start.y.min(end.y)..=start.y.max(end.y)).map(row).collect()
        }
        Tool::Fill => flood(grid, end),
    }
}

/// The tiles of the same kind that touch `seed` by their sides.
fn flood(grid: &Grid, seed: Pos) -> Vec<Run> {
    let Some(kind) = grid.get(seed) else { return Vec::new() };
    let width = grid.width() as usize;
    let mut is_left: Vec<bool> = grid.tiles().iter().map(|&tile| tile == kind).collect();
    let (mut runs, mut to_scan) = (Vec::new(), vec![Run::of(seed)]);
    while let Some(Run { y, columns }) = to_scan.pop() {
        let Some(row) =
            usize::try_from(y).ok().and_then(|y| is_left.get_mut(y * width..(y + 1) * width))
        else {
            continue;
        };
        let (mut x, last) = (*columns.start() as usize, *columns.end() as usize);
        while let Some(found) = row
            .get(x..=last)
            .and_then(|rest| rest.iter().position(|&left| left))
            .map(|skip| x + skip)
        {
            let first = row[..found].iter().rposition(|&left| !left).map_or(0, |edge| edge + 1);
            x = row[found..].iter().position(|&left| !left).map_or(width, |length| found + length);
            row[first..x].fill(false);
            let run_in = |y| Run { y, columns: first as i32..=x as i32 - 1 };
            runs.push(run_in(y));
            to_scan.extend([run_in(y - 1), run_in(y + 1)]);
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::grid::{Regions, Tile};

    #[test]
    fn a_fill_covers_exactly_the_region_of_its_seed() {
        let mut dice = Dice::new(1, 0);
        for _ in 0..50 {
            let grid =
                Grid::from_fn(9, 7, |_| if dice.roll(3) == 0 { Tile::Wall } else { Tile::Floor });
            let regions = Regions::of(&grid);
            for seed in grid.positions().filter(|&seed| grid.is_open(seed)) {
                let mut filled: Vec<_> = flood(&grid, seed).iter().flat_map(Run::tiles).collect();
                filled.sort_by_key(|tile| tile.reading_order());
                assert_eq!(
                    filled,
                    grid.positions()
                        .filter(|&tile| regions.connects(seed, tile))
                        .collect::<Vec<_>>()
                );
            }
        }
    }
}
