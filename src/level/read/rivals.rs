//! The legends that a file could have, each with points for how usual it is.

use super::conventions::{Dialect, is_sure_wall, value};
use super::sheet::{Meanings, Sheet};
use crate::grid::{Pos, Tile};
use crate::level::{Format, Meaning};

const USUAL: i32 = 5;

/// `usual` comes first.
pub(super) fn all(sheet: &Sheet, usual: &Dialect, starts: [Option<Pos>; 2]) -> Vec<(i32, Dialect)> {
    let (format, is_digits) = (usual.format, usual.format == Format::Digits);
    let free = sheet.glyphs().filter(|glyph| !usual.stated.contains_key(glyph));
    let mut numbers: Vec<_> = free.clone().filter(|&it| value(sheet, it).is_some()).collect();
    numbers.sort_by_key(|&glyph| value(sheet, glyph).map(|it| it as i64));
    let [has_troll, has_player] = [Meaning::Troll, Meaning::Player].map(|it| usual.has(sheet, it));
    let mut all = Vec::new();

    if usual.depends_on_place('+') {
        all.push((2, format, [(' ', Meaning::FLOOR), ('#', Meaning::WALL)].into()));
    }
    // Two numbers that stand once each may be the start and the goal.
    let singles = numbers.iter().copied().filter(|it| sheet.count(*it) == 1 && !"01".contains(*it));
    let mut markers = Meanings::new();
    if is_digits && singles.clone().count() == 2 && !has_troll && !has_player && numbers.len() <= 6
    {
        markers.extend(singles.zip([Meaning::Troll, Meaning::Player]));
        all.push((USUAL - 1, format, markers.clone()));
    }
    // Tiled writes an empty cell as -1, and counts its tiles from 0.
    let empty = sheet.named("-1").filter(|it| numbers.contains(it));
    if let Some(empty) = empty.filter(|_| is_digits) {
        let quarters = sheet.count(empty) * 4 / sheet.cells.len();
        let points = if sheet.has('0') { [2, 2, 6, 6, 6] } else { [2, 8, 8, 8, 8] }[quarters];
        let walls = numbers.iter().map(|&number| (number, Meaning::WALL));
        all.push((points, format, walls.chain([(empty, Meaning::FLOOR)]).collect()));
    }
    let digits = numbers.iter().filter(|glyph| ('1'..='9').contains(glyph)).count();
    let is_all_priced =
        digits + empty.iter().len() == numbers.len() && !sheet.has('.') && !sheet.has(' ');
    if is_all_priced && digits + usize::from(sheet.has('#')) >= 3 && format != Format::Pacman {
        all.push((USUAL + 1, Format::Costs, Meanings::new()));
    }

    // With no floor that is known as such, any of a few symbols could be the wall.
    let is_plain =
        |glyph| Meaning::in_level_file(glyph).is_some_and(|it| usual.meaning(glyph) == Some(it));
    let is_terrain = |&glyph: &char| matches!(usual.meaning(glyph), None | Some(Meaning::Tile(_)));
    let terrain = free
        .filter(is_terrain)
        .filter(|&it| !is_sure_wall(sheet, it) && !markers.contains_key(&it));
    let lacks_floor = format == Format::Maze
        && !sheet.glyphs().filter(is_terrain).any(|it| is_plain(it) && it != '#');
    let is_stray = |glyph| sheet.count(glyph) == 1 && usual.meaning(glyph).is_none();
    let open: Vec<_> = terrain.filter(|&it| !is_plain(it) && !is_stray(it)).collect();
    let has_evidence = has_troll || has_player || !markers.is_empty() || starts != [None; 2];
    if open.len() <= 4 && (lacks_floor || is_digits && (has_evidence || open != ['0', '1'])) {
        all.extend((0..1 << open.len()).map(|walls: usize| {
            let meanings = (0..).map(|bit| [Meaning::FLOOR, Meaning::WALL][walls >> bit & 1]);
            (0, format, open.iter().copied().zip(meanings).chain(markers.clone()).collect())
        }));
    }

    // A map of roads has a `T` that walks them, and needs no player.
    let is_roads = is_digits && open.contains(&'1') && usual.has(sheet, Meaning::Tile(Tile::Road));
    let points = match () {
        () if is_roads && has_player && !sheet.has('T') => -1,
        () if is_roads && !has_troll && starts[1].is_some() => USUAL - 2,
        () if is_roads => USUAL + 3,
        // Its floor is only what is left over.
        () if lacks_floor && open.iter().any(|&it| usual.meaning(it).is_none()) => 2,
        () => USUAL,
    };
    let complete =
        |(points, format, supposed)| (points, Dialect::new(sheet, format, &usual.stated, supposed));
    [(points, usual.clone())].into_iter().chain(all.into_iter().map(complete)).collect()
}
