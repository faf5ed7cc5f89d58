//! What every run has on the map: the tiles visited, the crumbs dropped, and the next step.

use super::canvas::Canvas;
use crate::grid::Dir;
use crate::movers::Refusal;
use crate::sim::Pane;
use crate::view::symbol::{Symbol, arrow};
use crate::view::{Ink, Overlay, Scene};

/// Zoomed out, the way is drawn from the record of at most this many ticks.
const LONGEST_WAY: usize = 20_000;

pub fn draw_visits(pane: &Pane, canvas: &mut Canvas) {
    let (record, tick) = (&pane.timeline.read().record, pane.frame.tick);
    let (at, kind) = (pane.troll().at, pane.actor().mover.kind());
    // Of a patrol that is free to go anywhere, the lesson is what it misses.
    let shows_misses = kind.patrols && kind.keeps_to.is_none();
    for tile in canvas.viewport.tiles().filter(|&tile| tile != at) {
        if record.visits.has_visited(tile, tick) {
            canvas.put(tile, Symbol::VISITED);
        } else if shows_misses && pane.setup.atlas.regions().connects(at, tile) {
            canvas.put(tile, Symbol::UNVISITED);
        }
    }
    if canvas.viewport.grain() > 1 {
        for tile in record.path(tick).rev().take(LONGEST_WAY) {
            canvas.put(tile, Symbol::VISITED);
        }
    }
}

pub fn draw_crumbs(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    let Some(trail) = &pane.frame.trail else { return };
    let is_followed = pane.setup.mover.kind().follows_crumbs();
    let length = (pane.setup.trail as usize).max(1);
    // The newest lies under whoever dropped it.
    for (age, tile) in trail.newest_first().enumerate().take(LONGEST_WAY).skip(1) {
        if trail.newest_on(tile).is_some_and(|crumb| trail.age(crumb) as usize == age) {
            let symbol = Symbol::CRUMBS[age * Symbol::CRUMBS.len() / length];
            canvas.put(tile, symbol);
            if is_followed && scene.overlays.shows(Overlay::Numbers) {
                canvas.label(tile, &age.to_string(), symbol.ink);
            }
        }
    }
}

pub fn draw_field_of_view(pane: &Pane, canvas: &mut Canvas) {
    let (at, board) = (pane.troll().at, pane.setup.atlas.board());
    for tile in canvas.viewport.tiles().filter(|&tile| board.in_sight(at, tile)) {
        canvas.put(tile, Symbol::IN_VIEW);
    }
}

pub fn draw_step(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    let (at, decision) = (pane.troll().at, &pane.troll().decision);
    if let Some(step) = decision.step() {
        canvas.put_as(at.step(step), Symbol::NEXT, &format!("{} ", arrow(step)));
    } else if let Some(step) = decision.blocked {
        canvas.put(at.step(step), Symbol::BLOCKED);
    }
    for dir in Dir::ALL.into_iter().filter(|_| scene.overlays.shows(Overlay::Numbers)) {
        let weight = decision.weights[dir];
        if let (Some(score), None | Some(Refusal::OffRoad)) = (weight.score, weight.refusal) {
            let ink = if weight.refusal.is_some() { Ink::Dim } else { Ink::Text };
            canvas.label(at.step(dir), &decision.weights.scale.write(score), ink);
        }
    }
}
