//! A maze with exactly one way between any two places.

use super::{between, chance};
use crate::dice::Dice;
use crate::grid::{Dir, Grid, Pos, Tile};

pub(super) fn draw(width: i32, height: i32, dice: &mut Dice) -> Grid {
    // Walls and corridors alternate, which needs an odd side. An even one has a wall twice.
    let odd = |side: i32| side - (side + 1) % 2;
    let maze = carve(odd(width), odd(height), dice);
    let mut stretch = |side: i32| {
        let doubled = 2 * between(dice, 1, odd(side) / 2 - 1);
        move |along: i32| along - i32::from(side % 2 == 0 && along > doubled)
    };
    let (column, row) = (stretch(width), stretch(height));
    Grid::from_fn(width, height, |at| maze.tile(Pos::new(column(at.x), row(at.y))))
}

/// Digs on from the newest cell, which makes long corridors, or at times from any, which branches.
fn carve(width: i32, height: i32, dice: &mut Dice) -> Grid {
    let mut grid = Grid::filled(width, height, Tile::Wall);
    let branching = between(dice, 5, 35);
    let mut any_cell = |side: i32| 2 * between(dice, 0, side / 2 - 1) + 1;
    let first = Pos::new(any_cell(width), any_cell(height));
    grid.set(first, Tile::Floor);
    let mut cells = vec![first];
    while let Some(newest) = cells.len().checked_sub(1) {
        let chosen = if chance(dice, branching) { dice.roll(cells.len()) } else { newest };
        let at = cells[chosen];
        let is_undug = |dir: &Dir| grid.get(at.step(*dir).step(*dir)) == Some(Tile::Wall);
        let mut ways = Dir::STRAIGHT.into_iter().filter(is_undug);
        let Some(dir) = ways.nth(dice.roll(ways.clone().count())) else {
            cells.swap_remove(chosen);
            continue;
        };
        grid.set(at.step(dir), Tile::Floor);
        grid.set(at.step(dir).step(dir), Tile::Floor);
        cells.push(at.step(dir).step(dir));
    }
    grid
}
