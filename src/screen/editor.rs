//! Changing a level's drawing: painting tiles and markers, and moving its edges.

use std::sync::Arc;

use crate::grid::{Dir, Flood, Grid, Line, Moves, Pos, Tile};
use crate::level::{Code, Level, Waypoint};
use crate::view::{Brush, Tool};

/// Why a change can't be made.
pub type Objection = &'static str;

/// A walled yard that fills the smallest usual window.
pub fn blank_level() -> Level {
    let (width, height) = (23, 13);
    let is_edge = |pos: Pos| pos.x % (width - 1) == 0 || pos.y % (height - 1) == 0;
    let grid =
        Grid::from_fn(width, height, |pos| if is_edge(pos) { Tile::Wall } else { Tile::Floor });
    Level {
        trolls: vec![Pos::new(2, height / 2)],
        player: Some(Pos::new(width - 3, height / 2)),
        ..Level::new(grid)
    }
}

/// Paints one tile, in the place of whatever was there.
pub fn paint(level: &mut Level, at: Pos, brush: Brush) -> Result<(), Objection> {
    let mut trolls = level.troll_starts();
    if level.player_start() == Some(at) && brush != Brush::Player {
        return Err("The player is here. Move it first: brush 8 paints it somewhere else.");
    }
    trolls.retain(|&troll| troll != at);
    let was = level
        .waypoints
        .iter()
        .position(|waypoint| waypoint.at == at)
        .map(|index| level.waypoints.remove(index));
    match brush {
        Brush::Troll if trolls.len() == Level::MAX_TROLLS => {
            return Err("A level has at most 10,000 trolls.");
        }
        Brush::Troll => trolls.push(at),
        _ if trolls.is_empty() => {
            return Err("A level needs a troll. Paint another first, with brush 7.");
        }
        Brush::Player if level.settings.to.is_some() => level.settings.to = Some(at),
        Brush::Player => level.player = Some(at),
        Brush::Waypoint => {
            level
                .waypoints
                .push(was.unwrap_or_else(|| Waypoint { at, letter: free_letter(level) }));
            level.waypoints.sort_by_key(|waypoint| waypoint.at.reading_order());
        }
        Brush::Tile(_) => {}
    }
    trolls.sort_by_key(|troll| troll.reading_order());
    *(if level.settings.from.is_empty() { &mut level.trolls } else { &mut level.settings.from }) =
        trolls;

    let tile = match (brush, level.grid.tile(at)) {
        (Brush::Tile(tile), _) => tile,
        (_, Tile::Road) => Tile::Road,
        _ => Tile::Floor,
    };
    set_terrain(level, [at].into_iter(), tile);
    drop_buried_markers(level);
    Ok(())
}

/// The tiles of a line, or with a tool for rectangles, of the outline between two corners.
pub fn outline(tool: Tool, start: Pos, end: Pos) -> Vec<Pos> {
    let corners = match tool {
        Tool::Rectangle | Tool::Block => {
            &[start, Pos::new(end.x, start.y), end, Pos::new(start.x, end.y), start][..]
        }
        _ => &[start, end],
    };
    // Nothing cuts a corner, so a wall of diagonal steps is already tight.
    corners.windows(2).flat_map(|side| Line::new(side[0], side[1], Moves::Eight).tiles()).collect()
}

/// Paints a stroke from `start` to `end`, and goes round the markers. A fill spreads from `end`.
pub fn paint_terrain(level: &mut Level, tool: Tool, (start, end): (Pos, Pos), tile: Tile) {
    let starts = level.troll_starts().into_iter().chain(level.player_start());
    let drawn = level
        .trolls
        .iter()
        .copied()
        .chain(level.player)
        .chain(level.waypoints.iter().map(|waypoint| waypoint.at));
    let spared: Vec<_> = starts.chain(drawn).map(|at| (at, level.grid.tile(at))).collect();
    match tool {
        Tool::Block => {
            let row = |y| (start.x.min(end.x)..=start.x.max(end.x)).map(move |x| Pos::new(x, y));
            set_terrain(level, (start.y.min(end.y)..=start.y.max(end.y)).flat_map(row), tile);
        }
        Tool::Fill => {
            let old = Arc::clone(&level.grid);
            let is_alike = |at: Pos, dir: &Dir| old.get(at.step(*dir)) == old.get(end);
            let steps = |at| Dir::STRAIGHT.into_iter().filter(|dir| is_alike(at, dir)).collect();
            set_terrain(level, Flood::new(&old).fill(end, steps), tile);
        }
        _ => set_terrain(level, outline(tool, start, end).into_iter(), tile),
    }
    for (at, tile) in spared {
        Arc::make_mut(&mut level.grid).set(at, tile);
    }
}

fn set_terrain(level: &mut Level, stroke: impl Iterator<Item = Pos>, tile: Tile) {
    let grid = Arc::make_mut(&mut level.grid);
    let mut unpainted = Grid::filled(grid.width(), grid.height(), Tile::Floor);
    for at in stroke {
        grid.set(at, tile);
        unpainted.set(at, Tile::Wall);
    }
    level.glyphs = level.glyphs.iter().filter(|(at, _)| unpainted.is_open(*at)).copied().collect();
}

