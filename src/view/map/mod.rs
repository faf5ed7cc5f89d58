//! The map: terrain is quiet; the troll, the player and the decision are loud.

mod canvas;
mod figures;
mod marks;
mod patches;
mod run;

use ratatui::buffer::Buffer;
use ratatui::layout::Margin;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use self::canvas::Canvas;
use self::marks::Layer;

use super::symbol::{Legend, Symbol, verdict_ink};
use super::text::shorten;
use super::{Ink, Layout, Overlay, Scale, Scene, Study, Viewport};
use crate::grid::Grid;
use crate::sim::Pane;

pub fn draw(scene: &Scene, layout: &Layout, index: usize, legend: &mut Legend, buf: &mut Buffer) {
    let (Some(room), Some(viewport)) = (layout.room(index), layout.viewport(scene, index)) else {
        return;
    };
    let area = room.outer(Margin::new(1, 1));
    border(scene, layout, index, &viewport, area.width).render(area, buf);

    let mut canvas = Canvas::new(&scene.level.grid, viewport, scene.look, buf, legend);
    figures::draw_glyphs(scene.level, &mut canvas);
    match (scene.study, scene.pane(index)) {
        (Study::Heat(heat), _) => figures::draw_heat(scene, heat.ok(), &mut canvas),
        (_, None) => figures::draw_starts(scene.level, &mut canvas),
        (_, Some(pane)) => draw_run(scene, pane, &mut canvas),
    }
    if let Study::Edit(editor) = scene.study {
        for &tile in editor.stroke {
            canvas.put(tile, Symbol::STROKE);
        }
    }
    if let Some(cursor) = scene.cursor.filter(|_| index == scene.focus) {
        canvas.cursor(cursor);
    }
    canvas.finish();
}

/// From the quietest layer to the loudest.
fn draw_run(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    let is_inside = matches!(scene.study, Study::Inside { .. });
    let shows = |overlay| !is_inside && scene.overlays.shows(overlay);
    let is_hunting = pane.frame.catcher.is_none();
    let shows_step = is_hunting && !is_inside && !scene.is_hidden();
    marks::draw(scene, pane, Layer::Ground, canvas);
    if shows(Overlay::Visits) {
        run::draw_visits(pane, canvas);
    }
    if shows(Overlay::Crumbs) {
        run::draw_crumbs(scene, pane, canvas);
    }
    if shows_step && shows(Overlay::View) && !canvas.is_zoomed_out() {
        run::draw_field_of_view(pane, canvas);
    }
    if is_hunting || is_inside {
        marks::draw(scene, pane, Layer::Decision, canvas);
    }
    if shows_step {
        run::draw_step(scene, pane, canvas);
    }
    figures::draw_findings(scene, canvas);
    figures::draw_waypoints(scene.level, canvas);
    marks::draw(scene, pane, Layer::Nodes, canvas);
    figures::draw(scene, pane, canvas);
}

/// The box, with the mover on the left, and on the right its state or its verdict.
fn border(
    scene: &Scene,
    layout: &Layout,
    index: usize,
    viewport: &Viewport,
    width: u16,
) -> Block<'static> {
    let look = scene.look;
    let state = match (scene.study, scene.pane(index)) {
        (Study::Heat(_), _) => Span::styled(" from every start ", look.text(Ink::Dim)),
        (_, None | Some(Pane { is_behind: true, .. })) => {
            Span::styled(" working… ", look.text(Ink::Dim))
        }
        _ if scene.is_hidden() => Span::styled(" ? ", look.text(Ink::Dim)),
        (_, Some(pane)) => match pane.verdict() {
            Some(report) => Span::styled(
                format!(" {} at {} ", report.label(), report.ticks),
                look.chip(verdict_ink(report)),
            ),
            None => Span::styled(
                format!(" {} ", shorten(&pane.troll().decision.state, 16)),
                look.text(Ink::Dim),
            ),
        },
    };
    let is_marked = layout.maps.len() > 1 && index == scene.focus && !scene.hints.is_empty();
    let mover = scene.movers.get(index).map(ToString::to_string).unwrap_or_default();
    let mover = match &scene.level.settings.leader {
        Some(leader) => format!("{leader} leads {mover}"),
        None => mover,
    };
    // In a narrow box the name takes the whole top, and the state goes to the bottom.
    let is_state_below = !layout.is_stacked && mover.len() + state.width() + 4 > usize::from(width);
    let room =
        usize::from(width).saturating_sub(4 + if is_state_below { 0 } else { state.width() });
    let pointer = if is_marked { "▸" } else { " " };
    let block = Block::bordered()
        .border_style(look.text(if is_marked { Ink::Dim } else { Ink::Border }))
        .title(Span::styled(
            format!("{pointer}{} ", shorten(&mover, room)),
            look.strong(Ink::Troll),
        ));
    let state = Line::from(state).right_aligned();
    let whereabouts = Line::styled(whereabouts(&scene.level.grid, viewport), look.text(Ink::Dim));
    match (is_state_below, layout.is_stacked || whereabouts.width() + 2 > width.into()) {
        (true, _) => block.title_bottom(state),
        (false, true) => block.title(state),
        (false, false) => block.title(state).title_bottom(whereabouts.right_aligned()),
    }
}

/// How far the view is zoomed out, and which part it shows if not the whole.
fn whereabouts(grid: &Grid, viewport: &Viewport) -> String {
    let zoom = match viewport.scale {
        Scale::Patches(side @ 2..) => format!(" 1:{side} "),
        _ => String::new(),
    };
    if viewport.span == (grid.width(), grid.height()) {
        return zoom;
    }
    format!("{zoom} from {} of {}x{} ", viewport.origin, grid.width(), grid.height())
}
