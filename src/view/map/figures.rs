//! The trolls and the player, what the level's author put on the map, and what that author is told.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthChar;

use super::canvas::Canvas;
use crate::analysis::{HeatMap, Shade};
use crate::grid::Pos;
use crate::level::Level;
use crate::sim::Pane;
use crate::text::printable_char;
use crate::view::symbol::{Body, Symbol, heat_symbol, troll_glyph};
use crate::view::{Ink, Scene, Study};

const MOST_TILES_OF_A_FINDING: usize = 20_000;
const STRAY: Symbol = Symbol { name: "", glyph: "? ", ink: Ink::Dim, body: Body::Clear };

pub fn draw(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    if matches!(scene.study, Study::Edit(_)) && pane.frame.tick > 0 {
        let start = |name, glyph, ink| Symbol { name, glyph, ink, body: Body::Clear };
        for at in scene.level.troll_starts() {
            canvas.put(at, start("start", "t ", Ink::Troll));
        }
        if let Some(at) = scene.level.player_start() {
            canvas.put(at, start("", "p ", Ink::Player));
        }
    }
    if let Some(player) = pane.frame.player {
        canvas.put(player, Symbol::PLAYER);
    }
    let shows_steps = !scene.is_hidden() && !matches!(scene.study, Study::Inside { .. });
    let mut crowds: FxHashMap<Pos, usize> = FxHashMap::default();
    // A shared tile shows the step of the troll being watched, or else of its first.
    let others = pane.frame.trolls.iter().rev().filter(|it| it.number != pane.troll().number);
    for troll in others.chain([pane.troll()]) {
        if canvas.viewport.slot(troll.at).is_some() {
            let crowd = *crowds.entry(troll.at).and_modify(|crowd| *crowd += 1).or_insert(1);
            let letter = if pane.setup.actors[troll.number].leads { 'L' } else { 'T' };
            let glyph = match crowd {
                1 => troll_glyph(letter, troll.decision.step().filter(|_| shows_steps)),
                2..=9 => format!("{letter}{crowd}"),
                _ if canvas.has_labels() && crowd < 1000 => format!("{letter}{crowd}"),
                _ => format!("{letter}+"),
            };
            let (name, usual) = if letter == 'L' { ("leader", "L ") } else { ("troll", "T ") };
            let symbol = match (pane.frame.trolls.len(), troll.number == pane.troll().number) {
                (2.., true) if letter == 'L' => Symbol { name, glyph: usual, ..Symbol::EXPLAINED },
                (2.., true) => Symbol::EXPLAINED,
                // With no colour, only the troll that the panel explains can stand out.
                (2.., false) if !scene.look.has_colour() => {
                    Symbol::new(name, usual, Ink::Troll, Body::Tinted(Ink::Floor))
                }
                _ => Symbol::new(name, usual, Ink::Troll, Body::Solid),
            };
            canvas.put_as(troll.at, symbol, &glyph);
        }
    }

    if let Some(at) = pane.frame.player.filter(|_| pane.frame.catcher.is_some()) {
        canvas.put(at, Symbol::CATCH);
    }
}

/// The level as it was drawn, for when there is no run to show.
pub fn draw_starts(level: &Level, canvas: &mut Canvas) {
    draw_waypoints(level, canvas);
    for at in level.troll_starts() {
        canvas.put(at, Symbol::TROLL);
    }
    if let Some(at) = level.player_start() {
        canvas.put(at, Symbol::PLAYER);
    }
}

pub fn draw_waypoints(level: &Level, canvas: &mut Canvas) {
    for waypoint in &level.waypoints {
        if canvas.viewport.slot(waypoint.at).is_some() {
            canvas.put_as(waypoint.at, Symbol::WAYPOINT, &narrow(waypoint.letter.unwrap_or('*')));
        }
    }
}

/// Characters that mean nothing keep their look.
pub fn draw_glyphs(level: &Level, canvas: &mut Canvas) {
    if canvas.is_zoomed_out() {
        return;
    }
    for tile in canvas.viewport.tiles().filter(|_| !level.glyphs.is_empty()) {
        if let Ok(index) =
            level.glyphs.binary_search_by_key(&tile.reading_order(), |(at, _)| at.reading_order())
        {
            canvas.put_as(tile, STRAY, &narrow(level.glyphs[index].1));
        }
    }
}

/// A character from a file as a tile's glyph, which must be exactly two columns wide.
fn narrow(c: char) -> String {
    let c = printable_char(c);
    format!("{} ", if c.width() == Some(1) { c } else { '?' })
}

pub fn draw_heat(scene: &Scene, heat: Option<&HeatMap>, canvas: &mut Canvas) {
    for tile in canvas.viewport.tiles() {
        if let Some(shade) = heat.and_then(|heat| Some(Shade::of(heat.nearest(tile)?, heat))) {
            canvas.put_as(tile, heat_symbol(shade), &format!("{} ", shade.glyph()));
        }
    }
    if let Some(player) = scene.level.player_start() {
        canvas.put(player, Symbol::PLAYER);
    }
}

pub fn draw_findings(scene: &Scene, canvas: &mut Canvas) {
    for &tile in
        scene.findings.iter().flat_map(|finding| &finding.tiles).take(MOST_TILES_OF_A_FINDING)
    {
        canvas.put(tile, Symbol::FINDING);
    }
    for tile in scene.findings.iter().filter_map(|finding| finding.suggestion) {
        canvas.put(tile, Symbol::SUGGESTION);
    }
}
