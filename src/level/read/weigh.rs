//! Choosing among whole legends for a file that doesn't state its own.
//!
//! Each starts with points for how usual it is, and gains more for making a better map.

use super::conventions::{Dialect, is_sure_wall, value};
use super::sheet::{Meanings, Sheet};
use crate::grid::{Dir, Grid, Pos, Regions, Tile};
use crate::level::{Format, Meaning};

const USUAL: i32 = 5;
/// Walls close the border; and the floor fills the frame that they make, in one piece.
const CLOSED: i32 = 2;
const FRAMED: i32 = 4;
/// Each marker has floor beside it; and the troll can reach the player.
const BESIDE_FLOOR: i32 = 3;
const CONNECTED: i32 = 4;

/// The best reading, and one that is nearly as good. `starts` are the troll's and the player's, where
/// something other than the grid gives them.
pub(super) fn choose(
    sheet: &Sheet,
    usual: Dialect,
    stated: &Meanings,
    starts: [Option<Pos>; 2],
) -> (Dialect, Option<Dialect>) {
    let (points, others) = rivals(sheet, &usual, stated, starts);
    let outline = |it: &Dialect| -> Vec<_> {
        sheet.glyphs().map(|glyph| it.meaning(glyph).unwrap_or(Meaning::FLOOR)).collect()
    };
    let has_floor =
        |it| outline(it).iter().any(|meaning| !meaning.blocks() && !meaning.is_marker());
    let mut all = Vec::from_iter(has_floor(&usual).then_some((points, &usual)));
    for (points, other) in &others {
        match all.iter_mut().find(|(_, known)| outline(known) == outline(other)) {
            Some(same) if same.0 < *points => *same = (*points, other),
            None if has_floor(other) => all.push((*points, other)),
            _ => {}
        }
    }
    let is_usual = |it| std::ptr::eq(it, &usual);
    if all.len() > 1 {
        all.iter_mut().for_each(|(points, it)| *points += evidence(sheet, it, starts, *points > 0));
        let walls =
            |it: &Dialect| sheet.count_where(|glyph| it.meaning(glyph) == Some(Meaning::WALL));
        all.sort_by_key(|&(points, it)| (-points, walls(it)));
    }
    let rival =
        all.get(1).filter(|&&(points, it)| all[0].0 - points <= 1 + i32::from(is_usual(it)));
    (all.first().map_or(&usual, |it| it.1).clone(), rival.map(|it| it.1.clone()))
}

/// The points that `usual` starts with, and the other legends with theirs.
fn rivals(
    sheet: &Sheet,
    usual: &Dialect,
    stated: &Meanings,
    starts: [Option<Pos>; 2],
) -> (i32, Vec<(i32, Dialect)>) {
    let mut others = Vec::new();
    let mut offer = |points, format, guess: &[(char, Meaning)]| {
        let meanings = guess.iter().copied().chain(stated.clone()).collect();
        others.push((points, Dialect::new(sheet, format, meanings)));
    };
    let (format, is_digits) = (usual.format, usual.format == Format::Digits);
    let free = || sheet.glyphs().filter(|glyph| !stated.contains_key(glyph));
    let mut numbers: Vec<_> = free().filter(|&glyph| value(sheet, glyph).is_some()).collect();
    numbers.sort_by_key(|&glyph| value(sheet, glyph).map(|it| it as i64));
    let [has_troll, has_player] = [Meaning::Troll, Meaning::Player].map(|it| usual.has(sheet, it));

    if usual.depends_on_place('+') {
        offer(2, format, &[(' ', Meaning::FLOOR), ('#', Meaning::WALL)]);
    }
    let singles: Vec<_> = usual.unsure.iter().filter(|&&glyph| sheet.count(glyph) == 1).collect();
    let mut markers = Vec::new();
    if singles.len() == 2 && !has_troll && !has_player && numbers.len() <= 6 {
        markers.extend(
            numbers
                .extract_if(.., |it| singles.contains(&&*it))
                .zip([Meaning::Troll, Meaning::Player]),
        );
        offer(USUAL - 1, format, &markers);
    }
    // Tiled writes an empty cell as -1, and counts its tiles from 0.
    let empty = sheet.named("-1");
    if let Some(empty) = empty.filter(|it| is_digits && numbers.contains(it)) {
        let share = sheet.count(empty) * 4 / sheet.cells.len();
        let points = if !sheet.has('0') && share > 0 {
            8
        } else if share > 1 {
            6
        } else {
            2
        };
        let meaning = |glyph| if glyph == empty { Meaning::FLOOR } else { Meaning::WALL };
        offer(points, format, &numbers.iter().map(|&it| (it, meaning(it))).collect::<Vec<_>>());
    }
    let digits = numbers.iter().filter(|glyph| ('1'..='9').contains(glyph)).count();
    let is_priced = digits + usize::from(empty.is_some()) == numbers.len()
        && !sheet.has('.')
        && !sheet.has(' ');
    if is_priced
        && digits + usize::from(sheet.has('#')) >= 3
        && matches!(format, Format::Digits | Format::Maze)
    {
        offer(USUAL + 1, Format::Costs, &[]);
    }

    // With no floor that is known as such, any of a few symbols could be the wall.
    let is_plain =
        |glyph| usual.meaning(glyph).is_some_and(|it| Some(it) == Meaning::in_level_file(glyph));
    let is_terrain = |glyph| matches!(usual.meaning(glyph), None | Some(Meaning::Tile(_)));
    let has_floor =
        sheet.glyphs().any(|glyph| is_plain(glyph) && is_terrain(glyph) && glyph != '#');
    let open: Vec<_> = free()
        .filter(|&glyph| is_terrain(glyph) && !is_plain(glyph) && !is_sure_wall(sheet, glyph))
        .filter(|glyph| sheet.count(*glyph) > 1 || usual.meaning(*glyph).is_some())
        .collect();
    let has_evidence = has_troll || has_player || !markers.is_empty() || starts != [None; 2];
    if open.len() <= 4
        && (is_digits && (has_evidence || open != ['0', '1'])
            || format == Format::Maze && !has_floor)
    {
        let has_walls = sheet
            .glyphs()
            .any(|it| !open.contains(&it) && usual.meaning(it) == Some(Meaning::WALL));
        for walls in usize::from(!has_walls)..1 << open.len() {
            let meaning = |bit: usize| [Meaning::FLOOR, Meaning::WALL][walls >> bit & 1];
            let guess = open.iter().zip(0..).map(|(&glyph, bit)| (glyph, meaning(bit)));
            offer(0, format, &guess.chain(markers.clone()).collect::<Vec<_>>());
        }
    }
    let points = match usual.meaning('1') {
        // A map of roads has a troll that walks them, and needs no player.
        Some(Meaning::Tile(Tile::Road)) if is_digits && !stated.contains_key(&'1') => {
            match (has_player && !sheet.has('T'), starts[1]) {
                (true, _) => -1,
                (_, Some(_)) if !has_troll => USUAL - 2,
                _ => USUAL + 3,
            }
        }
        // Its floor is only what is left over.
        _ if !is_digits && !has_floor && open.iter().any(|&it| usual.meaning(it).is_none()) => 2,
        _ => USUAL,
    };
    (points, others)
}

