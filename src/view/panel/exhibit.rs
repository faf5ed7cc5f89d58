//! The tables that a mover asks to have shown.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::flow::{Flow, Rank};
use crate::explain::{Exhibit, Sheet, Stress};
use crate::view::{Ink, Look};

/// The reason, the weights, and a sheet's two headings.
const ROWS_ABOVE: usize = 10;

/// One step of the work behind a decision.
pub fn inside(exhibit: &Exhibit, flow: &mut Flow) -> String {
    let look = flow.look;
    flow.reason(&exhibit.text, look.text(Ink::Text));
    for (place, listing) in exhibit.listings.iter().enumerate() {
        let rows = listing.rows.iter().take(flow.rows_beside(0));
        let lines = rows.map(|(stress, row)| Line::styled(row.clone(), style(look, *stress)));
        let add = if place == 0 { Flow::whole } else { Flow::list };
        add(
            flow,
            if place == 0 { Rank::Weights } else { Rank::Evidence },
            &listing.heading,
            lines.collect(),
        );
    }
    draw_sheet(exhibit, flow.rows_beside(ROWS_ABOVE - 1), flow);
    exhibit.title.clone()
}

pub fn sheet(exhibit: &Exhibit, flow: &mut Flow) {
    draw_sheet(exhibit, flow.rows_beside(ROWS_ABOVE), flow);
}

const fn ink(stress: Stress) -> Ink {
    match stress {
        Stress::Plain => Ink::Text,
        Stress::Faint => Ink::Dim,
        Stress::Focus => Ink::Accent,
        Stress::Support => Ink::Good,
    }
}

const fn style(look: Look, stress: Stress) -> Style {
    match stress {
        Stress::Plain | Stress::Faint => look.text(ink(stress)),
        Stress::Focus | Stress::Support => look.strong(ink(stress)),
    }
}

/// As much as fits, round the cell in focus.
fn draw_sheet(exhibit: &Exhibit, most_rows: usize, flow: &mut Flow) {
    let Some(sheet @ Sheet { cell_width, .. }) = &exhibit.sheet else { return };
    let (look, margin, across) = (flow.look, sheet.name_width + 1, sheet.columns.len());
    let focus = sheet.cells.iter().position(|&(stress, _)| stress == Stress::Focus);
    let (lit_row, lit_column) = focus.map(|cell| (cell / across, cell % across)).unzip();
    let rows = window(sheet.rows.len(), lit_row, most_rows);
    let most_columns = usize::from(flow.width()).saturating_sub(margin + 1) / cell_width;
    let columns = window(across, lit_column, most_columns);

    let name_style = |is_lit| look.strong(if is_lit { Ink::Accent } else { Ink::Node });
    // Names line up, and a stressed cell's mark hangs to their left.
    let padded = |indent: &'static str, text: Span<'static>| {
        let spare = " ".repeat(cell_width.saturating_sub(indent.len() + text.width()));
        [indent.into(), text, spare.into()]
    };
    let more = if rows.len() < sheet.rows.len() { "…" } else { "" };
    let mut top = Line::raw(format!("{more:margin$}"));
    top.extend(columns.clone().flat_map(|column| {
        padded(
            " ",
            Span::styled(sheet.columns[column].clone(), name_style(lit_column == Some(column))),
        )
    }));
    top.extend((columns.len() < across).then_some(Span::raw("…")));
    let line = |row: usize| {
        let name = format!("{:margin$}", sheet.rows[row]);
        let mut line = Line::from(Span::styled(name, name_style(lit_row == Some(row))));
        line.extend(columns.clone().flat_map(|column| {
            match sheet.cells[row * across + column].clone() {
                (stress @ (Stress::Plain | Stress::Faint), text) => {
                    padded(" ", Span::styled(text, style(look, stress)))
                }
                (stress, text) => padded("", Span::styled(text, look.chip(ink(stress)))),
            }
        }));
        line
    };
    flow.whole(Rank::Evidence, sheet.heading, std::iter::once(top).chain(rows.map(line)).collect());
    let key = sheet.key.iter().map(|&(stress, text)| Line::styled(text, look.text(ink(stress))));
    flow.list(Rank::Rules, "", key.collect());
}

/// At most `most` of `all` places, round `lit`.
fn window(all: usize, lit: Option<usize>, most: usize) -> Range<usize> {
    let shown = most.max(1).min(all);
    let first = lit.unwrap_or(0).saturating_sub(shown / 2).min(all - shown);
    first..first + shown
}
