//! The changes to the text of a grid's rows.

use std::ops::Range;

use crate::grid::Pos;
use crate::level::cells::{Cell, Spacing};
use crate::level::read::Reading;
use crate::level::source::{Span, line_around};

/// Some bytes of the file's text, and what takes their place.
pub(super) type Edit = (Range<usize>, String);

/// Writes cells in the way that the file does.
pub(super) struct RowWriter<'a> {
    text: &'a str,
    reading: &'a Reading,
    /// What stands between two cells.
    gap: String,
    quote: char,
    quotes_cells: bool,
}

impl<'a> RowWriter<'a> {
    pub fn new(text: &'a str, reading: &'a Reading) -> Self {
        let frame = &reading.frame;
        let first_gap = frame.rows.iter().find_map(|row| {
            let mut cells = frame.spacing.cells(row.of(text));
            let (first, second) = (cells.next()?, cells.next()?);
            Some(&row.of(text)[first.span.end..second.span.start])
        });
        let is_single_quoted = frame.rows.first().is_some_and(|row| row.of(text).starts_with('\''));
        let quote = if is_single_quoted { '\'' } else { '"' };
        let gap = match frame.spacing {
            Spacing::Packed | Spacing::Escaped => String::new(),
            Spacing::Spaced | Spacing::Aligned => " ".to_owned(),
            Spacing::Separated(c) => first_gap.map_or(c.to_string(), |gap| gap.replace(quote, "")),
        };
        let quotes_cells = matches!(frame.spacing, Spacing::Separated(_))
            && frame.rows.iter().all(|row| row.of(text).trim_start().starts_with(quote));
        Self { text, reading, gap, quote, quotes_cells }
    }

    /// The edits that give the grid that size, and each cell the character that `change` gives
    /// it. A new cell must be given one.
    pub fn edits(
        &self,
        (width, height): (usize, usize),
        mut change: impl FnMut(Pos) -> Option<char>,
    ) -> Vec<Edit> {
        let rows = &self.reading.frame.rows;
        let mut row_changes =
            |y: usize| (0..width).map(|x| change(Pos::new(x as i32, y as i32))).collect::<Vec<_>>();
        let mut edits = Vec::new();
        for (y, &row) in rows.iter().enumerate().take(height) {
            self.edit_row(row, &row_changes(y), &mut edits);
        }
        let Some(end) = rows.last().map(|&last| self.end_of(last)) else { return edits };
        if let Some(&last_kept) = rows.get(height.wrapping_sub(1)) {
            edits.push((self.end_of(last_kept)..end, String::new()));
        }
        let between = self.between_rows();
        for y in rows.len()..height {
            let cells =
                row_changes(y).into_iter().map(|glyph| self.cell(glyph.unwrap_or(' '), false));
            edits.push((end..end, between.clone() + &cells.collect::<Vec<_>>().join(&self.gap)));
        }
        edits
    }

    fn edit_row(&self, row: Span, changes: &[Option<char>], edits: &mut Vec<Edit>) {
        let (spacing, start) = (self.reading.frame.spacing, row.start as usize);
        // Spaces after a row are cells that can be painted over.
        let end = match spacing {
            Spacing::Packed | Spacing::Spaced => self.end_of(row),
            _ => row.end as usize,
        };
        let written = &self.text[start..end];
        let cells: Vec<Cell> = spacing.cells(written).collect();
        for (cell, glyph) in cells.iter().zip(changes).filter_map(|(c, g)| Some((c, (*g)?))) {
            let is_quoted = written[..cell.span.start].ends_with(self.quote);
            edits.push((
                start + cell.span.start..start + cell.span.end,
                self.cell(glyph, is_quoted),
            ));
        }
        if changes.len() < self.reading.sheet.width && cells.len() > changes.len() {
            let kept = changes.len().checked_sub(1).map_or(0, |last| cells[last].span.end);
            let has_quote =
                matches!(spacing, Spacing::Separated(_)) && written[kept..].starts_with(self.quote);
            edits.push((start + kept + usize::from(has_quote)..end, String::new()));
        }
        // A short row is padded only as far as its last painted cell.
        let needed = changes.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        for (x, glyph) in changes.iter().enumerate().take(needed).skip(cells.len()) {
            let has_gap = x == 0
                || x == cells.len()
                    && cells[x - 1].span.end < written.len()
                    && spacing == Spacing::Spaced;
            let gap = if has_gap { "" } else { &self.gap };
            edits.push((end..end, gap.to_owned() + &self.cell(glyph.unwrap_or(' '), false)));
        }
    }

    /// The text of a cell, for a place that `is_quoted` already or not.
    fn cell(&self, glyph: char, is_quoted: bool) -> String {
        let frame = &self.reading.frame;
        let is_json = frame.json.is_some();
        let bare = match glyph {
            '"' | '\\' if is_json => format!("\\{glyph}"),
            _ => glyph.to_string(),
        };
        match frame.spacing {
            Spacing::Separated(_) if is_quoted => bare,
            Spacing::Separated(_)
                if self.quotes_cells || frame.has_wrapped_rows() && !glyph.is_ascii_digit() =>
            {
                format!("{0}{bare}{0}", self.quote)
            }
            Spacing::Separated(_) if glyph == ' ' => String::new(),
            _ => bare,
        }
    }

    /// Where a row's text ends, with any margin after it.
    fn end_of(&self, row: Span) -> usize {
        let end = row.end as usize;
        if self.reading.frame.has_wrapped_rows() { end } else { line_around(self.text, end).end }
    }

    /// What leads from the end of one row to the first cell of the next.
    fn between_rows(&self) -> String {
        let frame = &self.reading.frame;
        match &frame.rows[..] {
            [.., above, last] if frame.has_wrapped_rows() => {
                self.text[above.end as usize..last.start as usize].to_owned()
            }
            _ if frame.spacing == Spacing::Escaped => "\", \"".to_owned(),
            _ if frame.json.is_some() => "], [".to_owned(),
            [.., last] => line_end(self.text).to_owned() + margin(self.text, *last),
            [] => String::new(),
        }
    }
}

/// What stands before `span` on its line.
pub(super) fn margin(text: &str, span: Span) -> &str {
    &text[line_around(text, span.start as usize).start..span.start as usize]
}

/// The line end that the file uses.
pub(super) fn line_end(text: &str) -> &'static str {
    let first = text.find(['\r', '\n']).map_or("", |at| &text[at..]);
    ["\r\n", "\r"].into_iter().find(|end| first.starts_with(end)).unwrap_or("\n")
}
