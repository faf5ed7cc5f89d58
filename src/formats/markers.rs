//! Where the trolls and the player start, by the grid and by the lines that add to it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::frame::Frame;
use crate::grid::{Grid, Pos, Tile, walk};
use crate::level::source::{Origins, Place};
use crate::level::under::assumed_tile;
use crate::level::{Code, Key, Level, LevelError, Meaning, Role, TrollKind, Warning};

/// Sets the tile under each marker, from the roads around it or from an `under` line.
pub(super) fn uncover(level: &mut Level, under: &[(Pos, Tile)], origins: &Origins) {
    let waypoints = level.waypoints.iter().map(|point| point.at);
    let markers = level.trolls.iter().copied().chain(level.player).chain(waypoints);
    let assumed = |at| (at, assumed_tile(at, |pos| level.grid.tile(pos) == Tile::Road));
    let mut tiles: BTreeMap<Pos, Tile> = markers.map(assumed).collect();
    for (nth, &(at, tile)) in under.iter().enumerate() {
        if let Some(assumed) = tiles.get_mut(&at) {
            *assumed = tile;
        } else if level.warnings.len() < Warning::MOST {
            let message = format!("no marker stands at {at}, so the line does nothing");
            let (help, line) = ("remove it, or move it with its marker", Key::Under);
            level.warnings.push(Warning::new(
                Code::UnknownKey,
                &message,
                help,
                origins.value(line, nth),
            ));
        }
    }
    let grid = Arc::make_mut(&mut level.grid);
    for (at, tile) in tiles {
        grid.set(at, tile);
    }
}

/// Checks `from` or `to`, and takes the start that JSON gives, or else the `line` if the grid has none.
pub(super) fn take_start(
    level: &mut Level,
    role: Role,
    frame: &Frame,
    line: Option<Pos>,
) -> Result<(), LevelError> {
    let (source, key) = (&level.source, role.setting());
    let given =
        if role == Role::Troll { &level.settings.from } else { level.settings.to.as_slice() };
    for (nth, &at) in given.iter().enumerate() {
        let place = || source.value(key, nth).or_else(|| source.tile(at));
        check_start(&level.grid, key.name(), at).map_err(|error| error.at(place()))?;
    }
    let (at, name, place) = match (frame.starts[role as usize], line) {
        (Some((at, span)), _) => (at, role.member(), Some(Place::new(&source.0.text, span))),
        (_, Some(at)) if level.markers(role).is_empty() => {
            (at, role.line().name(), source.value(role.line(), 0))
        }
        _ => return Ok(()),
    };
    match check_start(&level.grid, name, at) {
        Ok(()) if role == Role::Player => level.player = Some(at),
        Ok(()) => (level.trolls, level.kinds) = (vec![at], BTreeMap::new()),
        Err(error) if given.is_empty() => return Err(error.at(place)),
        Err(_) => {}
    }
    Ok(())
}

/// Makes the nearest of several goals the player. They are in reading order.
pub(super) fn choose_goal(level: &mut Level, goals: &[Pos]) {
    let Some(&first) = goals.first().filter(|_| level.player.is_none()) else { return };
    let is_goal = |at: &Pos| goals.binary_search_by_key(&(at.y, at.x), |it| (it.y, it.x)).is_ok();
    let by_distance = level.troll_starts().into_iter().take(1).flat_map(|at| walk(&level.grid, at));
    let nearest = level.settings.to.into_iter().chain(by_distance).find(is_goal).unwrap_or(first);
    level.glyphs = level.glyphs.iter().copied().filter(|it| it.0 != nearest).collect();
    level.player = Some(nearest);
}

/// Every kind that `from` names needs a `troll` line, and each of the level's own such lines a troll.
pub(super) fn check_kinds(level: &mut Level) -> Result<(), LevelError> {
    let settings = &level.settings;
    for (nth, &at) in settings.from.iter().enumerate() {
        if let (Some(glyph), None) = (settings.from_kinds.get(&at), level.kind_at(at)) {
            let message = format!("`from` {at} names `{glyph}`, which is no kind of troll");
            let help = format!("add a line such as `troll: {glyph} guard`");
            return Err(level.error_at(Key::From, nth, message, help));
        }
    }
    let used: BTreeSet<_> = level.kinds.values().chain(settings.from_kinds.values()).collect();
    let last: BTreeMap<_, usize> = settings.trolls.iter().map(|it| it.glyph).zip(0..).collect();
    let fault = |(nth, kind): (usize, &TrollKind)| {
        let glyph = kind.glyph;
        let (message, help) = match settings.legend.get(glyph) {
            _ if level.source.is_inherited(Key::Troll, nth) => return None,
            _ if last[&glyph] != nth => (
                format!("a later `troll` line for `{glyph}` wins over this one"),
                "remove one of the two",
            ),
            Some(meaning) if meaning != Meaning::Troll => (
                format!("`{glyph}` is a troll, though the legend has it as {}", meaning.name()),
                "use another character for one of them",
            ),
            _ if used.contains(&glyph) || !settings.from.is_empty() => return None,
            _ => (
                format!("the map has no `{glyph}`, so `troll: {kind}` does nothing"),
                "write that character where the troll starts",
            ),
        };
        Some(Warning::new(Code::UnknownKey, &message, help, level.source.value(Key::Troll, nth)))
    };
    level.warnings.extend(settings.trolls.iter().enumerate().filter_map(fault).take(Warning::MOST));
    Ok(())
}

fn check_start(grid: &Grid, name: &str, start: Pos) -> Result<(), LevelError> {
    let (fault, help) = match grid.get(start) {
        Some(tile) if !tile.blocks() => return Ok(()),
        Some(tile) => (format!("is on a {tile}"), "choose an open tile".to_owned()),
        None => {
            let last = Pos::new(grid.width() - 1, grid.height() - 1);
            ("is off the map".to_owned(), format!("the last tile is {last}"))
        }
    };
    Err(LevelError::new(format!("`{name}` {start} {fault}"))
        .with_help(format!("{help}: X counts across and Y down, from 0,0 at the top left")))
}
