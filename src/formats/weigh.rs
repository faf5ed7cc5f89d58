//! Choosing among whole legends, by the points that each gains for making a better map.

use super::conventions::Dialect;
use super::rivals;
use crate::grid::{Dir, Grid, Pos, Regions, Tile};
use crate::level::sheet::{Meanings, Sheet};
use crate::level::{Format, Meaning, Role};

/// Walls close the border; and the floor fills the frame that they make, in one piece.
const CLOSED: i32 = 2;
const FRAMED: i32 = 4;
/// In a larger map with no gap in the frame, that can't be chance.
const WHOLLY_FRAMED: i32 = 6;
/// Each marker has floor beside it; and the troll can reach the player.
const BESIDE_FLOOR: i32 = 3;
const CONNECTED: i32 = 4;

/// The troll's and the player's.
type Starts = [Option<Pos>; 2];

/// `starts` are those that something other than the grid gives.
pub(super) fn choose(sheet: &Sheet, usual: &Dialect, starts: Starts) -> Dialect {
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
    // Finding out whether the floor is joined takes a flood, so only those that could win get one.
    let score = |(points, it): &(i32, Dialect), is_joined| {
        points + evidence(sheet, it, starts, *points > 0, is_joined)
    };
    let least = all.iter().map(|it| score(it, false)).max().unwrap_or(0);
    all.retain(|it| score(it, true) + 2 >= least);
    if all.len() > 1 {
        for it in &mut all {
            it.0 = score(it, score(it, true) > score(it, false) && is_joined(sheet, &it.1, starts));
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

fn evidence(sheet: &Sheet, it: &Dialect, starts: Starts, is_known: bool, is_joined: bool) -> i32 {
    let (width, height) = (sheet.width as i32, sheet.height as i32);
    let is_on = |at: Pos| (0..width).contains(&at.x) && (0..height).contains(&at.y);
    let is_open = |at: Pos| is_on(at) && !it.blocks(sheet.at(at));
    let has_floor = |&at: &Pos| is_open(at) && Dir::STRAIGHT.iter().any(|&it| is_open(at.step(it)));
    let [troll, player] = markers(sheet, it, starts);
    let is_beside_floor = troll.or(player).is_some() && troll.iter().chain(&player).all(has_floor);
    let gaps: usize =
        sheet.uses.iter().filter(|(c, _)| !it.blocks(**c)).map(|c| c.1.on_border).sum();
    let is_framed = (gaps <= 2 && is_joined && width.min(height) >= 5)
        && [1, height - 2].iter().all(|&y| (0..width).any(|x| is_open(Pos::new(x, y))))
        && [1, width - 2].iter().all(|&x| (0..height).any(|y| is_open(Pos::new(x, y))));
    // Almost any legend joins markers that are close, so for one of no convention that is no sign.
    let is_far = |(a, b): (Pos, Pos)| (a.x - b.x).abs() + (a.y - b.y).abs() >= 4;
    let is_sign = troll
        .zip(player)
        .is_some_and(|it| is_beside_floor && (is_known || is_framed || is_far(it)));
    let framed = if gaps == 0 && width * height >= 48 { WHOLLY_FRAMED } else { FRAMED };
    i32::from(gaps <= 2) * CLOSED
        + i32::from(is_framed) * framed
        + i32::from(is_beside_floor) * BESIDE_FLOOR
        + i32::from(is_joined && is_sign) * CONNECTED
}

fn markers(sheet: &Sheet, dialect: &Dialect, starts: Starts) -> Starts {
    Role::BOTH.map(|role| {
        let drawn = sheet.uses.iter().find(|(c, _)| dialect.meaning(**c) == Some(role.meaning()));
        starts[role as usize].or(drawn.map(|(_, uses)| uses.first))
    })
}

/// Whether the troll can reach the player or, with no such pair, the floor is nearly all one piece.
fn is_joined(sheet: &Sheet, dialect: &Dialect, starts: Starts) -> bool {
    let tile = sheet.table(|glyph| if dialect.blocks(glyph) { Tile::Wall } else { Tile::Floor });
    let grid = Grid::from_fn(sheet.width as i32, sheet.height as i32, |at| tile(sheet.at(at)));
    let (regions, open) = (Regions::of(&grid), grid.open_tiles() as u32);
    match markers(sheet, dialect, starts) {
        [Some(troll), Some(player)] => regions.connects(troll, player),
        _ => regions.sizes().iter().any(|&size| size >= open - open / 10),
    }
}
