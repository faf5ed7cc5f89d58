//! Choosing among whole legends, by the points that each gains for making a better map.

use super::conventions::Dialect;
use super::rivals;
use super::sheet::{Meanings, Sheet};
use crate::grid::{Dir, Grid, Pos, Regions, Tile};
use crate::level::{Format, Meaning, Role};

/// Walls close the border; and the floor fills the frame that they make, in one piece.
const CLOSED: i32 = 2;
const FRAMED: i32 = 4;
/// In a larger map with no gap in the frame, that can't be chance.
const WHOLLY_FRAMED: i32 = 6;
/// Each marker has floor beside it; and the troll can reach the player.
const BESIDE_FLOOR: i32 = 3;
const CONNECTED: i32 = 4;

/// `starts` are the troll's and the player's, where something other than the grid gives them.
pub(super) fn choose(sheet: &Sheet, usual: &Dialect, starts: [Option<Pos>; 2]) -> Dialect {
    let meaning = |it: &Dialect, glyph| it.meaning(glyph).unwrap_or(Meaning::FLOOR);
    let outline =
        |it: &Dialect| -> Vec<_> { sheet.glyphs().map(|c| meaning(it, c).name()).collect() };
    let mut all = rivals::all(sheet, usual, starts);
    // A legend must leave some floor, and one of no convention must have some wall.
    all.retain(|(_, it)| {
        sheet.glyphs().map(|c| meaning(it, c)).any(|it| !it.blocks() && !it.is_marker())
    });
    all.retain(|(points, it)| *points != 0 || it.has(sheet, Meaning::WALL));
    all.sort_by_cached_key(|(points, it)| (outline(it), -points));
    all.dedup_by_key(|(_, it)| outline(it));
    if all.len() > 1 {
        for (points, it) in &mut all {
            *points += evidence(sheet, it, starts, *points > 0);
        }
        let walls = |it: &Dialect| sheet.count_where(|c| it.meaning(c) == Some(Meaning::WALL));
        all.sort_by_key(|(points, it)| (-points, walls(it)));
    }
    let (most, best) = all.first().map_or((0, usual), |(points, it)| (*points, it));
    // To leave the usual reading behind takes a point more.
    let is_close = |(points, it): &&(i32, Dialect)| {
        most - points <= 1 + i32::from(it.meanings == usual.meanings)
    };
    let rival = all.get(1).filter(is_close).map(|(_, it)| it.meanings.clone());
    let plain = Dialect::new(sheet, Format::Trollpath, &usual.stated, Meanings::new());
    let is_plain = best.format == Format::Maze
        && sheet.glyphs().all(|it| best.meaning(it) == plain.meaning(it));
    Dialect { is_guess: !is_plain, rival, ..if is_plain { plain } else { best.clone() } }
}

fn evidence(sheet: &Sheet, dialect: &Dialect, starts: [Option<Pos>; 2], is_known: bool) -> i32 {
    let is_wall =
        |c| dialect.meaning(c).is_some_and(Meaning::blocks) && !dialect.depends_on_place(c);
    let tile = sheet.table(|glyph| if is_wall(glyph) { Tile::Wall } else { Tile::Floor });
    let (width, height) = (sheet.width as i32, sheet.height as i32);
    let grid = Grid::from_fn(width, height, |at| tile(sheet.at(at)));
    let [troll, player] = Role::BOTH.map(|role| {
        let drawn = sheet.uses.iter().find(|(c, _)| dialect.meaning(**c) == Some(role.meaning()));
        starts[role as usize].or(drawn.map(|(_, uses)| uses.first))
    });
    let has_floor =
        |at: &Pos| grid.is_open(*at) && Dir::STRAIGHT.iter().any(|&it| grid.is_open(at.step(it)));
    let is_beside_floor = troll.or(player).is_some() && troll.iter().chain(&player).all(has_floor);
    let gaps = sheet.uses.iter().filter(|(c, _)| !is_wall(**c)).map(|(_, uses)| uses.on_border);
    let gaps: usize = gaps.sum();
    let is_closed = gaps <= 2;
    if !is_beside_floor && !is_closed {
        return 0;
    }

    let (regions, open) = (Regions::of(&grid), grid.open_tiles() as u32);
    let is_whole = regions.sizes().iter().any(|&size| size >= open - open / 10);
    let is_joined = troll.zip(player).map_or(is_whole, |(a, b)| regions.connects(a, b));
    let is_framed = is_closed
        && is_joined
        && width.min(height) >= 5
        && [1, height - 2].iter().all(|&y| (0..width).any(|x| grid.is_open(Pos::new(x, y))))
        && [1, width - 2].iter().all(|&x| (0..height).any(|y| grid.is_open(Pos::new(x, y))));
    // Almost any legend joins markers that are close, so for one of no convention that is no sign.
    let is_far =
        |(a, b): (Pos, Pos)| is_known || is_framed || a.x.abs_diff(b.x) + a.y.abs_diff(b.y) >= 4;
    i32::from(is_closed) * CLOSED
        + i32::from(is_framed)
            * if gaps == 0 && width * height >= 48 { WHOLLY_FRAMED } else { FRAMED }
        + i32::from(is_beside_floor) * BESIDE_FLOOR
        + i32::from(is_joined && troll.zip(player).is_some_and(is_far)) * CONNECTED
}
