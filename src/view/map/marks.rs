//! The marks that a mover asks for. Each pen has a look, a layer and a switch, whoever holds it.

use super::canvas::Canvas;
use crate::explain::{Mark, Pen, Shape};
use crate::grid::Pos;
use crate::sim::Pane;
use crate::view::symbol::Symbol;
use crate::view::{Ink, Overlay, Scene, Study};

/// From the bottom up. What has happened so far is drawn between the first two.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Ground,
    Decision,
    Nodes,
}

const fn place_of(pen: Pen) -> (Layer, Option<Overlay>) {
    match pen {
        Pen::Done | Pen::Waiting => (Layer::Ground, Some(Overlay::Search)),
        Pen::Link => (Layer::Ground, Some(Overlay::Graph)),
        Pen::Route => (Layer::Ground, None),
        Pen::Sight | Pen::SightEnd => (Layer::Decision, Some(Overlay::Sight)),
        Pen::Intent | Pen::Trouble => (Layer::Decision, Some(Overlay::Line)),
        Pen::Touch | Pen::Skipped => (Layer::Decision, None),
        Pen::Node | Pen::MinorNode | Pen::Support | Pen::Focus => (Layer::Nodes, None),
    }
}

pub fn draw(scene: &Scene, pane: &Pane, layer: Layer, canvas: &mut Canvas) {
    let is_inside = matches!(scene.study, Study::Inside { .. });
    // Behind a leader the crumbs are the point, so its search shows only as it is made.
    let is_stale = pane.actor().leads && pane.troll().decision.work.searches == 0;
    for mark in &scene.exhibit(pane).marks {
        let (own_layer, switch) = match mark.shape {
            Shape::Field(_) => (Layer::Nodes, Some(Overlay::Numbers)),
            _ => place_of(mark.pen),
        };
        let is_on = match switch {
            Some(Overlay::Search | Overlay::Line) if is_inside => true,
            Some(Overlay::Search) if is_stale => false,
            _ => switch.is_none_or(|overlay| scene.overlays.shows(overlay)),
        };
        let is_fine = matches!(mark.pen, Pen::Link | Pen::Touch | Pen::Node | Pen::MinorNode);
        if own_layer == layer && is_on && !(is_fine && canvas.is_zoomed_out()) {
            draw_mark(mark, pane, canvas);
        }
    }
}

fn draw_mark(Mark { name, pen, shape }: &Mark, pane: &Pane, canvas: &mut Canvas) {
    let symbol = Symbol::of_pen(*pen, name);
    match shape {
        Shape::Tile(tile) => canvas.put(*tile, symbol),
        Shape::Path(tiles) => tiles.iter().for_each(|&tile| canvas.put(tile, symbol)),
        Shape::Link(from, to) => {
            for tile in pane.setup.atlas.board().line(*from, *to).tiles() {
                canvas.put_as(tile, symbol, slope(*from, *to));
            }
        }
        Shape::Label(tile, text) => {
            canvas.put_as(*tile, Symbol { glyph: "  ", ..symbol }, &format!("{text:2}"));
        }
        Shape::Area(holds) => {
            for tile in canvas.viewport.tiles().filter(|&tile| holds(tile)) {
                canvas.put(tile, symbol);
            }
        }
        Shape::Field(number) if canvas.has_labels() => {
            let ink = if *pen == Pen::Done { Ink::Dim } else { Ink::Text };
            for (tile, number) in canvas.viewport.tiles().filter_map(|at| Some((at, number(at)?))) {
                let places = usize::from(number < 99.9);
                canvas.label(tile, &format!("{number:.places$}"), ink);
            }
        }
        Shape::Field(_) => {}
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
