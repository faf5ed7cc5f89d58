//! Symbols whose place decides: the blank around a map that is no rectangle, and Rogue's doors.

use std::collections::VecDeque;

use super::sheet::Sheet;
use crate::grid::{Dir, Grid, Pos, Tile};

/// Walls up the blank around a Sokoban level, unless the player stands in it.
pub(super) fn block(grid: &mut Grid, sheet: &Sheet, player: Option<Pos>) {
    let is_player = |index| Some(sheet.pos(index)) == player;
    let outside = flood(
        grid,
        |index| " -_".contains(sheet.cells[index]),
        |patch| !patch.shore.iter().any(|&index| is_player(index as usize)),
    );
    for (index, _) in outside.into_iter().enumerate().filter(|&(_, is_outside)| is_outside) {
        grid.set(sheet.pos(index), Tile::Wall);
    }
}

/// For each tile, whether it is in blank that reaches the edge and joins nothing else. It is empty
/// if none is.
///
/// The corridors of a maze with no markers are such blank too, so most of it must also lie in a
/// straight line from the edge.
pub(super) fn find(grid: &Grid, sheet: &Sheet) -> Vec<bool> {
    if sheet.uses.get(&' ').is_none_or(|uses| uses.on_border == 0) {
        return Vec::new();
    }
    let is_blank = |index: usize| sheet.cells[index] == ' ' && grid.tiles()[index] == Tile::Floor;
    let mut exposed = vec![false; sheet.cells.len()];
    for dir in Dir::STRAIGHT {
        for start in border(grid).filter(|at| grid.index(at.step(dir.reversed())).is_none()) {
            let ray = std::iter::successors(Some(start), |at| Some(at.step(dir)));
            for index in ray.map_while(|at| grid.index(at).filter(|&index| is_blank(index))) {
                exposed[index] = true;
            }
        }
    }
    let open_tiles = grid.open_tiles();
    flood(grid, is_blank, |patch| {
        let in_view = patch.tiles.iter().filter(|&&index| exposed[index as usize]).count();
        patch.shore.is_empty()
            && patch.tiles.len() < open_tiles
            && in_view * 4 >= patch.tiles.len() * 3
    })
}

/// Blank tiles that join each other, by index.
#[derive(Default)]
struct Patch {
    tiles: Vec<u32>,
    /// The open tiles that touch them and are not blank.
    shore: Vec<u32>,
}

fn border(grid: &Grid) -> impl Iterator<Item = Pos> + use<> {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let across = (0..=right).flat_map(move |x| [Pos::new(x, 0), Pos::new(x, bottom)]);
    across.chain((0..=bottom).flat_map(move |y| [Pos::new(0, y), Pos::new(right, y)]))
}

/// Marks each patch of blank that reaches the border and passes `is_outside`.
fn flood(
    grid: &Grid,
    is_blank: impl Fn(usize) -> bool,
    is_outside: impl Fn(&Patch) -> bool,
) -> Vec<bool> {
    let (mut seen, mut outside) = (vec![false; grid.tiles().len()], Vec::new());
    for first in border(grid).filter_map(|at| grid.index(at)).filter(|&index| is_blank(index)) {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        let (mut patch, mut frontier) = (Patch::default(), VecDeque::from([first]));
        while let Some(index) = frontier.pop_front() {
            patch.tiles.push(index as u32);
            let at = grid.pos(index);
            for next in Dir::STRAIGHT.into_iter().filter_map(|dir| grid.index(at.step(dir))) {
                if !is_blank(next) {
                    patch.shore.extend((!grid.tiles()[next].blocks()).then_some(next as u32));
                } else if !std::mem::replace(&mut seen[next], true) {
                    frontier.push_back(next);
                }
            }
        }
        if is_outside(&patch) {
            outside.resize(seen.len(), false);
            for index in patch.tiles {
                outside[index as usize] = true;
            }
        }
    }
    outside
}

/// In a Rogue map, a `+` between two open tiles is a door, and any other is a room's corner.
pub(super) fn open_doors(grid: &mut Grid, sheet: &Sheet) {
    let is_between =
        |at: Pos, dir: Dir| grid.is_open(at.step(dir)) && grid.is_open(at.step(dir.reversed()));
    let is_door = |&(at, &glyph): &(Pos, &char)| {
        glyph == '+' && (is_between(at, Dir::N) || is_between(at, Dir::E))
    };
    for (door, _) in grid.positions().zip(&sheet.cells).filter(is_door).collect::<Vec<_>>() {
        grid.set(door, Tile::Floor);
    }
}
