//! The tiles that each of the editor's tools covers.

use crate::grid::{Dir, Grid, Line, Moves, Pos};
use crate::view::Tool;

/// The tiles of a stroke from `start` to `end`. A fill spreads from `end`.
pub fn stroke(tool: Tool, grid: &Grid, start: Pos, end: Pos) -> Vec<Pos> {
    match tool {
        // Nothing cuts a corner, so a wall of diagonal steps is already tight.
        Tool::Pen | Tool::Line => Line::new(start, end, Moves::Eight).tiles().collect(),
        Tool::Rectangle => outline(start, end),
        Tool::Block => {
            let columns = start.x.min(end.x)..=start.x.max(end.x);
            (start.y.min(end.y)..=start.y.max(end.y))
                .flat_map(|y| columns.clone().map(move |x| Pos::new(x, y)))
                .collect()
        }
        Tool::Fill => flood(grid, end),
    }
}

fn outline(start: Pos, end: Pos) -> Vec<Pos> {
    let corners = [start, Pos::new(end.x, start.y), end, Pos::new(start.x, end.y), start];
    corners.windows(2).flat_map(|side| Line::new(side[0], side[1], Moves::Four).tiles()).collect()
}

/// The tiles of the same kind that touch `seed` by their sides.
fn flood(grid: &Grid, seed: Pos) -> Vec<Pos> {
    let kind = grid.get(seed);
    let mut is_taken = vec![false; grid.tiles().len()];
    let mut take = |tile: &Pos| {
        let index = grid.index(*tile).filter(|_| grid.get(*tile) == kind);
        index.is_some_and(|index| !std::mem::replace(&mut is_taken[index], true))
    };
    let mut tiles: Vec<Pos> = Some(seed).filter(&mut take).into_iter().collect();
    let mut spread = 0;
    while let Some(&at) = tiles.get(spread) {
        tiles.extend(Dir::STRAIGHT.into_iter().map(|dir| at.step(dir)).filter(&mut take));
        spread += 1;
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fill_does_not_leak_through_a_diagonal_wall() {
        let (grid, corner) = (Grid::sketch("..#/.#./#.."), Pos::new(0, 0));
        assert_eq!(
            stroke(Tool::Fill, &grid, corner, corner),
            [corner, Pos::new(1, 0), Pos::new(0, 1)]
        );
    }
}
