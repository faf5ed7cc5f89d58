//! The lines under the map: a notice, or the tile being inspected, or else the level's own text.

use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::text::{cut, draw_lines, sentence, wrap};
use super::{Chrome, Ink, Layout, Scene, Tone, inspect};
use crate::search::Graph;
use crate::text::count;

/// The rows to set aside. It depends on the level alone, so that the map never jumps.
pub fn rows(scene: &Scene, width: u16) -> u16 {
    (about(scene, width).len() as u16).clamp(2, 5)
}

/// Says whether it took the legend's row as well, as a long notice may.
pub fn draw(scene: &Scene, layout: &Layout, buf: &mut Buffer) -> bool {
    let (look, width) = (scene.look, layout.caption.width);
    let (mut lines, room) = match (scene.notice, scene.cursor) {
        _ if layout.caption.is_empty() => return false,
        (Some(notice), _) => {
            let style = if notice.tone == Tone::Error {
                look.chip(Ink::Bad)
            } else {
                look.text(Ink::Accent)
            };
            (wrap(&notice.text, width, style), layout.caption.union(layout.legend))
        }
        (None, Some(tile)) => (
            wrap(&inspect::describe(scene, tile), width, look.text(Ink::Good)),
            layout.caption.union(layout.legend),
        ),
        (None, None) => (about(scene, width), layout.caption),
    };
    cut(&mut lines, room.height.into(), width);
    draw_lines(&lines, room, buf);
    lines.len() > layout.caption.height.into()
}

fn about(scene: &Scene, width: u16) -> Vec<Line<'static>> {
    let level = scene.level;
    if !level.about.is_empty() {
        let text: Vec<&str> = level.about.iter().take(40).map(String::as_str).collect();
        return wrap(&text.join(" "), width, scene.look.text(Ink::Text));
    }
    let size = format!("{}x{}", level.grid.width(), level.grid.height());
    let graph = scene.pane(scene.focus).and_then(|pane| pane.setup.atlas.built_graph());
    let warning = match &level.warnings[..] {
        _ if scene.chrome != Chrome::Screen => String::new(),
        _ if graph.is_some_and(Graph::is_thinned) => format!(" {}", sentence(Graph::THINNED)),
        [] => String::new(),
        [only] => format!(" Warning: {}", sentence(&only.message)),
        [first, ..] => format!(
            " First of {}: {}",
            count(level.warnings.len(), "warning"),
            sentence(&first.message)
        ),
    };
    wrap(
        &format!("A {size} map, read as {}.{warning}", level.format),
        width,
        scene.look.text(Ink::Dim),
    )
}
