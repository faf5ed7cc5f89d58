//! The next-hop table, with the cell in use lit.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::flow::{Flow, Rank};
use crate::search::{Graph, Node};
use crate::sim::Pane;
use crate::view::Ink;

/// The reason, the weights, and the table's two headings.
const ROWS_ABOVE: usize = 10;

/// What to show of a table that may be larger than the panel.
pub struct Sheet<'a> {
    pub graph: &'a Graph,
    pub rows: &'a [Node],
    pub columns: &'a [Node],
    /// The row and the column to keep in view.
    pub lit: Option<(Node, Node)>,
    pub cell_width: usize,
    pub most_rows: usize,
}

pub fn in_use(pane: &Pane, is_lit: bool, flow: &mut Flow) {
    let (Some(table), Some(graph)) = (&pane.table, pane.setup.atlas.built_graph()) else { return };
    if table.rows.is_empty() {
        return;
    }
    let (look, trip) = (flow.look, &pane.troll().decision.marks.trip);
    let lit = trip.as_ref().and_then(|trip| trip.cell).filter(|_| is_lit);
    if !is_lit && table.rows.len() != graph.len() {
        // An excerpt is chosen by the answer.
        return;
    }
    let sheet = Sheet {
        graph,
        rows: &table.rows,
        columns: &table.columns,
        lit,
        cell_width: name_width(graph) + 2,
        most_rows: flow.rows_beside(ROWS_ABOVE),
    };
    let lines = sheet.lines(flow, |row, column| {
        let nodes = (table.rows[row], table.columns[column]);
        let text = match table.cell(row, column) {
            _ if nodes.0 == nodes.1 => "·".to_owned(),
            Some(next) => graph.name(next),
            None => "-".to_owned(),
        };
        if lit == Some(nodes) {
            (format!("[{text}]"), look.chip(Ink::Accent))
        } else {
            (text, look.text(Ink::Text))
        }
    });
    flow.whole(Rank::Evidence, "next hop from ↓ toward →", lines);
}

pub fn name_width(graph: &Graph) -> usize {
    graph.len().checked_sub(1).map_or(1, |last| graph.name(last).chars().count())
}

impl Sheet<'_> {
    /// `cell` is given places in `rows` and `columns`.
    pub fn lines(
        &self,
        flow: &Flow,
        cell: impl Fn(usize, usize) -> (String, Style),
    ) -> Vec<Line<'static>> {
        let (look, width, margin) = (flow.look, self.cell_width, name_width(self.graph) + 1);
        let rows = window(self.rows, self.lit.map(|(row, _)| row), self.most_rows);
        let most_columns = usize::from(flow.width()).saturating_sub(margin + 1) / width;
        let columns = window(self.columns, self.lit.map(|(_, column)| column), most_columns);
        let style_of = |is_lit| look.strong(if is_lit { Ink::Accent } else { Ink::Node });
        let padded = |(text, style): (String, Style)| {
            // Names line up, and a lit cell's mark hangs to their left.
            let indent = if text.starts_with(['[', '>', '+']) { "" } else { " " };
            let text = Span::styled(text, style);
            let spare = " ".repeat(width.saturating_sub(indent.len() + text.width()));
            [indent.into(), text, spare.into()]
        };

        let mut top =
            Line::raw(format!("{:margin$}", if rows.len() < self.rows.len() { "…" } else { "" }));
        for &node in &self.columns[columns.clone()] {
            top.extend(padded((
                self.graph.name(node),
                style_of(self.lit.is_some_and(|lit| lit.1 == node)),
            )));
        }
        top.extend((columns.len() < self.columns.len()).then_some(Span::raw("…")));
        let line = |row: usize| {
            let node = self.rows[row];
            let name = format!("{:margin$}", self.graph.name(node));
            let mut line =
                Line::from(Span::styled(name, style_of(self.lit.is_some_and(|lit| lit.0 == node))));
            line.extend(columns.clone().flat_map(|column| padded(cell(row, column))));
            line
        };
        std::iter::once(top).chain(rows.map(line)).collect()
    }
}

/// At most `most` places in `nodes`, round `lit`.
fn window(nodes: &[Node], lit: Option<Node>, most: usize) -> Range<usize> {
    let shown = most.max(1).min(nodes.len());
    let middle = nodes.iter().position(|&node| Some(node) == lit).unwrap_or(0);
    let first = middle.saturating_sub(shown / 2).min(nodes.len() - shown);
    first..first + shown
}
