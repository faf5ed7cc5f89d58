//! The lines under the map: a notice, or the tile being inspected, or else the level's own text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::text::{cut, draw_lines, sentence, wrap};
use super::{Chrome, Ink, Scene, Study, Tone, inspect};
use crate::grid::Pos;
use crate::search::Graph;
use crate::text::count;

/// The rows to set aside. It depends on the level alone, so that the map never jumps.
pub fn rows(scene: &Scene, width: u16) -> u16 {
    (about(scene, width).len() as u16).clamp(2, 5)
}

/// Says whether it took the legend's row as well, as a long notice may.
pub fn draw(scene: &Scene, [caption, legend]: [Rect; 2], buf: &mut Buffer) -> bool {
    if caption.is_empty() {
        return false;
    }
    let (look, room) = (scene.look, caption.union(legend));
    let mut lines =
        match (scene.notice, scene.cursor.filter(|&tile| is_worth_describing(scene, tile))) {
            (Some(notice), _) if notice.tone == Tone::Error => {
                wrap(&notice.text, room.width, look.chip(Ink::Bad))
            }
            (Some(notice), _) => wrap(&notice.text, room.width, look.text(Ink::Accent)),
            (None, Some(tile)) => {
                wrap(&inspect::describe(scene, tile), room.width, look.text(Ink::Good))
            }
            (None, None) => about(scene, room.width),
        };
    cut(&mut lines, room.height.into(), room.width);
    draw_lines(&lines, room, buf);
    lines.len() > caption.height.into()
}

/// In the editor the level's text may be saying what to paint, so it gives way only to a finding.
fn is_worth_describing(scene: &Scene, tile: Pos) -> bool {
    !matches!(scene.study, Study::Edit(_))
        || scene.level.about.is_empty()
        || inspect::finding_at(scene, tile).is_some()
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
        _ if graph.is_some_and(|graph| graph.is_thinned()) => {
            format!(" {}", sentence(Graph::THINNED))
        }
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
