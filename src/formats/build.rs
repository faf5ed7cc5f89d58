//! From the symbols of a sheet, and their meanings, to a level.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::conventions::Dialect;
use super::frame::Frame;
use super::{markers, outside, unknown};
use crate::grid::{Grid, Pos, Tile};
use crate::level::header::Header;
use crate::level::legend::capital;
use crate::level::sheet::Sheet;
use crate::level::source::Origins;
use crate::level::{
    Format, Item, Level, LevelError, Meaning, Role, Script, SourceMap, Waypoint, missing,
};
use crate::text::printable_char;

/// A level, and what was worked out on the way to it.
pub(in crate::formats) struct Reading {
    pub level: Level,
    pub frame: Frame,
    pub sheet: Sheet,
    pub dialect: Dialect,
    /// The values of the `under` lines.
    pub under: Vec<(Pos, Tile)>,
}

impl Reading {
    pub(super) fn new(
        header: Header,
        frame: Frame,
        sheet: Sheet,
        dialect: Dialect,
    ) -> Result<Self, LevelError> {
        let Header { title, about, script, settings, warnings, mut origins, own, .. } = header;
        origins.rows.clone_from(&frame.rows);
        (origins.spacing, origins.width) = (frame.spacing, sheet.width);
        let grid = Grid::filled(sheet.width as i32, sheet.height as i32, Tile::Floor);
        let format = frame.json.map_or(dialect.format, |_| settings.format.unwrap_or(Format::Json));
        let mut level = Level { title, about, script, settings, warnings, ..Level::new(grid) };
        (level.format, level.symbols) = (format, dialect.symbols(&sheet));

        let goals = draw(&mut level, &sheet, &dialect, &origins)?;
        markers::uncover(&mut level, &header.under, &origins);
        origins.outside = outside::settle(&mut level, &sheet, &dialect);
        level.source = SourceMap(Arc::new(origins));

        if level.grid.open_tiles() == 0 {
            let help = "write floor as `.`, or name its character, as in `legend: 1=floor`";
            let error = LevelError::new("the map has no open tile").with_help(help);
            return Err(error.at(level.source.tile(Pos::new(0, 0))));
        }
        level.script.is_puzzle = level.has_goal() && own.route.is_none() && own.player.is_none();
        level.script.is_muted =
            level.script != Script::default() && !level.script.suits(&own, &level.settings);
        markers::check_kinds(&mut level)?;
        let [start, goal] = header.starts;
        markers::take_start(&mut level, Role::Troll, &frame, start)?;
        markers::take_start(&mut level, Role::Player, &frame, goal.filter(|_| goals.is_empty()))?;
        markers::choose_goal(&mut level, &goals);
        unknown::report(&mut level, &sheet, &dialect);
        missing::place(&mut level);
        Ok(Self { level, frame, sheet, dialect, under: header.under })
    }
}

/// Gives each cell its meaning. The result is the goals, of which the nearest is to be the player.
fn draw(
    level: &mut Level,
    sheet: &Sheet,
    dialect: &Dialect,
    origins: &Origins,
) -> Result<Vec<Pos>, LevelError> {
    let kinds: BTreeSet<char> = level.settings.trolls.iter().map(|kind| kind.glyph).collect();
    let own = level.symbols.own();
    let look_up = sheet.table(|glyph| (dialect.meaning(glyph), own.contains_key(&glyph)));
    let grid = Arc::make_mut(&mut level.grid);
    let (mut glyphs, mut items, mut goals) = (Vec::new(), Vec::new(), Vec::new());
    for (at, &glyph) in grid.positions().zip(&sheet.cells) {
        let error = |message: &str, instead: &str| {
            let name = sheet.name(glyph);
            let help = format!("if `{name}` is a tile, say so, as in `legend: {name}={instead}`");
            Err(LevelError::new(message).with_help(help).at(origins.tile(at)))
        };
        let (meaning, is_own) = look_up(glyph);
        match meaning {
            Some(Meaning::Tile(tile)) => {
                grid.set(at, tile);
                glyphs.extend(is_own.then_some((at, glyph)));
            }
            Some(Meaning::Troll) if level.trolls.len() == Level::MAX_TROLLS => {
                return error(Level::TOO_MANY_TROLLS, "tree");
            }
            Some(Meaning::Troll) => {
                level.trolls.push(at);
                level.kinds.extend(kinds.get(&glyph).map(|&glyph| (at, glyph)));
            }
            Some(Meaning::Item(_)) if items.len() == Level::MAX_ITEMS => {
                return error(Level::TOO_MANY_ITEMS, "floor");
            }
            Some(Meaning::Item(kind)) => items.push(Item { at, kind, glyph }),
            Some(Meaning::Player) if dialect.is_goal(glyph) && sheet.count(glyph) > 1 => {
                goals.push(at);
                glyphs.extend((glyph != '.').then_some((at, glyph)));
            }
            Some(Meaning::Player) => match level.player {
                None => level.player = Some(at),
                // `to` takes the place of them all.
                Some(_) if level.settings.to.is_some() => {}
                Some(first) => {
                    return error(&format!("there are two players, at {first} and {at}"), "floor");
                }
            },
            Some(Meaning::Waypoint) => {
                let is_name = glyph.is_alphabetic() && sheet.count(glyph) == 1;
                level.waypoints.push(Waypoint { at, letter: is_name.then(|| capital(glyph)) });
            }
            None => glyphs.extend((!glyph.is_whitespace()).then_some((at, printable_char(glyph)))),
        }
    }
    (level.glyphs, level.items) = (glyphs.into(), items.into());
    Ok(goals)
}
