//! Finding the cells in a table's lines: what sets them apart, and what is only margin.

use super::look::{self, SEPARATORS, Shape};
use super::sheet::MAX_SIDE;
use super::table::{SAMPLE, is_repetitive};
use crate::grid::Pos;
use crate::level::cells::{Spacing, is_short, number};
use crate::level::source::Span;
use crate::level::{Format, Settings};

/// Where a level's cells stand in its file, and what else there depends on them.
#[derive(Default)]
pub(in crate::level) struct Frame {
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
    pub(super) fn new(
        rows: impl Iterator<Item = Span>,
        spacing: Spacing,
        is_wrapped: bool,
    ) -> Self {
        // One row too many is enough for the sheet to refuse.
        Self { rows: rows.take(MAX_SIDE + 1).collect(), spacing, is_wrapped, ..Self::default() }
    }

    /// The frame of lines that say nothing of how they are to be cut.
    pub(super) fn guess(
        text: &str,
        lines: impl Iterator<Item = Span>,
        settings: &Settings,
    ) -> Self {
        let lines = lines.map(|line| line.locate(text, look::unquoted(line.of(text))));
        let mut frame = Self::new(lines, Spacing::Packed, false);
        let prefixes = frame.filled(text).into_iter().map(look::split_prefix);
        if prefixes.collect::<Option<Vec<_>>>().is_some_and(|all| all.len() > 1) {
            frame.trim(text, |row| look::split_prefix(row).map_or(row, |(_, rest)| rest));
        }
        if let Some(separator) = frame.rows.last().and_then(|row| Shape::of(row.of(text)).separator)
        {
            frame.trim_headings(text, separator, settings);
        }
        let (legend, rows) = (settings.whole_legend(), frame.filled(text));
        let mut separators = SEPARATORS.into_iter().filter(|&c| legend.get(c).is_none());
        if let Some(separator) = separators.find(|&c| is_separated(&rows, c)) {
            frame.spacing = Spacing::Separated(separator);
            frame.trim_empty_cells(text, separator);
            return frame;
        }
        frame.trim_margins(text, usize::MAX);
        let rows = frame.filled(text);
        if is_spaced(&rows) {
            frame.spacing = Spacing::Spaced;
        } else if is_aligned(&rows) {
            frame.spacing = Spacing::Aligned;
        }
        frame
    }

    /// Notes which numbers of a size line are the width and the height, if they are.
    pub(super) fn match_size(&mut self, text: &str, line: Span, size: [usize; 2]) {
        self.top = if line.start < self.top.start { line } else { self.top };
        let Some(&[a, b]) = look::figures(line.of(text)).as_deref() else { return };
        // For a square map only custom can tell: `39x21` has the width first, and `21 39` last.
        let orders = if line.of(text).contains(['x', 'X', '×']) {
            [[a, b], [b, a]]
        } else {
            [[b, a], [a, b]]
        };
        if let Some(sides) = orders.into_iter().find(|sides| sides.map(str::parse) == size.map(Ok))
        {
            self.sides = sides.map(|side| Some(line.locate(text, side)));
        }
    }

