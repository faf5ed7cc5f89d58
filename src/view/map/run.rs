//! What every run has on the map: the way walked, the crumbs dropped, and the next step.

use super::canvas::Canvas;
use super::strokes;
use crate::grid::Dir;
use crate::level::Key;
use crate::movers::Refusal;
use crate::sim::Pane;
use crate::view::symbol::{Symbol, arrow};
use crate::view::{Ink, Overlay, Scene};

/// The band is drawn from the record of at most this many ticks. Older tiles are marked one by one.
const LONGEST_WAY: usize = 20_000;

pub fn draw_walked(pane: &Pane, canvas: &mut Canvas) {
    let (record, tick) = (&pane.timeline.read().record, pane.frame.tick);
    let (at, kind) = (pane.troll().at, pane.actor().mover.kind());
    canvas.pixels.begin_stroke();
    // A larger tile's band takes longer to draw, and its map shows less of a long walk.
    let recent = || record.path(tick).rev().take(LONGEST_WAY / canvas.side().pow(2) as usize);
    let steps: Vec<_> = recent().zip(recent().skip(1)).filter(|(to, from)| to != from).collect();
    let is_cut_short = recent().count() <= tick as usize;
    for (to, from) in steps {
        strokes::band(from, to, Symbol::WALKED, canvas);
    }

    // Of a patrol that is free to go anywhere, the lesson is what it has missed by the end.
    let shows_misses = kind.keeps_to.is_none() && pane.verdict().is_some_and(|it| it.is_patrol);
    for tile in canvas.viewport.tiles().filter(|_| is_cut_short || shows_misses) {
        if record.visits.has_visited(tile, tick) {
            strokes::band(tile, tile, Symbol::WALKED, canvas);
        } else if shows_misses && pane.setup.atlas.regions().connects(at, tile) {
            canvas.put(tile, Symbol::MISSED);
        }
    }
}

/// Unless a mover follows them, crumbs are only clutter.
pub fn draw_crumbs(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    let is_followed = pane.setup.mover.kind().heeds.contains(&Key::Trail);
    let Some(trail) = pane.frame.trail.as_ref().filter(|_| is_followed) else { return };
    let (look, length) = (canvas.look, (pane.setup.trail as usize).max(1));
    // Oldest first, for the legend. The newest lies under whoever dropped it.
    let crumbs: Vec<_> = trail.newest_first().enumerate().take(LONGEST_WAY).skip(1).collect();
    for (age, tile) in crumbs.into_iter().rev() {
        if trail.newest_on(tile).is_some_and(|crumb| trail.age(crumb) as usize == age) {
            let symbol = if 2 * age < length { Symbol::CRUMB } else { Symbol::OLD_CRUMB };
            let faded =
                look.rgb(Ink::Floor).over(look.rgb(symbol.ink), 30 * (5 * age / length) as u8);
            let figure = age.to_string();
            if scene.overlays.shows(Overlay::Numbers) && canvas.fits(&figure) {
                canvas.put_in(tile, Symbol::AGE, &figure, faded);
            } else {
                canvas.put_in(tile, symbol, symbol.glyph, faded);
            }
        }
    }
}

pub fn draw_field_of_view(pane: &Pane, canvas: &mut Canvas) {
    let (at, board) = (pane.troll().at, pane.setup.atlas.board());
    canvas.pixels.begin_stroke();
    for tile in canvas.viewport.tiles().filter(|&tile| board.in_sight(at, tile)) {
        canvas.put(tile, Symbol::IN_VIEW);
    }
}

pub fn draw_step(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    let (at, decision) = (pane.troll().at, &pane.troll().decision);
    let has_scores =
        scene.overlays.shows(Overlay::Numbers) && scene.shows_scores(&decision.weights);
    if let Some(step) = decision.step() {
        let (tile, sign) = (at.step(step), arrow(step).to_string());
        canvas.put_as(tile, Symbol::NEXT, if canvas.has_labels() { "" } else { &sign });
        canvas.label(tile, false, &sign, Ink::Text);
    } else if let Some(step) = decision.blocked {
        canvas.put(at.step(step), Symbol::BLOCKED);
    }
    for dir in Dir::ALL.into_iter().filter(|_| has_scores) {
        let weight = decision.weights[dir];
        if let (Some(score), None | Some(Refusal::OffRoad)) = (weight.score, weight.refusal) {
            let ink = if weight.refusal.is_some() { Ink::Dim } else { Ink::Text };
            canvas.label(at.step(dir), true, &decision.weights.scale.write(score), ink);
        }
    }
}