/// Markers that `from` and `to` overrule can't be seen, but they can be built over.
fn drop_buried_markers(level: &mut Level) {
    level.trolls.retain(|&troll| level.grid.is_open(troll));
    level.player = level.player.filter(|&player| level.grid.is_open(player));
}

/// The reader's warnings are about the file, and painting may have mended them.
pub fn drop_mended_warnings(level: &mut Level, before: &Level) {
    let glyph_at =
        |tile| before.glyphs.iter().find(|&&(at, _)| Some(at) == tile).map(|&(_, glyph)| glyph);
    let starts: Vec<Pos> = level.troll_starts().into_iter().chain(level.player_start()).collect();
    level.warnings.retain_mut(|warning| match (warning.code, glyph_at(warning.tile)) {
        (Code::UnknownTile, Some(unknown)) => {
            warning.tile =
                level.glyphs.iter().find(|&&(_, glyph)| glyph == unknown).map(|&(at, _)| at);
            warning.tile.is_some()
        }
        (Code::MissingMarker | Code::LoneWaypoint, _) => {
            warning.tile.is_none_or(|tile| starts.contains(&tile))
        }
        _ => true,
    });
}

/// T and P are the troll's and the player's.
fn free_letter(level: &Level) -> Option<char> {
    let is_free =
        |&letter: &char| level.waypoints.iter().all(|waypoint| waypoint.letter != Some(letter));
    ('A'..='Z').filter(|letter| !['T', 'P'].contains(letter)).find(is_free)
}

/// Moves the right or the bottom edge one tile that way. A border of walls moves with it.
pub fn resize(level: &mut Level, way: Dir) -> Result<(), Objection> {
    let (old, (dx, dy)) = (&level.grid, way.delta());
    let (width, height) = (old.width() + dx, old.height() + dy);
    if width.min(height) < 2 && dx + dy < 0 {
        return Err("The map can't get any smaller.");
    }
    if width.max(height) > Grid::MAX_SIDE {
        return Err("A map has at most 4,096 tiles a side.");
    }
    let along = |pos: Pos| if dx == 0 { pos.y } else { pos.x };
    let placed =
        |pos: Pos, along| if dx == 0 { Pos::new(pos.x, along) } else { Pos::new(along, pos.y) };
    let (old_last, last) =
        (along(Pos::new(old.width(), old.height())) - 1, along(Pos::new(width, height)) - 1);
    let across = if dx == 0 { width } else { height };
    let has_border = (0..across).all(|at| old.tile(placed(Pos::new(at, at), old_last)).blocks());
    let grid = Grid::from_fn(width, height, |pos| match along(pos) {
        at if has_border && at == last => old.tile(placed(pos, old_last)),
        at if has_border && at == old_last => old.tile(placed(pos, old_last - 1)),
        _ => old.get(pos).unwrap_or_default(),
    });

    let markers = level.troll_starts().into_iter().chain(level.player_start());
    if !markers.chain(level.waypoints.iter().map(|waypoint| waypoint.at)).all(|at| grid.is_open(at))
    {
        return Err("A troll, the player or a waypoint is in the way. Move it first.");
    }
    level.glyphs = level.glyphs.iter().filter(|(at, _)| grid.is_open(*at)).copied().collect();
    level.grid = Arc::new(grid);
    drop_buried_markers(level);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::parse;

    fn level(rows: &str) -> Level {
        parse(&rows.replace('/', "\n")).unwrap()
    }

    #[test]
    fn a_border_moves_with_its_edge() {
        let mut yard = level("#####/#TP.#/#####");
        resize(&mut yard, Dir::E).unwrap();
        resize(&mut yard, Dir::S).unwrap();
        assert_eq!(yard, level("######/#TP..#/#....#/######"));
        for way in [Dir::N, Dir::W, Dir::W] {
            resize(&mut yard, way).unwrap();
        }
        assert_eq!(yard, level("####/#TP#/####"));
        assert!(resize(&mut yard, Dir::W).is_err());
    }

    #[test]
    fn a_fill_spreads_by_the_sides_of_tiles_and_spares_the_markers() {
        let mut yard = level("T.#./..#./##.P");
        paint_terrain(&mut yard, Tool::Fill, (Pos::new(1, 1), Pos::new(1, 1)), Tile::Swamp);
        assert_eq!(yard, level("T~#./~~#./##.P"));
    }

    #[test]
    fn the_player_and_the_last_troll_are_never_painted_out() {
        let mut row = level("T..P");
        assert!(paint(&mut row, Pos::new(0, 0), Brush::Tile(Tile::Wall)).is_err());
        assert!(paint(&mut row, Pos::new(3, 0), Brush::Waypoint).is_err());
        paint(&mut row, Pos::new(1, 0), Brush::Troll).unwrap();
        paint(&mut row, Pos::new(0, 0), Brush::Tile(Tile::Wall)).unwrap();
        assert_eq!(row, level("#T.P"));
    }
}
