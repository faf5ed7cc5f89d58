//! The top line: which level, which tick, and whether it is playing.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::text::{draw_lines, shorten};
use super::{Ink, Scene};
use crate::level::Format;

pub fn draw(scene: &Scene, area: Rect, buf: &mut Buffer) {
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
