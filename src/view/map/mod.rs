//! The map: terrain is quiet; the troll, the player and the decision are loud.

mod author;
mod canvas;
mod decision;
mod figures;
mod graph;
mod history;
mod patches;
mod search;

use ratatui::buffer::Buffer;
use ratatui::layout::Margin;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

pub use self::author::{HEAT_STEPS, heat_symbol};
use self::canvas::Canvas;
pub use self::figures::troll_glyph;
use super::legend::Legend;
use super::text::shorten;
use super::{Ink, Layout, Scale, Scene, Study, Viewport};
use crate::level::Outcome;
use crate::sim::Report;

pub fn draw(scene: &Scene, layout: &Layout, index: usize, legend: &mut Legend, buf: &mut Buffer) {
    let (Some(room), Some(viewport)) = (layout.room(index), layout.viewport(scene, index)) else {
        return;
    };
    let area = room.outer(Margin::new(1, 1));
    border(scene, layout, index, &viewport, area.width).render(area, buf);

    let mut canvas = Canvas::new(&scene.level.grid, viewport, scene.look, buf, legend);
    figures::draw_glyphs(scene.level, &mut canvas);
    match (scene.study, scene.pane(index)) {
        (Study::Heat(heat), _) => author::draw_heat(scene, heat.ok(), &mut canvas),
        (_, None) => figures::draw_starts(scene.level, &mut canvas),
        (study, Some(pane)) => {
            if !matches!(study, Study::Inside(_)) {
                history::draw_visits(scene, pane, &mut canvas);
            }
            search::draw(scene, pane, &mut canvas);
            graph::draw_links(scene, pane, &mut canvas);
            if !matches!(study, Study::Inside(_)) {
                history::draw_crumbs(scene, pane, &mut canvas);
                decision::draw(scene, pane, &mut canvas);
            }
            author::draw_findings(scene, &mut canvas);
            graph::draw_nodes(scene, pane, &mut canvas);
            figures::draw(scene, pane, &mut canvas);
        }
    }
    author::draw_stroke(scene, &mut canvas);
    if let Some(cursor) = scene.cursor.filter(|_| index == scene.focus) {
        canvas.cursor(cursor);
    }
    canvas.finish();
}

pub const fn verdict_ink(report: &Report) -> Ink {
    if report.is_patrol || matches!(report.outcome, Outcome::Caught) { Ink::Good } else { Ink::Bad }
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
        (_, None) => Span::styled(" working… ", look.text(Ink::Dim)),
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
    let mover = shorten(&mover, usize::from(width).saturating_sub(state.width() + 5));
    let title = Span::styled(
        format!("{}{mover} ", if is_marked { "▸" } else { " " }),
        look.strong(Ink::Troll),
    );

    let grid = &scene.level.grid;
    let zoom = match viewport.scale {
        Scale::Patches(side) => format!(" 1:{side} "),
        Scale::Tiles(_) => String::new(),
    };
    let part = if viewport.span == (grid.width(), grid.height()) {
        String::new()
    } else {
        format!(" from {} of {}x{} ", viewport.origin, grid.width(), grid.height())
    };
    Block::bordered()
        .border_style(look.text(if is_marked { Ink::Dim } else { Ink::Border }))
        .title(title)
        .title(Line::from(state).right_aligned())
        .title_bottom(
            Line::styled(
                if layout.is_stacked { String::new() } else { zoom + &part },
                look.text(Ink::Dim),
            )
            .right_aligned(),
        )
}
