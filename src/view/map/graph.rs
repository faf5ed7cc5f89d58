//! The waypoint graph on the map: its links, its nodes, and the route in use.

use super::canvas::Canvas;
use super::figures::draw_waypoints;
use crate::grid::Pos;
use crate::movers::Role;
use crate::search::{Graph, Node};
use crate::sim::Pane;
use crate::view::symbol::Symbol;
use crate::view::{Ink, Overlay, Scene, Study};

/// A larger graph's links are a haze that hides the map, so only those of the troll's aim are drawn.
const MOST_NODES_LINKED: usize = 26;
const MOST_LINKS: usize = 400;
const MOST_LEGS: usize = 5_000;

/// The graph, if this mover uses it.
fn graph_of(pane: &Pane) -> Option<&Graph> {
    pane.setup.atlas.built_graph().filter(|_| pane.kind().role == Role::Navigates)
}

pub fn draw_links(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    let Some(graph) = graph_of(pane) else { return };
    let board = pane.setup.atlas.board();

    if scene.overlays.shows(Overlay::Graph) && !canvas.is_zoomed_out() {
        let aim = pane
            .troll()
            .decision
            .marks
            .trip
            .as_ref()
            .and_then(|trip| trip.nodes.get(trip.leg))
            .filter(|_| !scene.is_hidden());
        let is_drawn = |node: &Node| graph.len() <= MOST_NODES_LINKED || aim == Some(node);
        let shown = canvas.viewport.tiles().filter_map(|tile| graph.node_at(tile)).filter(is_drawn);
        let links = shown.flat_map(|from| graph.links(from).map(move |(to, _)| (from, to)));
        for (from, to) in links.take(2 * MOST_LINKS) {
            let (start, end) = (graph.at(from), graph.at(to));
            for tile in board.line(start, end).tiles() {
                canvas.put_as(tile, Symbol::LINK, slope(start, end));
            }
        }
    }
    if let (false, Study::Watch | Study::Predict(_) | Study::Edit(_), Some(trip)) =
        (scene.is_hidden(), scene.study, &pane.troll().decision.marks.trip)
    {
        for leg in trip.nodes.windows(2).skip(trip.leg).take(MOST_LEGS) {
            for tile in board.line(graph.at(leg[0]), graph.at(leg[1])).tiles() {
                canvas.put(tile, Symbol::ROUTE);
            }
        }
    }
}

/// The stroke that looks most like the line between two tiles.
fn slope(from: Pos, to: Pos) -> &'static str {
    match from.gaps(to) {
        (across, down) if across > 2 * down => "--",
        (across, down) if down > 2 * across => "| ",
        _ if (to.x > from.x) == (to.y > from.y) => "\\ ",
        _ => "/ ",
    }
}

pub fn draw_nodes(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    draw_waypoints(scene.level, canvas);
    let Some(graph) = graph_of(pane).filter(|_| !canvas.is_zoomed_out()) else { return };
    let glyph = |node: Node| match graph.name(node) {
        name if name.len() == 2 => name,
        name if name.len() == 3 && name.starts_with('*') => name[1..].to_owned(),
        name if name.starts_with('*') => "* ".to_owned(),
        name => format!("{name} "),
    };
    let symbol = if graph.is_automatic() { Symbol::CORNER } else { Symbol::WAYPOINT };
    for node in canvas.viewport.tiles().filter_map(|tile| graph.node_at(tile)) {
        if graph.name(node).starts_with('*') {
            canvas.put_as(graph.at(node), symbol, &glyph(node));
        }
    }
    if let (Study::Inside(done), Some(log)) = (scene.study, &pane.table_log)
        && let Some(update) = done.checked_sub(1).and_then(|index| log.update(index))
    {
        let (end, via) = (("from and to", Ink::Accent), ("by way of", Ink::Good));
        for (node, (name, ink)) in [(update.via, via), (update.from, end), (update.to, end)] {
            canvas.put_as(
                graph.at(node),
                Symbol { name, glyph: "  ", ink, ..Symbol::WAYPOINT },
                &glyph(node),
            );
        }
    }
}
