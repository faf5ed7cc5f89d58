//! Settling where the trolls and the player start, when the file leaves it open or gets it wrong.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::frame::Frame;
use super::sections::MOST_WARNINGS;
use crate::grid::{Dir, Grid, Pos, Regions, Tile};
use crate::level::source::{Origins, Place};
use crate::level::{Code, Format, Key, Level, LevelError, Meaning, TrollKind, Warning};

/// A marker hides its tile. That is road if the road seems to run through it, and else floor.
fn assumed_tile(at: Pos, shows_road: impl Fn(Pos) -> bool) -> Tile {
    let road = |dir: Dir| shows_road(at.step(dir));
    let is_road = Dir::STRAIGHT.into_iter().filter(|&dir| road(dir)).count() >= 2
        || [Dir::NE, Dir::SE].into_iter().any(|dir| road(dir) && road(dir.reversed()));
    if is_road { Tile::Road } else { Tile::Floor }
}

/// The tiles under these markers that a reader couldn't tell from the drawing.
pub(in crate::level) fn hidden_tiles(grid: &Grid, markers: &BTreeSet<Pos>) -> Vec<(Pos, Tile)> {
    let shows_road = |at| grid.tile(at) == Tile::Road && !markers.contains(&at);
    let covered = markers.iter().map(|&at| (at, grid.tile(at)));
    covered.filter(|&(at, tile)| !tile.blocks() && tile != assumed_tile(at, shows_road)).collect()
}

/// Sets the tile under each marker, from the roads around it or from an `under` line.
pub(super) fn uncover(level: &mut Level, under: &[(Pos, Tile)], origins: &Origins) {
    let waypoints = level.waypoints.iter().map(|point| point.at);
    let markers = level.trolls.iter().copied().chain(level.player).chain(waypoints);
    let assumed = |at| (at, assumed_tile(at, |pos| level.grid.tile(pos) == Tile::Road));
    let mut tiles: BTreeMap<Pos, Tile> = markers.map(assumed).collect();
    for (nth, &(at, tile)) in under.iter().enumerate() {
        if let Some(assumed) = tiles.get_mut(&at) {
            *assumed = tile;
        } else if level.warnings.len() < MOST_WARNINGS {
            let message = format!("no marker stands at {at}, so the line does nothing");
            let (help, place) =
                ("remove it, or move it with its marker", origins.value(Key::Under, nth));
            level.warnings.push(Warning::new(Code::UnknownKey, &message, help, place));
        }
    }
    let grid = Arc::make_mut(&mut level.grid);
    tiles.into_iter().for_each(|(at, tile)| grid.set(at, tile));
}

/// Takes the starts that JSON gives, and those of `start` and `goal` lines that the grid lacks.
pub(super) fn take_starts(
    level: &mut Level,
    frame: &Frame,
    lines: [Option<Pos>; 2],
) -> Result<(), LevelError> {
    let is_drawn = [!level.trolls.is_empty(), level.player.is_some()];
    let is_replaced = [!level.settings.from.is_empty(), level.settings.to.is_some()];
    for (who, key) in [Key::Start, Key::Goal].into_iter().enumerate() {
        let (at, name, place) = match (frame.starts[who], lines[who]) {
            (Some((at, span)), _) => {
                (at, ["start", "end"][who], Some(Place::new(&level.source.0.text, span)))
            }
            (None, Some(at)) if !is_drawn[who] => (at, key.name(), level.source.value(key, 0)),
            _ => continue,
        };
        match check_start(&level.grid, name, at) {
            Ok(()) if key == Key::Start => {
                (level.trolls, level.kinds) = (vec![at], BTreeMap::new())
            }
            Ok(()) => level.player = Some(at),
            Err(_) if is_replaced[who] => {}
            Err(error) => return Err(error.at(place)),
        }
    }
    Ok(())
}

/// Makes the nearest of several goals the player. They are in reading order.
pub(super) fn choose_goal(level: &mut Level, goals: &[Pos]) {
    let is_goal =
        |at: &Pos| goals.binary_search_by_key(&at.reading_order(), |it| it.reading_order()).is_ok();
    let troll = level.troll_starts().first().copied().filter(|&at| level.grid.is_open(at));
    let nearest = || level.settings.to.into_iter().chain(walk(&level.grid, troll?)).find(is_goal);
    level.player = goals.first().map(|&first| nearest().unwrap_or(first)).or(level.player);
    level.glyphs = level.glyphs.iter().copied().filter(|it| Some(it.0) != level.player).collect();
}

