//! A search on the map: the tiles that it expanded, and its frontier.

use std::iter;

use super::canvas::Canvas;
use crate::search::SearchLog;
use crate::sim::Pane;
use crate::view::symbol::Symbol;
use crate::view::{Ink, Overlay, Scene, Study};

pub fn draw(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    let Some(log) = pane.search.as_deref() else { return };
    let done = match scene.study {
        Study::Inside(done) => done.min(log.len()),
        _ if scene.is_hidden() || !scene.overlays.shows(Overlay::Search) => return,
        // Behind a leader the crumbs are the point, so its search shows only as it is made.
        _ if pane.setup.leader.is_some() && pane.troll().decision.work.searches == 0 => return,
        _ => log.len(),
    };
    let is_inside = matches!(scene.study, Study::Inside(_));
    for seen in canvas.viewport.tiles().filter_map(|tile| log.seen(tile, done)) {
        let symbol = if seen.expanded { Symbol::EXPANDED } else { Symbol::FRONTIER };
        canvas.put(seen.at, symbol);
    }
    if is_inside {
        draw_expansion(log, done, pane, canvas);
    }
    if is_inside && canvas.has_labels() && scene.overlays.shows(Overlay::Numbers) {
        for seen in canvas.viewport.tiles().filter_map(|tile| log.seen(tile, done)) {
            let places = usize::from(seen.scores.f.as_f64() < 99.9);
            let ink = if seen.expanded { Ink::Dim } else { Ink::Text };
            canvas.label(seen.at, &format!("{:.places$}", seen.scores.f), ink);
        }
    }
}

/// The latest expansion: the way back from its tile to the start, and the tiles that it reached.
fn draw_expansion(log: &SearchLog, done: usize, pane: &Pane, canvas: &mut Canvas) {
    let Some(current) = done.checked_sub(1).and_then(|index| log.expansion(index)) else { return };
    let board = pane.setup.atlas.board();
    // A jump point's parent is a straight run away; any other tile's is its neighbour.
    let way_back = iter::successors(Some(current), |seen| log.seen(seen.came_from?, done));
    for seen in way_back.take(done) {
        for tile in seen.came_from.iter().flat_map(|&parent| board.line(parent, seen.at).tiles()) {
            canvas.put(tile, Symbol::WAY_BACK);
        }
    }
    for reached in log.reached_by(done - 1) {
        for tile in
            board.line(current.at, reached.at).tiles().skip(1).filter(|&tile| tile != reached.at)
        {
            canvas.put(tile, Symbol::JUMP);
        }
        canvas.put(reached.at, Symbol::REACHED);
    }
    canvas.put(current.at, Symbol::EXPANDING);
}
