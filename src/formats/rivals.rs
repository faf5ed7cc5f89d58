//! The legends that a file could have, each with points for how usual it is.

use super::conventions::{Dialect, is_sure_wall, value};
use crate::grid::{Pos, Tile};
use crate::level::sheet::{Meanings, Sheet};
use crate::level::{Format, Meaning};

const USUAL: i32 = 5;
const FLOOR: Meaning = Meaning::FLOOR;
const WALL: Meaning = Meaning::WALL;

/// `usual` comes first.
pub(super) fn all(sheet: &Sheet, usual: &Dialect, starts: [Option<Pos>; 2]) -> Vec<(i32, Dialect)> {
    let (format, is_digits) = (usual.format, usual.format == Format::Digits);
    let is_free = |glyph: &char| !usual.stated.contains_key(glyph);
    let mut numbers: Vec<_> =
        sheet.glyphs().filter(is_free).filter(|&it| value(sheet, it).is_some()).collect();
    numbers.sort_by_key(|&glyph| value(sheet, glyph).map(|it| it as i64));
    let [has_troll, has_player] = [Meaning::Troll, Meaning::Player].map(|it| usual.has(sheet, it));
    let markers = lone_numbers(sheet, &numbers).filter(|_| is_digits && !has_troll && !has_player);
    let has_start = has_troll || has_player || markers.is_some() || starts != [None; 2];

    let (open, lacks_floor) = open_symbols(sheet, usual, markers.as_ref());
    let left: Vec<_> =
        open.iter().filter(|&&it| lacks_floor && usual.meaning(it).is_none()).collect();
    let has_walls = usual.has(sheet, WALL);
    let mut all = vec![
        markers.clone().map(|it| (USUAL - 1, it)),
        tiled(sheet, &numbers).filter(|_| is_digits),
        // A Rogue map could be a plain one, and FrozenLake's letters are for frozen and hole.
        usual.depends_on_place('+').then(|| (2, [(' ', FLOOR), ('#', WALL)].into())),
        sheet
            .glyphs()
            .all(|it| "SFHG".contains(it))
            .then(|| (USUAL - 1, [('F', FLOOR), ('H', WALL)].into())),
        (left.len() == 1 && has_walls).then(|| (3, [(*left[0], FLOOR)].into())),
        missing_wall(sheet, usual).filter(|_| has_start && !has_walls),
    ];
    // With no floor that is known as such, any of a few symbols could be the wall.
    if open.len() <= 4 && (lacks_floor || is_digits && (has_start || open != ['0', '1'])) {
        all.extend((0..1 << open.len()).map(|walls: usize| {
            let terrain =
                open.iter().copied().zip((0..).map(|bit| [FLOOR, WALL][walls >> bit & 1]));
            Some((0, terrain.chain(markers.clone().unwrap_or_default()).collect()))
        }));
    }

    // A map of roads has a `T` that walks them, and needs no player.
    let is_roads = is_digits && open.contains(&'1') && usual.has(sheet, Meaning::Tile(Tile::Road));
    let points = match (is_roads, has_player && !sheet.has('T')) {
        (true, true) => -1,
        (true, _) if !has_troll && starts[1].is_some() => USUAL - 2,
        (true, _) => USUAL + 3,
        // Its floor is only what is left over.
        _ if !left.is_empty() => 2,
        _ => USUAL,
    };
    let complete = |format, supposed| Dialect::new(sheet, format, &usual.stated, supposed);
    let costs =
        are_costs(sheet, &numbers).then(|| (USUAL + 1, complete(Format::Costs, Meanings::new())));
    let others = all.into_iter().flatten().map(|(points, it)| (points, complete(format, it)));
    [(points, usual.clone())].into_iter().chain(costs).chain(others).collect()
}

/// The symbols that could be wall or floor, and whether a maze has no floor but among them.
fn open_symbols(sheet: &Sheet, usual: &Dialect, markers: Option<&Meanings>) -> (Vec<char>, bool) {
    let is_starry = |c| c == '*' && sheet.count(c) * 4 >= sheet.cells.len() && !sheet.has('T');
    let is_plain = |c| {
        !is_starry(c) && usual.meaning(c).is_some() && usual.meaning(c) == Meaning::in_level_file(c)
    };
    let is_terrain = |&c: &char| match usual.meaning(c) {
        None => sheet.count(c) > 1,
        Some(meaning) => matches!(meaning, Meaning::Tile(_)) || is_starry(c),
    };
    let is_settled =
        |c| usual.stated.contains_key(&c) || markers.is_some_and(|it| it.contains_key(&c));
    let (plain, mut open): (Vec<_>, Vec<_>) =
        sheet.glyphs().filter(is_terrain).partition(|&c| is_plain(c));
    open.retain(|&glyph| !is_settled(glyph) && !is_sure_wall(sheet, glyph));
    (open, usual.format == Format::Maze && plain.iter().all(|&it| it == '#'))
}

/// Two numbers that stand once each may be the start and the goal.
fn lone_numbers(sheet: &Sheet, numbers: &[char]) -> Option<Meanings> {
    let lone = numbers.iter().copied().filter(|&it| sheet.count(it) == 1 && !"01".contains(it));
    (lone.clone().count() == 2 && numbers.len() <= 6)
        .then(|| lone.zip([Meaning::Troll, Meaning::Player]).collect())
}

/// Tiled writes an empty cell as -1, and counts its tiles from 0.
fn tiled(sheet: &Sheet, numbers: &[char]) -> Option<(i32, Meanings)> {
    let empty = sheet.named("-1").filter(|it| numbers.contains(it))?;
    let by_quarters = if sheet.has('0') { [2, 2, 6, 6, 6] } else { [2, 8, 8, 8, 8] };
    let meanings = numbers.iter().map(|&number| (number, WALL)).chain([(empty, FLOOR)]);
    Some((by_quarters[sheet.count(empty) * 4 / sheet.cells.len()], meanings.collect()))
}

/// In a maze with floor and no walls, a common symbol that means nothing is likelier wall.
fn missing_wall(sheet: &Sheet, usual: &Dialect) -> Option<(i32, Meanings)> {
    let commonest = usual.undefined(sheet).into_iter().max_by_key(|&glyph| sheet.count(glyph))?;
    let is_maze = (sheet.has('.') || sheet.has(' ')) && !sheet.has('T') && !sheet.has('P');
    let is_common = sheet.count(commonest) >= 4.max(sheet.cells.len() / 10);
    (is_maze && is_common).then(|| (USUAL + 1, [(commonest, WALL)].into()))
}

/// Whether it has several digits, and nothing else to walk on.
fn are_costs(sheet: &Sheet, numbers: &[char]) -> bool {
    let digits = numbers.iter().filter(|glyph| matches!(glyph, '1'..='9')).count();
    digits + usize::from(sheet.named("-1").is_some()) == numbers.len()
        && digits + usize::from(sheet.has('#')) >= 3
        && !". ".chars().any(|floor| sheet.has(floor))
}
