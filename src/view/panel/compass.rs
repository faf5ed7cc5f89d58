//! The eight neighbours, laid out round the troll.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::flow::{Flow, Rank};
use crate::grid::Dir;
use crate::movers::{Decision, Notation, Refusal, Scale, Weight};
use crate::view::Ink;
use crate::view::symbol::troll_glyph;
use crate::view::text::shorten;

const WIDEST_CELL: usize = 15;

pub fn weights(decision: &Decision, flow: &mut Flow) {
    let (look, room) = (flow.look, cell_width(flow) - 1);
    let lines = compass(flow, |dir| match dir {
        None => (troll_glyph('T', decision.step()), look.chip(Ink::Troll)),
        Some(dir) => {
            let weight = decision.weights[dir];
            let text = describe(dir, weight, decision.weights.scale, room);
            if decision.step() == Some(dir) {
                (format!("[{text}]"), look.chip(Ink::Accent))
            } else if decision.blocked == Some(dir) {
                (text, look.strong(Ink::Bad))
            } else {
                (text, look.text(if weight.standing().is_some() { Ink::Text } else { Ink::Dim }))
            }
        }
    });
    flow.whole(Rank::Weights, decision.weights.scale.caption, lines);
}

/// Which key stands for which step.
pub fn keypad(flow: &mut Flow) {
    let look = flow.look;
    let lines = compass(flow, |dir| {
        let (dx, dy) = dir.map_or((0, 0), Dir::delta);
        (format!("{} {}", 5 + dx - 3 * dy, dir.map_or("stand", Dir::name)), look.text(Ink::Accent))
    });
    flow.whole(Rank::Weights, "press a digit or an arrow", lines);
}

fn cell_width(flow: &Flow) -> usize {
    (usize::from(flow.width()) / 3).clamp(2, WIDEST_CELL)
}

/// Three rows of three cells. The middle one is asked for as no direction.
fn compass(flow: &Flow, cell: impl Fn(Option<Dir>) -> (String, Style)) -> Vec<Line<'static>> {
    let width = cell_width(flow);
    let row = |dy| {
        let spans = (-1..=1).flat_map(|dx| {
            let (text, style) = cell(Dir::from_delta(dx, dy));
            // Names line up, and the chosen step's bracket hangs to their left.
            let indent = if text.starts_with('[') { "" } else { " " };
            let text = Span::styled(shorten(&text, width - indent.len()), style);
            let spare = " ".repeat(width - indent.len() - text.width());
            [indent.into(), text, spare.into()]
        });
        spans.collect()
    };
    (-1..=1).map(row).collect()
}

/// The direction, its score and why it was refused, in the fullest words that fit.
fn describe(dir: Dir, weight: Weight, scale: &Scale, room: usize) -> String {
    let score = weight.score.map(|score| format!(" {}", scale.write(score))).unwrap_or_default();
    let words = match weight.refusal {
        None => return format!("{dir}{score}"),
        Some(Refusal::Illegal(obstacle)) => [obstacle.word(); 2],
        Some(Refusal::OffLine) => ["off line", "off"],
        Some(Refusal::OffPlan) => ["off plan", "off"],
        Some(Refusal::OffRoad) => ["off road", "off"],
        Some(Refusal::NoCrumb) => ["no crumb", "none"],
        Some(Refusal::Diagonal) => ["diagonal", "diag"],
        Some(Refusal::RuledOut) => ["ruled out", "out"],
    };
    // Measured as if beside the longest name, so that all eight use the same word.
    let needs = |word: &str| "NW ".len() + score.len() + word.len();
    match words {
        [long, _] if needs(long) < room => format!("{dir}{score} {long}"),
        [_, short] if needs(short) <= room => format!("{dir}{score} {short}"),
        [_, short] if scale.notation != Notation::Signed => format!("{dir} {short}"),
        _ => format!("{dir}{score} ×"),
    }
}
