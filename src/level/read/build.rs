//! From one section of a file to a level.

use std::sync::Arc;

use super::header::Header;
use super::sections::Section;
use super::sheet::Sheet;
use super::{dialect, markers};
use crate::grid::{Dir, Grid, Pos, Tile};
use crate::level::model::capital;
use crate::level::source::{Origins, Text};
use crate::level::{Code, Level, LevelError, Meaning, Settings, SourceMap, Warning, Waypoint};

pub(super) fn level(text: &Text, section: &Section, flags: &Settings) -> Result<Level, LevelError> {
    let header = Header::read(text, section.header.iter().copied(), flags)?;
    let mut origins = Origins {
        text: text.clone(),
        rows: section.rows.clone(),
        values: header.values,
        ..Origins::default()
    };
    let sheet = Sheet::new(text, &origins.rows, origins.spacing)?;
    origins.width = sheet.width;
    let meanings = dialect::meanings(&sheet, &header.settings.legend);
    let (mut trolls, mut player, mut waypoints, mut glyphs) = (vec![], None, vec![], vec![]);
    let mut grid = Grid::filled(sheet.width as i32, sheet.height as i32, Tile::Floor);
    for (at, &glyph) in grid.positions().zip(&sheet.cells) {
        match meanings.get(glyph) {
            Some(Meaning::Tile(tile)) => grid.set(at, tile),
            Some(Meaning::Troll) => trolls.push(at),
            Some(Meaning::Player) if player.is_some() => {
                return Err(LevelError::new("there are two players").at(origins.tile(at)));
            }
            Some(Meaning::Player) => player = Some(at),
            Some(Meaning::Waypoint) => waypoints
                .push(Waypoint { at, letter: glyph.is_alphabetic().then(|| capital(glyph)) }),
            None => glyphs.push((at, glyph)),
        }
    }
    let all = trolls.iter().copied().chain(player).chain(waypoints.iter().map(|point| point.at));
    let on_road = all.filter(|&at| marker_stands_on_road(at, |pos| grid.tile(pos) == Tile::Road));
    for (at, tile) in on_road.map(|at| (at, Tile::Road)).chain(header.under).collect::<Vec<_>>() {
        grid.set(at, tile);
    }
    let mut level = Level {
        title: header.title,
        about: header.about,
        trolls,
        player,
        waypoints,
        glyphs: glyphs.into(),
        settings: header.settings,
        warnings: header.warnings,
        ..Level::new(grid)
    };
    for (glyph, uses) in sheet.uses.iter().filter(|(glyph, _)| meanings.get(**glyph).is_none()) {
        let at = sheet.pos(uses.first);
        let warning = Warning::new(
            Code::UnknownTile,
            &format!("`{glyph}` means nothing, so it is floor"),
            &format!("add `legend: {glyph}=wall`"),
            origins.tile(at),
        );
        level.warnings.push(Warning { tile: Some(at), ..warning });
    }
    markers::settle(&mut level, &mut origins)?;
    level.warnings.retain(|warning| !level.settings.allow.contains(&warning.code));
    level.source = SourceMap(Arc::new(origins));
    Ok(level)
}

/// A marker hides its tile. That is road if the road seems to run through it, and else floor.
pub(in crate::level) fn marker_stands_on_road(at: Pos, shows_road: impl Fn(Pos) -> bool) -> bool {
    let road = |dir: Dir| shows_road(at.step(dir));
    Dir::STRAIGHT.into_iter().filter(|&dir| road(dir)).count() >= 2
        || [Dir::NE, Dir::SE].into_iter().any(|dir| road(dir) && road(dir.reversed()))
}
