//! The row above a map, with its mover and its state, and the row under one that has no panel.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::movers::MoverSpec;
use crate::view::arrangement::MapPlace;
use crate::view::text::{draw_ends, draw_lines, shorten};
use crate::view::{Ink, Layout, Scale, Scene, Study, Viewport};

/// A narrow map's title may run past it.
const LEAST_WIDTH: u16 = 38;

pub fn draw(
    scene: &Scene,
    layout: &Layout,
    place: &MapPlace,
    viewport: &Viewport,
    buf: &mut Buffer,
) {
    let (look, map, slot) = (scene.look, viewport.area, place.slot);
    let width = map.width.max(LEAST_WIDTH).min(slot.width);
    let x = (map.x + map.width / 2).saturating_sub(width / 2).clamp(slot.x, slot.right() - width);
    let row = Rect { x, y: map.y.saturating_sub(1 + u16::from(place.has_axes)), width, height: 1 };

    let is_marked =
        layout.body.maps.len() > 1 && place.pane == scene.focus && !scene.hints.is_empty();
    let mover = scene.movers.get(place.pane).map(MoverSpec::title).unwrap_or_default();
    let leader = scene.level.settings.leader.as_ref().map(|it| it.split(':').next().unwrap_or(it));
    let leader = leader.map(|leader| format!("{leader} leads ")).unwrap_or_default();
    let title = format!("{}{leader}{mover}", if is_marked { "▸" } else { "" });

    // The state matters most, but a title needs its first word.
    let state = state(scene, place.pane);
    let state = Span {
        content: shorten(&state.content, usize::from(width).saturating_sub(4)).into(),
        ..state
    };
    let is_aside = scene.is_hidden() && place.pane != scene.focus;
    let style = if is_aside { look.text(Ink::Dim) } else { look.strong(Ink::Title) };
    let mut left = Line::from(Span::styled(title, style));
    let whereabouts = Span::styled(whereabouts(scene, viewport), look.text(Ink::Dim));
    if left.width() + whereabouts.width() + state.width() < width.into() {
        left.push_span(whereabouts);
    }
    draw_ends(left, &state.into(), row, buf);

    let rule = scene.pane(place.pane).map(|pane| pane.troll().decision.rule).unwrap_or_default();
    if place.has_strip && !rule.is_empty() && !scene.is_hidden() {
        let (row, style) = (Rect { y: map.bottom(), ..row }, look.lit());
        buf.set_style(row, style);
        draw_lines([&Line::raw(shorten(&format!("▸ {rule}"), width.into()))], row, buf);
    }
}

fn state(scene: &Scene, index: usize) -> Span<'static> {
    let quiet = |text: &str| Span::styled(shorten(text, 16), scene.look.text(Ink::Dim));
    let badge = |text: String, ink| Span::styled(format!(" {text} "), scene.look.chip(ink));
    let pane = match (scene.study, scene.pane(index)) {
        (Study::Heat(_), _) => return quiet("from every start"),
        (Study::Inside { .. }, _) => return quiet("inside"),
        (_, Some(pane)) if !pane.is_behind => pane,
        _ => return quiet("working…"),
    };
    match (pane.verdict(), scene.level.script.survive) {
        _ if scene.is_hidden() => quiet(if index == scene.focus { "which step?" } else { "" }),
        (_, Some(goal)) if scene.has_survived(pane) => {
            badge(format!("you lasted {goal}!"), Ink::Good)
        }
        (Some(report), Some(_)) if scene.verdict_ink(report) == Ink::Good => {
            badge(format!("safe: {}", report.label()), Ink::Good)
        }
        (Some(report), _) => {
            badge(format!("{} at {}", report.label(), report.ticks), scene.verdict_ink(report))
        }
        (None, _) => quiet(&pane.troll().decision.state),
    }
}

/// How far the view is zoomed out, and the size of a map that it shows only a part of.
fn whereabouts(scene: &Scene, viewport: &Viewport) -> String {
    let (width, height) = (scene.level.grid.width(), scene.level.grid.height());
    let zoom = match viewport.scale {
        Scale::Patches(side @ 2..) => format!("  1:{side}"),
        _ => String::new(),
    };
    if viewport.span == (width, height) {
        zoom
    } else {
        format!("{zoom}  part of {width}x{height}")
    }
}
