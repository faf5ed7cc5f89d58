//! Drawn mazes: which characters are their walls.

use super::dialect::Dialect;
use super::sheet::Sheet;
use crate::grid::{Dir, Grid, Pos, Tile};
use crate::level::Meaning;

/// The level file's terrain, which is wall only in a maze that has a known pair of markers.
const TERRAIN: &str = "=~≈^";

/// Defines the walls and markers that the level file doesn't have, and says whether there are any.
pub(super) fn define(dialect: &mut Dialect, sheet: &Sheet) -> bool {
    dialect.is_rogue = "|.# ".chars().all(|glyph| sheet.has(glyph));
    if dialect.is_rogue {
        dialect.define(" ", Meaning::WALL);
        dialect.define("#", Meaning::FLOOR);
    }
    let undefined = dialect.undefined(sheet);
    let mut walls: Vec<char> = undefined.iter().copied().filter(|&c| is_wall(c, sheet)).collect();
    if let Some(floor) = floor_in_disguise(&walls, &undefined, dialect, sheet) {
        // It then means nothing, and so is floor with a warning.
        walls.retain(|&wall| wall != floor);
    }
    for &wall in &walls {
        dialect.define_one(wall, Meaning::WALL);
    }
    let has_pair = dialect.define_pair(sheet);
    for glyph in TERRAIN.chars().filter(|&glyph| has_pair && makes_border(glyph, sheet)) {
        dialect.define_one(glyph, Meaning::WALL);
    }
    has_pair || dialect.is_rogue || walls.iter().any(|&wall| wall != '#')
}

fn is_wall(glyph: char, sheet: &Sheet) -> bool {
    match glyph {
        // The range is the box-drawing and block characters.
        '#' | '%' | '-' | '|' | '\u{2500}'..='\u{259f}' | '■' => true,
        '+' if sheet.has('|') => true,
        'X' | 'W' => {
            sheet.uses.get(&glyph).is_some_and(|uses| uses.count > 1 && uses.on_border > 0)
        }
        '.' | ' ' => false,
        _ => !TERRAIN.contains(glyph) && makes_border(glyph, sheet),
    }
}

fn makes_border(glyph: char, sheet: &Sheet) -> bool {
    sheet.count(glyph) >= 4 && sheet.fills_border(glyph, 1)
}

/// Where the rules would leave nothing to walk on, the kind of wall that is likeliest to be floor,
/// such as the `-` of `S--#` or the `░` of `█░░█`.
fn floor_in_disguise(
    walls: &[char],
    undefined: &[char],
    dialect: &Dialect,
    sheet: &Sheet,
) -> Option<char> {
    let is_open = |meaning| matches!(meaning, Meaning::Tile(tile) if !tile.blocks());
    let may_be_floor = |glyph: &char| {
        !walls.contains(glyph)
            && Meaning::in_level_file(*glyph).map_or(sheet.count(*glyph) > 1, is_open)
    };
    let has_floor = undefined.iter().any(may_be_floor)
        || dialect.meanings.iter().any(|(_, meaning)| is_open(meaning));
    if has_floor || walls.len() < 2 || sheet.has('|') {
        return None;
    }
    let is_surely_wall = |&glyph: &char| "#%XW■█".contains(glyph) || ('─'..='╿').contains(&glyph);
    let inner = |glyph: &char| sheet.uses.get(glyph).map(|uses| uses.count - uses.on_border);
    walls.iter().copied().filter(|glyph| !is_surely_wall(glyph)).max_by_key(inner)
}

/// In a Rogue map, a `+` between two open tiles is a door, and any other is a room's corner.
pub(super) fn open_doors(grid: &mut Grid, sheet: &Sheet) {
    let is_door = |&at: &Pos| {
        let is_open = |dir: Dir| grid.is_open(at.step(dir));
        [Dir::N, Dir::E].into_iter().any(|dir| is_open(dir) && is_open(dir.reversed()))
    };
    let crosses = grid.positions().zip(&sheet.cells).filter(|&(_, &glyph)| glyph == '+');
    for door in crosses.map(|(at, _)| at).filter(is_door).collect::<Vec<_>>() {
        grid.set(door, Tile::Floor);
    }
}