fn evidence(sheet: &Sheet, dialect: &Dialect, starts: [Option<Pos>; 2], is_known: bool) -> i32 {
    let is_wall = |glyph| {
        dialect.meaning(glyph).is_some_and(Meaning::blocks) && !dialect.depends_on_place(glyph)
    };
    let tile = sheet.table(|glyph| if is_wall(glyph) { Tile::Wall } else { Tile::Floor });
    let (width, height) = (sheet.width as i32, sheet.height as i32);
    let grid = Grid::from_fn(width, height, |at| tile(sheet.cells[(at.y * width + at.x) as usize]));
    let [troll, player] =
        [(starts[0], Meaning::Troll), (starts[1], Meaning::Player)].map(|(given, marker)| {
            let drawn = sheet.glyphs().find(|&glyph| dialect.meaning(glyph) == Some(marker));
            given.or(drawn.map(|glyph| sheet.pos(sheet.uses[&glyph].first)))
        });
    let has_floor =
        |&at: &Pos| grid.is_open(at) && Dir::STRAIGHT.iter().any(|&dir| grid.is_open(at.step(dir)));
    let is_beside_floor = troll.or(player).is_some() && troll.iter().chain(&player).all(has_floor);
    let is_closed = sheet
        .glyphs()
        .filter(|&it| !is_wall(it))
        .map(|it| sheet.uses[&it].on_border)
        .sum::<usize>()
        <= 2;
    if !is_beside_floor && !is_closed {
        return 0;
    }

    let regions = Regions::of(&grid);
    // Almost any legend connects markers that are close, so that is no point for one of no convention.
    let is_far = is_known
        || troll.zip(player).is_some_and(|(a, b)| a.x.abs_diff(b.x) + a.y.abs_diff(b.y) >= 4);
    let is_connected = troll.zip(player).map(|(a, b)| regions.connects(a, b));
    let is_whole = regions.sizes().iter().any(|&size| size as usize * 10 >= grid.open_tiles() * 9);
    let is_framed = is_closed
        && width.min(height) >= 5
        && [1, height - 2].iter().all(|&y| (0..width).any(|x| grid.is_open(Pos::new(x, y))))
        && [1, width - 2].iter().all(|&x| (0..height).any(|y| grid.is_open(Pos::new(x, y))))
        && is_connected.unwrap_or(is_whole);
    let found = [
        (is_closed, CLOSED),
        (is_framed, FRAMED),
        (is_beside_floor, BESIDE_FLOOR),
        (is_connected == Some(true) && is_far, CONNECTED),
    ];
    found.into_iter().filter_map(|(holds, points)| holds.then_some(points)).sum()
}
