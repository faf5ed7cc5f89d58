//! Symbols whose place decides: the blank around a map that is no rectangle, and Rogue's doors.

use std::sync::Arc;

use super::conventions::Dialect;
use crate::grid::{Dir, Grid, Pos, Regions, Tile};
use crate::level::Level;
use crate::level::sheet::Sheet;

/// Opens a Rogue map's doors or walls up a Sokoban board, and says of each tile if it is outside.
pub(super) fn settle(level: &mut Level, sheet: &Sheet, dialect: &Dialect) -> Vec<bool> {
    let is_open = |it| dialect.depends_on_place(it) && !dialect.stated.contains_key(&it);
    let (grid, player) = (&*level.grid, level.player);
    let (changed, tile): (Vec<_>, _) = if is_open('+') {
        // A `+` between two open tiles is a door, and any other is a room's corner.
        let is_between = |at: Pos, dir: Dir| {
            [dir, dir.reversed()].map(|it| grid.is_open(at.step(it))) == [true; 2]
        };
        let crosses = grid.positions().filter(|&at| sheet.at(at) == '+');
        (
            crosses.filter(|&at| is_between(at, Dir::N) || is_between(at, Dir::E)).collect(),
            Tile::Floor,
        )
    } else if " -_".chars().all(is_open) {
        let blank = patches(grid, |at| " -_".contains(sheet.at(at)));
        let mut is_outside = vec![false; blank.sizes().len()];
        border(grid).filter_map(|at| blank.at(at)).for_each(|patch| is_outside[patch] = true);
        let beside_player = Dir::STRAIGHT.into_iter().filter_map(|dir| blank.at(player?.step(dir)));
        beside_player.for_each(|patch| is_outside[patch] = false);
        (
            grid.positions().filter(|&at| blank.at(at).is_some_and(|it| is_outside[it])).collect(),
            Tile::Wall,
        )
    } else {
        Default::default()
    };
    for at in changed {
        Arc::make_mut(&mut level.grid).set(at, tile);
    }
    if sheet.uses.get(&' ').is_some_and(|it| it.on_border > 0) {
        find(&level.grid, sheet)
    } else {
        Vec::new()
    }
}

/// The outside is blank that joins nothing else. So are the corridors of a maze with no markers,
/// so most of it must also lie in a straight line from the edge.
fn find(grid: &Grid, sheet: &Sheet) -> Vec<bool> {
    let blank = patches(grid, |at| sheet.at(at) == ' ' && grid.tile(at) == Tile::Floor);
    let mut exposed = vec![false; sheet.cells.len()];
    for dir in Dir::STRAIGHT {
        for start in border(grid).filter(|at| grid.index(at.step(dir.reversed())).is_none()) {
            let ray = std::iter::successors(Some(start), |at| Some(at.step(dir)));
            ray.map_while(|at| blank.at(at).and(grid.index(at))).for_each(|it| exposed[it] = true);
        }
    }
    // For each patch that joins nothing, how much of it is in view.
    let mut in_view = vec![Some(0); blank.sizes().len()];
    for (at, is_exposed) in grid.positions().zip(exposed) {
        let Some(patch) = blank.at(at) else { continue };
        let is_shore = |dir| grid.is_open(at.step(dir)) && blank.at(at.step(dir)).is_none();
        let count = in_view[patch].filter(|_| !Dir::STRAIGHT.into_iter().any(is_shore));
        in_view[patch] = count.map(|count| count + u32::from(is_exposed));
    }
    let (sizes, open) = (blank.sizes(), grid.open_tiles() as u32);
    let is_outside = |it: usize| sizes[it] < open && in_view[it] >= Some(sizes[it] - sizes[it] / 4);
    grid.positions().map(|at| blank.at(at).is_some_and(is_outside)).collect()
}

fn patches(grid: &Grid, is_blank: impl Fn(Pos) -> bool) -> Regions {
    let tile = |at| if is_blank(at) { Tile::Floor } else { Tile::Wall };
    Regions::of(&Grid::from_fn(grid.width(), grid.height(), tile))
}

fn border(grid: &Grid) -> impl Iterator<Item = Pos> + use<> {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let across = (0..=right).flat_map(move |x| [Pos::new(x, 0), Pos::new(x, bottom)]);
    across.chain((0..=bottom).flat_map(move |y| [Pos::new(0, y), Pos::new(right, y)]))
}
