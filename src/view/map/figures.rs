//! The trolls, the player, and what else the level's author put on the map.

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthChar;

use super::canvas::Canvas;
use crate::grid::{Dir, Pos};
use crate::level::Level;
use crate::sim::Pane;
use crate::text::printable_char;
use crate::view::symbol::{Body, Symbol, arrow};
use crate::view::{Ink, Scene, Study};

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
    let shows_steps = !scene.is_hidden() && !matches!(scene.study, Study::Inside(_));
    let mut crowds: FxHashMap<Pos, usize> = FxHashMap::default();
    // Backward, so that a shared tile shows the step of its first troll.
    for (index, troll) in pane.frame.trolls.iter().enumerate().rev() {
        if canvas.viewport.slot(troll.at).is_some() {
            let crowd = *crowds.entry(troll.at).and_modify(|crowd| *crowd += 1).or_insert(1);
            let letter = if index == 0 && pane.setup.leader.is_some() { 'L' } else { 'T' };
            let glyph = match crowd {
                1 => troll_glyph(letter, troll.decision.step().filter(|_| shows_steps)),
                2..=9 => format!("{letter}{crowd}"),
                _ if canvas.has_labels() && crowd < 1000 => format!("{letter}{crowd}"),
                _ => format!("{letter}+"),
            };
            let symbol = if letter == 'L' {
                Symbol { name: "leader", glyph: "L ", ..Symbol::TROLL }
            } else {
                Symbol::TROLL
            };
            canvas.put_as(troll.at, symbol, &glyph);
        }
    }
    if let Some(at) = pane.frame.player.filter(|_| pane.frame.catcher.is_some()) {
        canvas.put(at, Symbol::CATCH);
    }
}

pub fn troll_glyph(letter: char, step: Option<Dir>) -> String {
    [letter, step.map_or(' ', arrow)].into_iter().collect()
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
