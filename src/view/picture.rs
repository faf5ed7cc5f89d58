//! The whole picture, part by part.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::symbol::Legend;
use super::text::{draw_lines, fitting, flatten_to_ascii, shorten, wrap};
use super::{Hint, Ink, Layout, Scene, caption, compare, map, panel, popup, timeline};
use crate::level::Format;

impl Widget for &Scene<'_> {
    fn render(self, area: Rect, buf: &mut Buffer) {
        let area = area.intersection(buf.area);
        buf.set_style(area, self.look.page());
        match Layout::of(self, area) {
            Some(layout) => draw_parts(self, &layout, area, buf),
            None => draw_too_small(self, area, buf),
        }
        if self.look.ascii {
            flatten_to_ascii(area, buf);
        }
    }
}

fn draw_parts(scene: &Scene, layout: &Layout, area: Rect, buf: &mut Buffer) {
    let mut legend = Legend::default();
    draw_header(scene, layout.header, buf);
    for &(pane, _) in &layout.maps {
        map::draw(scene, layout, pane, &mut legend, buf);
    }
    for &(pane, panel_area) in &layout.panels {
        panel::draw(scene, layout, pane, panel_area, buf);
    }
    compare::draw(scene, layout.comparison, buf);
    let layout = &popup::make_room(scene, layout, area);
    if !caption::draw(scene, [layout.caption, layout.legend], buf) {
        draw_lines([&legend.line(scene.look, layout.legend.width)], layout.legend, buf);
    }
    timeline::draw(scene, layout.timeline, buf);
    draw_lines([&footer(scene, layout.footer.width)], layout.footer, buf);
    popup::draw(scene, layout, area, buf);
}

/// Which level, which tick, and whether it is playing.
fn draw_header(scene: &Scene, area: Rect, buf: &mut Buffer) {
    let look = scene.look;
    let mut right =
        Line::from(Span::styled(format!("tick {}", scene.tick()), look.strong(Ink::Accent)));
    if !scene.status.is_empty() {
        let room = usize::from(area.width).saturating_sub(right.width() + 3);
        right.push_span(Span::styled(
            format!("   {}", shorten(scene.status, room)),
            look.text(Ink::Dim),
        ));
    }
    let room = usize::from(area.width).saturating_sub(right.width() + 2);

    let mut left = Line::default();
    if room >= 40 {
        left.push_span(Span::styled("trollpath  ", look.strong(Ink::Troll)));
    }
    if let Some((number, of)) = scene.place {
        left.push_span(Span::styled(format!("{number}/{of} "), look.text(Ink::Dim)));
    }
    let format = match scene.level.format {
        Format::Trollpath => String::new(),
        other => format!(" ({other})"),
    };
    let title =
        scene.level.title.as_deref().or(scene.name.rsplit(['/', '\\']).next()).unwrap_or_default();
    let title = shorten(title, room.saturating_sub(left.width() + format.len()));
    left.extend([
        Span::styled(title, look.strong(Ink::Text)),
        Span::styled(format, look.text(Ink::Dim)),
    ]);

    draw_lines([&left], Rect { width: room as u16, ..area }, buf);
    let width = (right.width() as u16).min(area.width);
    draw_lines([&right], Rect { x: area.right() - width, width, ..area }, buf);
}

fn footer(scene: &Scene, width: u16) -> Line<'static> {
    let entry = |hint: &Hint| {
        let label = Span::styled(format!(" {}", hint.label), scene.look.text(Ink::Dim));
        vec![Span::styled(hint.keys, scene.look.strong(Ink::Text)), label]
    };
    let entries =
        |is_kept| scene.hints.iter().filter(move |hint| hint.is_kept == is_kept).map(entry);
    let kept = fitting(entries(true), width);
    let optional = fitting(entries(false), width.saturating_sub(kept.width() as u16 + 2));
    fitting([optional.spans, kept.spans], width)
}

fn draw_too_small(scene: &Scene, area: Rect, buf: &mut Buffer) {
    let (needed, tick) = (Layout::SMALLEST, scene.tick());
    let text = format!(
        "Too small: trollpath needs {needed}, and has {}. At tick {tick}; q quits.",
        area.as_size()
    );
    draw_lines(&wrap(&text, area.width, scene.look.text(Ink::Text)), area, buf);
}
