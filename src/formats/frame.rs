//! Where a level's cells stand in its file, and what else there depends on them.

use crate::grid::Pos;
use crate::level::cells::Spacing;
use crate::level::sheet::MAX_SIDE;
use crate::level::source::Span;

#[derive(Default)]
pub(super) struct Frame {
    /// Each row, from its first cell to its last.
    pub rows: Vec<Span>,
    pub spacing: Spacing,
    /// Whether each row stands in brackets, quotes or bars.
    pub is_wrapped: bool,
    /// The line that a header would go above.
    pub top: Span,
    /// The numbers that state the map's width and height.
    pub sides: [Option<Span>; 2],
    /// A whole JSON value, and the starts that it gives the troll and the player.
    pub json: Option<Span>,
    pub starts: [Option<(Pos, Span)>; 2],
}

impl Frame {
    pub fn new(rows: impl Iterator<Item = Span>, spacing: Spacing, is_wrapped: bool) -> Self {
        // One row too many, and a heading, are enough for the sheet to refuse.
        Self { rows: rows.take(MAX_SIDE + 2).collect(), spacing, is_wrapped, ..Self::default() }
    }

    /// The rows that are not blank.
    pub fn filled<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.rows.iter().map(|row| row.of(text)).filter(|row| !row.trim().is_empty()).collect()
    }

    /// Cuts each row down to the part of it that `keep` gives.
    pub fn trim<'a>(&mut self, text: &'a str, keep: impl Fn(&'a str) -> &'a str) {
        self.rows.iter_mut().for_each(|row| *row = row.locate(text, keep(row.of(text))));
    }
}