/// Checks `from` and `to`, and supplies a troll or a player that is missing.
pub(super) fn settle(level: &mut Level) -> Result<(), LevelError> {
    if level.grid.tiles().iter().all(|tile| tile.blocks()) {
        let help = "write floor as `.`, or name its character, as in `legend: 1=floor`";
        let error = LevelError::new("the map has no open tile").with_help(help);
        return Err(error.at(level.source.tile(Pos::new(0, 0))));
    }
    let (settings, source) = (&level.settings, &level.source);
    for (key, starts) in [(Key::From, &settings.from[..]), (Key::To, settings.to.as_slice())] {
        for (nth, &at) in starts.iter().enumerate() {
            let place = || source.value(key, nth).or_else(|| source.tile(at));
            check_start(&level.grid, key.name(), at).map_err(|error| error.at(place()))?;
        }
    }
    place(level);
    Ok(())
}

impl Level {
    /// Does with a troll or a player that the file lacks what opening the edited file would.
    pub fn place_markers(&mut self) {
        if std::mem::take(&mut self.is_troll_placed) {
            self.trolls.clear();
        }
        self.player.take_if(|_| std::mem::take(&mut self.is_player_placed));
        let starts: Vec<_> = self.trolls.iter().copied().chain(self.player).collect();
        self.warnings.retain(|it| match it.code {
            Code::LoneWaypoint => it.tile.is_some_and(|at| starts.contains(&at)),
            code => code != Code::MissingMarker,
        });
        place(self);
    }
}

fn place(level: &mut Level) {
    let has_goal = level.has_goal();
    let is_patrol =
        !has_goal && level.player_start().is_none() && level.grid.tiles().contains(&Tile::Road);
    let lacks_troll =
        |level: &Level| !has_goal && level.trolls.is_empty() && level.settings.from.is_empty();
    let lacks_player = |level: &Level| level.player_start().is_none() && !is_patrol;
    if let [only] = level.waypoints[..] {
        let name = only.letter.unwrap_or('*');
        let (message, help) = if lacks_troll(level) {
            level.trolls.extend(level.waypoints.pop().map(|only| only.at));
            ("stands in for the missing troll", "write the troll as `T`")
        } else if lacks_player(level) {
            level.player = level.waypoints.pop().map(|only| only.at);
            ("stands in for the missing player", "write the player as `P`")
        } else {
            ("may be a mistyped marker", "a troll is `T` and floor is `.`; or add more waypoints")
        };
        let message = format!("`{name}` is the level's only waypoint, and {message}");
        level.warnings.push(level.source.warning(only.at, Code::LoneWaypoint, &message, help));
    }
    if lacks_troll(level) {
        let at = far_from(level, level.player_start(), Some(Tile::Road));
        (level.trolls, level.is_troll_placed) = (vec![at], true);
        level.warnings.push(placed(level, at, Meaning::Troll));
    }
    if lacks_player(level) {
        let at = far_from(level, level.troll_starts().first().copied(), None);
        (level.player, level.is_player_placed) = (Some(at), true);
        level.warnings.push(placed(level, at, Meaning::Player));
    }
    level.warnings.retain(|warning| !level.settings.allow.contains(&warning.code));
}