    fn filled<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.rows.iter().map(|row| row.of(text)).filter(|row| !row.trim().is_empty()).collect()
    }

    fn trim<'a>(&mut self, text: &'a str, keep: impl Fn(&'a str) -> &'a str) {
        self.rows.iter_mut().for_each(|row| *row = row.locate(text, keep(row.of(text))));
    }

    /// Drops trailing spaces, and as much indentation as the rows share, up to `most`.
    pub(super) fn trim_margins(&mut self, text: &str, most: usize) {
        let shared = self.filled(text).into_iter().map(look::indent).fold(most, usize::min);
        let start = |row: &str| row.char_indices().nth(shared).map_or(row.len(), |(at, _)| at);
        self.trim(text, |row| row[start(row)..].trim_end());
    }

    /// Drops a first row that numbers or letters the columns, and a first column that numbers the rows.
    pub(super) fn trim_headings(&mut self, text: &str, separator: char, settings: &Settings) {
        const FEWEST: usize = 4;
        let rows: Vec<_> = self.rows.iter().map(|row| row.of(text)).collect();
        let (Some(first), 2..=MAX_SIDE) = (rows.first(), rows.len()) else { return };
        let names =
            first.split(separator).take(2 * MAX_SIDE).filter(|name| !name.trim().is_empty());
        let has_heading = names.clone().count() >= FEWEST && is_count(names.clone());
        let body = &rows[usize::from(has_heading)..];
        let cuts = body.iter().map(|row| row.trim_start_matches(' ').split_once(separator));
        let cuts =
            cuts.collect::<Option<Vec<_>>>().filter(|it| is_count(it.iter().map(|cut| cut.0)));
        // Costs can count up by chance.
        let has_costs = |row: &str| look::glance(row).contains(|c| ('2'..='9').contains(&c));
        let has_corner =
            first.trim_start_matches(' ').starts_with(separator) || first.starts_with("  ");
        let has_row_names = cuts.is_some_and(|cuts| {
            has_heading && has_corner
                || cuts.len() >= FEWEST && !cuts.iter().any(|it| has_costs(it.1))
        });
        let could_be_costs = settings.format == Some(Format::Costs)
            || separator == ' ' && body.iter().any(|row| has_costs(row));
        self.rows.drain(..usize::from(has_heading && (has_row_names || !could_be_costs)));
        if has_row_names {
            self.trim(text, |row| {
                row.trim_start_matches(' ').split_once(separator).map_or(row, |it| it.1)
            });
        }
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
                (left, writes_floor) =
                    (left.min(x), writes_floor || matches!(&*name, "0" | "2" | "." | "-1"));
            }
            filled.extend(previous.map(|_| y));
        }
        // A grid that was cut short at the limit must stay too tall.
        if let (true, Some(&top), Some(&bottom)) =
            (writes_floor && self.rows.len() <= MAX_SIDE, filled.first(), filled.last())
        {
            self.rows = self.rows[top..=bottom].to_vec();
            self.trim(text, |row| {
                row.splitn(left + 1, separator)
                    .last()
                    .unwrap_or(row)
                    .trim_end_matches([separator, ' '])
            });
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

/// If `spacing` cuts the rows into cells as a map has them, whether most of those are numbers.
fn cells_are_numbers(rows: &[&str], spacing: Spacing) -> Option<bool> {
    let filled = |row| spacing.texts(row).take(MAX_SIDE).filter(|cell| !cell.trim().is_empty());
    let cells = || rows.iter().take(SAMPLE).flat_map(|row| filled(row));
    // `0110` is four packed cells.
    let is_packed =
        |cell: &str| cell.len() > 1 && cell.starts_with('0') && cell.parse::<u128>().is_ok();
    let words = cells().filter(|cell| !is_short(cell) || is_packed(cell)).count();
    let numbers =
        cells().filter(|it| number(&spacing.name(it)).is_some() && !is_packed(it)).count();
    let is_one_column =
        rows.iter().all(|row| filled(row).nth(1).is_none()) && cells().any(|it| it.len() > 1);
    let is_words = is_rectangle(rows, spacing)
        && cells()
            .all(|cell| is_short(cell) || cell.chars().all(|c| c.is_alphanumeric() || c == '_'))
        && cells()
            .any(|cell| look::has_word(cell) || spacing != Spacing::Aligned && !is_packed(cell))
        && is_repetitive(rows, Shape::of(rows[0]));
    // A few stray words among numbers are mistakes, to be warned of.
    (is_words || words * 10 <= numbers && !is_one_column)
        .then(|| is_words && words > 0 || numbers * 2 > cells().count())
}

fn is_rectangle(rows: &[&str], spacing: Spacing) -> bool {
    let columns = |row: &&str| spacing.cells(row).take(MAX_SIDE + 1).count();
    rows.first()
        .map(columns)
        .is_some_and(|first| first > 1 && rows.iter().all(|row| columns(row) == first))
}

fn is_separated(rows: &[&str], separator: char) -> bool {
    // A tab at either end of every row is only white space.
    rows.iter().any(|row| row.trim().contains(separator))
        && rows.iter().all(|row| row.contains(separator) || look::width(row) == 1)
        && cells_are_numbers(rows, Spacing::Separated(separator)).is_some()
}

/// Whether every second cell is a space, and not just by chance, as in `T   P`.
fn is_spaced(rows: &[&str]) -> bool {
    let is_space = |row| Spacing::Packed.texts(row).take(2 * MAX_SIDE + 1).map(|cell| cell == " ");
    let has_three_together = |row| {
        is_space(row).step_by(2).collect::<Vec<_>>().windows(3).any(|cells| cells == [false; 3])
    };
    rows.iter().all(|row| is_space(row).skip(1).step_by(2).all(|it| it))
        && (rows.iter().any(|row| has_three_together(row))
            || rows.len() > 1 && rows.iter().all(|row| row.contains(' ') && !row.contains("  ")))
}

/// Whether these are columns lined up with spaces, in a grid that has another way to write floor.
fn is_aligned(rows: &[&str]) -> bool {
    let is_even = |row: &&str| {
        let [these, first] =
            [row, rows[0]].map(|row| Spacing::Packed.texts(row).map(|it| it == " "));
        these.eq(first) && look::is_record(row)
    };
    let has = |test: fn(char) -> bool| rows.iter().any(|row| row.contains(test));
    // Walls of `1` with floor of spaces also make numbers, but only such as `111`.
    is_rectangle(rows, Spacing::Aligned)
        && (rows.len() > 1 && rows.iter().all(is_even) && (rows.len() > 3 || has(|c| c == '.'))
            || cells_are_numbers(rows, Spacing::Aligned) == Some(true)
                && (has(|c| c.is_ascii_digit() && c != '1') || !has(|c| c == '1')))
}
