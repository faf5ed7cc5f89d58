//! The panel beside or under the map. It explains the same moment that the map shows.

mod compass;
mod edit;
mod exhibit;
mod flow;
mod heat;
mod predict;
mod why;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Widget};

use self::flow::{Flow, Rank};
pub use self::heat::WORST_STARTS;
pub use self::why::work_done;
use super::text::shorten;
use super::{Ink, Layout, Look, Scene, Study};
use crate::movers::Action;

pub fn draw(scene: &Scene, layout: &Layout, index: usize, area: Rect, buf: &mut Buffer) {
    let look = scene.look;
    let padding = u16::from(area.width >= 42);
    let mut flow = Flow::new(area.inner(Margin::new(1 + padding, 1)), look);
    let pane = scene.pane(index);
    let title = match (scene.study, pane) {
        (Study::Heat(map), _) => heat::fill(map, &mut flow),
        (Study::Edit(editor), _) => edit::fill(scene, editor, pane, &mut flow),
        (_, None) => {
            flow.reason("It has yet to make its first decision.", look.text(Ink::Dim));
            "why".to_owned()
        }
        (Study::Watch, Some(pane)) => why::fill(pane, &mut flow),
        (Study::Inside { exhibit, .. }, _) => exhibit::inside(exhibit, &mut flow),
        (Study::Predict(quiz), Some(pane)) => predict::fill(pane, quiz, &mut flow),
    };
    let fitted = flow.fit();
    let shared = scene.movers.get(index).filter(|_| layout.panels.len() < layout.maps.len());
    let whose = shared.map(|mover| format!("{}: ", mover.kind().name)).unwrap_or_default();

    // What there was no room for moves into the border.
    let width = usize::from(area.width).saturating_sub(2);
    let decision =
        pane.map(|pane| &pane.troll().decision).filter(|decision| decision.action != Action::Fail);
    let rule = decision.map(|decision| decision.rule).filter(|rule| !rule.is_empty());
    let mut block =
        match rule.filter(|_| matches!(scene.study, Study::Watch) && !fitted.shows(Rank::Rules)) {
            Some(rule) => Block::bordered().border_style(look.text(Ink::Border)).title(
                Span::styled(shorten(&format!("▸{whose}{rule} "), width), look.strong(Ink::Accent)),
            ),
            None => frame(look, &format!("{whose}{title}")),
        };
    if let Some(heading) = fitted.hidden_heading(Rank::Weights) {
        block = block
            .title_bottom(Line::styled(format!(" {heading} "), look.text(Ink::Dim)).centered());
    }
    if layout.is_stacked {
        block =
            block.border_set(border::Set { top_left: "├", top_right: "┤", ..border::PLAIN });
    }
    block.render(area, buf);
    fitted.draw(buf);
}

/// A plain box with a title.
pub fn frame(look: Look, title: &str) -> Block<'static> {
    let title = Span::styled(format!(" {title} "), look.strong(Ink::Text));
    Block::bordered().border_style(look.text(Ink::Border)).title(title)
}