/// Every kind that `from` names needs a `troll` line, and each of the level's own such lines a troll.
pub(super) fn check_kinds(level: &mut Level) -> Result<(), LevelError> {
    let settings = &level.settings;
    for (nth, &at) in settings.from.iter().enumerate() {
        if let (Some(glyph), None) = (settings.from_kinds.get(&at), level.kind_at(at)) {
            let error =
                LevelError::new(format!("`from` {at} names `{glyph}`, which is no kind of troll"));
            return Err(error
                .with_help(format!("add a line such as `troll: {glyph} guard`"))
                .at(level.source.value(Key::From, nth)));
        }
    }
    let used: BTreeSet<char> =
        level.kinds.values().chain(settings.from_kinds.values()).copied().collect();
    let last: BTreeMap<char, usize> =
        settings.trolls.iter().map(|kind| kind.glyph).zip(0..).collect();
    for (nth, kind @ TrollKind { glyph, .. }) in settings.trolls.iter().enumerate() {
        let (message, help) = match settings.legend.get(*glyph) {
            _ if last[glyph] != nth => (
                format!("a later `troll` line for `{glyph}` wins over this one"),
                "remove one of the two",
            ),
            Some(meaning) if meaning != Meaning::Troll => (
                format!("`{glyph}` is a troll, though the legend has it as {}", meaning.name()),
                "use another character for one of them",
            ),
            _ if used.contains(glyph) || !settings.from.is_empty() => continue,
            _ => (
                format!("the map has no `{glyph}`, so `troll: {kind}` does nothing"),
                "write that character where the troll starts",
            ),
        };
        let place =
            (level.warnings.len() < MOST_WARNINGS).then(|| level.source.value(Key::Troll, nth));
        if let Some(place) =
            place.filter(|it| it.as_ref().is_none_or(|it| it.project_file.is_none()))
        {
            level.warnings.push(Warning::new(Code::UnknownKey, &message, help, place));
        }
    }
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

fn placed(level: &Level, at: Pos, marker: Meaning) -> Warning {
    let (who, is_troll) = (marker.name(), marker == Meaning::Troll);
    let (key, json_key, glyph, likely) =
        if is_troll { (Key::From, "start", 'T', "S") } else { (Key::To, "end", 'P', "EGFXD") };
    let flag = format!("give `--{key} X,Y`");
    let is_waypoint = |c: &char| level.symbols.meaning(*c) == Some(Meaning::Waypoint);
    let meant = likely.chars().flat_map(|c| [c, c.to_ascii_lowercase()]).find(is_waypoint);
    let is_free = level.symbols.meaning(glyph).is_none_or(|meaning| meaning == marker);
    let help = match (level.format, meant) {
        // These formats have no character for it, and a `T` would change the guess or be a tree.
        (format, _) if format == Format::MovingAi || format.is_read_only() => flag,
        (Format::Sokoban, _) if !is_troll => format!("mark its tile with `@`, or {flag}"),
        (Format::Pacman, _) if !is_troll => format!("mark its tile with a dot, or {flag}"),
        (Format::Json, _) => format!("add `\"{json_key}\": [x, y]` beside the grid, or {flag}"),
        (_, Some(letter)) => {
            format!("if `{letter}` is the {who}, say so with `legend: {letter}={who}`; or {flag}")
        }
        (format, None) if is_free && !matches!(format, Format::Sokoban | Format::Pacman) => {
            format!("mark its tile with `{glyph}`, or {flag}")
        }
        _ => format!("{flag}, or put `{key}: X,Y` above the grid"),
    };
    let message = format!("the level has no {who}, so one is placed at {at}");
    level.source.warning(at, Code::MissingMarker, &message, &help)
}

/// A free tile that is a long walk from `other`, and of the `liked` kind if there is one.
fn far_from(level: &Level, other: Option<Pos>, liked: Option<Tile>) -> Pos {
    let grid = &level.grid;
    let mut taken = vec![false; grid.tiles().len()];
    let markers = level.waypoints.iter().map(|point| point.at).chain(level.troll_starts());
    let items = level.items.iter().map(|item| item.at);
    for index in markers.chain(items).chain(other).filter_map(|at| grid.index(at)) {
        taken[index] = true;
    }
    let liked = liked.filter(|tile| grid.tiles().contains(tile));
    let furthest = |start: Pos| {
        let order = walk_by_index(grid, start);
        let back = || order.iter().rev().map(|&index| index as usize);
        let is_liked = |&index: &usize| liked.is_none_or(|tile| grid.tiles()[index] == tile);
        let free = || back().filter(|&index| !taken[index]);
        let best = free().find(is_liked).or_else(|| free().next()).or(back().next());
        best.map_or(start, |index| grid.pos(index))
    };
    // A marker that is walled in alone leaves no room in its own region.
    let beside = other.map(furthest).filter(|&at| Some(at) != other);
    beside.unwrap_or_else(|| furthest(best_region(level, other, liked)))
}

/// The first tile of the largest region, taking one with a `liked` tile if there is any, and
/// passing over the outside and the region of `other`.
fn best_region(level: &Level, other: Option<Pos>, liked: Option<Tile>) -> Pos {
    let (grid, regions) = (&level.grid, Regions::of(&level.grid));
    let mut best = ((false, false, false, 0), Pos::default());
    for (at, &tile) in grid.positions().zip(grid.tiles()) {
        let Some(region) = regions.at(at) else { continue };
        let is_inside = !level.source.is_outside(at);
        let rank = (Some(at) != other, is_inside, Some(tile) == liked, regions.sizes()[region]);
        if rank > best.0 {
            best = (rank, at);
        }
    }
    best.1
}

/// The tiles of the region of `start`, nearest first.
pub(in crate::level) fn walk(grid: &Grid, start: Pos) -> impl Iterator<Item = Pos> {
    walk_by_index(grid, start).into_iter().map(|index| grid.pos(index as usize))
}

fn walk_by_index(grid: &Grid, start: Pos) -> Vec<u32> {
    let (width, here) = (grid.width() as usize, grid.tile(start));
    let mut is_ahead: Vec<bool> = grid.tiles().iter().map(|&tile| here.joins(tile)).collect();
    // The tiles that are still to be walked from are the end of the list itself.
    let (mut order, mut done) = (Vec::with_capacity(is_ahead.len()), 0);
    let mut next = [grid.index(start), None, None, None];
    loop {
        for index in next.into_iter().flatten() {
            if is_ahead.get_mut(index).is_some_and(std::mem::take) {
                order.push(index as u32);
            }
        }
        let Some(&at) = order.get(done) else { return order };
        let (at, x) = (at as usize, (at % width as u32) as usize);
        let (east, west) = ((x + 1 < width).then_some(at + 1), (x > 0).then(|| at - 1));
        (next, done) = ([at.checked_sub(width), east, Some(at + width), west], done + 1);
    }
}
