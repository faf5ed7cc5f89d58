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
    // FrozenLake's letters, for frozen and hole.
    if sheet.has('F') && sheet.glyphs().all(|glyph| "SFHG".contains(glyph)) {
        all.push((USUAL - 1, format, [('F', Meaning::FLOOR), ('H', Meaning::WALL)].into()));
    }
    // In a maze with no walls at all, a common symbol that means nothing is likelier wall than floor.
    let commonest = usual.undefined(sheet).into_iter().max_by_key(|&glyph| sheet.count(glyph));
    let is_common = |glyph: &char| sheet.count(*glyph) >= 4.max(sheet.cells.len() / 10);
    if !usual.has(sheet, Meaning::WALL)
        && (sheet.has('.') || sheet.has(' '))
        && (has_troll || starts[0].is_some())
        && !sheet.has('T')
    {
        all.extend(
            commonest.filter(is_common).map(|it| (USUAL + 1, format, [(it, Meaning::WALL)].into())),
        );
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
    let is_starry =
        |glyph| glyph == '*' && sheet.count(glyph) * 4 >= sheet.cells.len() && !sheet.has('T');
    let is_plain = |c| {
        !is_starry(c) && Meaning::in_level_file(c).is_some_and(|it| usual.meaning(c) == Some(it))
    };
    let is_terrain =
        |&c: &char| is_starry(c) || matches!(usual.meaning(c), None | Some(Meaning::Tile(_)));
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

    // Its floor is only what is left over.
    let left: Vec<_> =
        open.iter().filter(|&&it| lacks_floor && usual.meaning(it).is_none()).collect();
    if let (&[&floor], true) = (&left[..], usual.has(sheet, Meaning::WALL)) {
        all.push((3, format, [(floor, Meaning::FLOOR)].into()));
    }
    // A map of roads has a `T` that walks them, and needs no player.
    let is_roads = is_digits && open.contains(&'1') && usual.has(sheet, Meaning::Tile(Tile::Road));
    let points = match () {
        () if is_roads && has_player && !sheet.has('T') => -1,
        () if is_roads && !has_troll && starts[1].is_some() => USUAL - 2,
        () if is_roads => USUAL + 3,
        () if !left.is_empty() => 2,
        () => USUAL,
    };
    let complete =
        |(points, format, supposed)| (points, Dialect::new(sheet, format, &usual.stated, supposed));
    [(points, usual.clone())].into_iter().chain(all.into_iter().map(complete)).collect()
}
