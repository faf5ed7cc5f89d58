//! What has happened so far: the tiles visited, and the crumbs dropped.

use super::canvas::Canvas;
use crate::movers::Role;
use crate::sim::Pane;
use crate::view::symbol::Symbol;
use crate::view::{Overlay, Scene};

/// Zoomed out, the way is drawn from the record of at most this many ticks.
const LONGEST_WAY: usize = 20_000;

pub fn draw_visits(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    if !scene.overlays.shows(Overlay::Visits) {
        return;
    }
    let (record, tick) = (pane.record.read(), pane.frame.tick);
    // The lesson of `wall` is what it misses, so that is what stands out.
    let unvisited = (pane.kind().role == Role::Explores).then(|| pane.setup.atlas.regions());
    for tile in canvas.viewport.tiles() {
        if record.visits.has_visited(tile, tick) {
            if tile != pane.troll().at {
                canvas.put(tile, Symbol::VISITED);
            }
        } else if unvisited.is_some_and(|regions| regions.connects(pane.troll().at, tile)) {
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
    let Some(trail) = pane.frame.trail.as_ref().filter(|_| scene.overlays.shows(Overlay::Crumbs))
    else {
        return;
    };
    let is_followed = pane.setup.mover.kind().role == Role::Tracks;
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
