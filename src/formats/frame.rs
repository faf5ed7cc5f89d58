//! Finding the cells in a table's lines: what sets them apart, and what is only margin.

use super::look::{self, SEPARATORS, Shape};
use super::spacing::fits;
use crate::grid::Pos;
use crate::level::cells::Spacing;
use crate::level::sheet::MAX_SIDE;
use crate::level::source::Span;
use crate::level::{Format, Settings};

/// Where a level's cells stand in its file, and what else there depends on them.
#[derive(Default)]
pub(in crate::formats) struct Frame {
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
        // One row too many is enough for the sheet to refuse.
        Self { rows: rows.take(MAX_SIDE + 1).collect(), spacing, is_wrapped, ..Self::default() }
    }

    /// The frame of lines that say nothing of how they are to be cut.
    pub fn guess(text: &str, lines: impl Iterator<Item = Span>, settings: &Settings) -> Self {
        let lines = lines.map(|line| line.locate(text, look::unquoted(line.of(text))));
        let mut frame = Self::new(lines, Spacing::Packed, false);
        let prefixes = frame.filled(text).into_iter().map(look::split_prefix);
        if prefixes.collect::<Option<Vec<_>>>().is_some_and(|all| all.len() > 1) {
            frame.trim(text, |row| look::split_prefix(row).map_or(row, |(_, rest)| rest));
        }
        let last = frame.rows.last().map(|row| Shape::of(row.of(text))).unwrap_or_default();
        last.separator.inspect(|&separator| frame.trim_headings(text, separator, settings));
        let (legend, rows) = (settings.whole_legend(), frame.filled(text));
        let mut separators =
            SEPARATORS.into_iter().chain(['|']).filter(|&c| legend.get(c).is_none());
        if let Some(separator) = separators.find(|&c| fits(&rows, Spacing::Separated(c))) {
            frame.spacing = Spacing::Separated(separator);
            frame.trim_empty_cells(text, separator);
        } else {
            frame.trim_margins(text, usize::MAX);
            let (rows, spacings) = (frame.filled(text), [Spacing::Spaced, Spacing::Aligned]);
            frame.spacing = spacings.into_iter().find(|&it| fits(&rows, it)).unwrap_or_default();
        }
        frame
    }

    /// Notes which numbers of a size line are the width and the height, if they are.
    pub fn match_size(&mut self, text: &str, line: Span, size: [usize; 2]) {
        self.top = if line.start < self.top.start { line } else { self.top };
        let Some(&[a, b]) = look::figures(line.of(text)).as_deref() else { return };
        // For a square map only custom can tell: `39x21` has the width first, and `21 39` last.
        let mut orders = [[b, a], [a, b]];
        orders.rotate_left(usize::from(line.of(text).contains(['x', 'X', '×'])));
        let sides = orders.into_iter().find(|sides| sides.map(str::parse) == size.map(Ok));
        self.sides = [0, 1].map(|it| Some(line.locate(text, sides?[it])));
    }

    fn filled<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.rows.iter().map(|row| row.of(text)).filter(|row| !row.trim().is_empty()).collect()
    }

    fn trim<'a>(&mut self, text: &'a str, keep: impl Fn(&'a str) -> &'a str) {
        self.rows.iter_mut().for_each(|row| *row = row.locate(text, keep(row.of(text))));
    }

    /// Drops trailing spaces, and as much indentation as the rows share, up to `most`.
    pub fn trim_margins(&mut self, text: &str, most: usize) {
        let shared = self.filled(text).into_iter().map(look::indent).fold(most, usize::min);
        let start = |row: &str| row.char_indices().nth(shared).map_or(row.len(), |(at, _)| at);
        self.trim(text, |row| row[start(row)..].trim_end());
    }

    /// Drops a first row that numbers or letters the columns, and a first column that numbers the rows.
    pub fn trim_headings<'a>(&mut self, text: &'a str, separator: char, settings: &Settings) {
        const FEWEST: usize = 4;
        let rows: Vec<_> = self.rows.iter().map(|row| row.of(text)).collect();
        let (Some(first), 2..=MAX_SIDE) = (rows.first(), rows.len()) else { return };
        let names = first.split(separator).take(2 * MAX_SIDE).filter(|it| !it.trim().is_empty());
        let has_heading = names.clone().count() >= FEWEST && is_count(names);
        let body = &rows[usize::from(has_heading)..];
        let cut =
            |row: &'a str| row.trim_start_matches(' ').split_once(separator).unwrap_or(("", row));
        // Costs can count up by chance.
        let has_costs = |row: &str| look::glance(row).contains(|c| ('2'..='9').contains(&c));
        let has_corner = has_heading && (cut(first).0.is_empty() || first.starts_with("  "));
        let has_names = is_count(body.iter().map(|row| cut(row).0))
            && (has_corner || body.len() >= FEWEST && !body.iter().any(|it| has_costs(cut(it).1)));
        let is_costs = settings.format == Some(Format::Costs);
        let may_be_costs = is_costs || separator == ' ' && body.iter().any(|row| has_costs(row));
        self.rows.drain(..usize::from(has_heading && (has_names || !may_be_costs)));
        self.trim(text, |row| if has_names { cut(row).1 } else { row });
    }

    /// Drops the empty rows and columns around a grid that has another way to write floor.
    fn trim_empty_cells(&mut self, text: &str, separator: char) {
        let (mut left, mut filled, mut writes_floor) = (usize::MAX, Vec::new(), false);
        for (y, row) in self.rows.iter().enumerate() {
            let mut previous = None;
            let names = self.spacing.texts(row.of(text)).map(|cell| self.spacing.name(cell));
            for (x, name) in names.take(MAX_SIDE + 1).enumerate().filter(|(_, name)| name != " ") {
                if previous.replace(x).is_some_and(|previous| previous + 1 < x) {
                    return;
                }
                writes_floor |= matches!(&*name, "0" | "2" | "." | "-1");
                left = left.min(x);
            }
            filled.extend(previous.map(|_| y));
        }
        // A grid that was cut short at the limit must stay too tall.
        if writes_floor && self.rows.len() <= MAX_SIDE {
            self.rows = self.rows[filled[0]..=filled[filled.len() - 1]].to_vec();
            self.trim(text, |row| row.splitn(left + 1, separator).last().unwrap_or(row));
            self.trim(text, |row| row.trim_end_matches([separator, ' ']));
        }
    }
}

/// Whether the names go 0, 1, 2 or 1, 2, 3 or A, B, C.
fn is_count<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    let names = names.map(|name| name.trim_matches([' ', '"']));
    let counts_from = |from: u32| names.clone().zip(from..).all(|(name, n)| name.parse() == Ok(n));
    counts_from(0)
        || counts_from(1)
        || names.clone().zip('A'..='Z').all(|(name, c)| name.parse() == Ok(c))
}
