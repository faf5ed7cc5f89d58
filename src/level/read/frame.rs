//! Finding the cells in a grid's lines: what sets them apart, and what is only margin.

use super::header::Header;
use super::sections::Section;
use super::shape::{self, SEPARATORS};
use super::sheet::MAX_SIDE;
use crate::grid::Pos;
use crate::level::cells::{LONG_CELL, Spacing, number};
use crate::level::source::{Lines, Span};
use crate::level::{Format, Legend};

/// Where a level's cells stand in its file, and what else there depends on them.
#[derive(Default)]
pub(in crate::level) struct Frame {
    /// Each row, from its first cell to its last.
    pub rows: Vec<Span>,
    pub spacing: Spacing,
    /// The numbers that state the map's size.
    pub width: Option<Span>,
    pub height: Option<Span>,
    /// The line of those numbers, if they stand above the grid on their own.
    pub size_line: Option<Span>,
    /// Whether it is a grid as a program writes it.
    pub is_literal: bool,
    /// A whole JSON value.
    pub json: Option<Span>,
    /// Its `start` and its `end`.
    pub start: Option<(Pos, Span)>,
    pub end: Option<(Pos, Span)>,
}

impl Frame {
    /// Whether each row stands in brackets or quotes.
    pub const fn has_wrapped_rows(&self) -> bool {
        self.is_literal || self.json.is_some()
    }

    pub(super) fn of_section(text: &str, section: &Section, header: &Header) -> Self {
        let lines = Lines::new(text, section.rows);
        let lines = lines.filter(|(_, line)| !(section.has_stray_gaps && line.trim().is_empty()));
        let version = section.notes.version;
        match version.filter(|_| header.settings.format != Some(Format::Digits)) {
            Some(version) => {
                let rows = lines.take(MAX_SIDE + 1).map(|(span, _)| span).collect();
                let mut frame = Self { rows, ..Self::default() };
                frame.trim_margins(text, indent(version.of(text)));
                frame
            }
            None => Self::guess(text, lines, &header.settings.legend),
        }
    }

    pub(super) fn guess<'a>(
        text: &str,
        lines: impl Iterator<Item = (Span, &'a str)>,
        legend: &Legend,
    ) -> Self {
        // One row too many is enough for the sheet to refuse.
        let rows = lines.take(MAX_SIDE + 1).map(|(span, _)| span).collect();
        let mut frame = Self { rows, ..Self::default() };
        let mut separators = SEPARATORS.into_iter().filter(|&c| legend.get(c).is_none());
        if let Some(separator) = separators.find(|&c| is_separated(&frame.filled(text), c)) {
            frame.spacing = Spacing::Separated(separator);
            frame.trim_headings(text, separator);
            frame.trim_empty_cells(text, separator);
            return frame;
        }
        frame.trim_margins(text, usize::MAX);
        let rows = frame.filled(text);
        if is_spaced(&rows) {
            frame.spacing = Spacing::Spaced;
        } else if is_aligned(&rows) || is_widely_spaced(&rows) {
            frame.spacing = Spacing::Aligned;
        }
        frame
    }

    /// Notes which numbers of a size line are the width and the height, if they are.
    pub(super) fn match_size(&mut self, text: &str, line: Span, width: usize, height: usize) {
        self.size_line =
            Some(line).filter(|line| self.rows.iter().all(|row| line.end <= row.start));
        let Some(&[a, b]) = shape::small_numbers(line.of(text)).as_deref() else { return };
        // For a square map only custom can tell: `39x21` has the width first, and `21 39` last.
        let has_width_first = line.of(text).contains(['x', 'X', '×']);
        let orders = if has_width_first { [(a, b), (b, a)] } else { [(b, a), (a, b)] };
        let fits = |(w, h): &(&str, &str)| w.parse() == Ok(width) && h.parse() == Ok(height);
        if let Some((w, h)) = orders.into_iter().find(fits) {
            (self.width, self.height) = (Some(line.locate(text, w)), Some(line.locate(text, h)));
        }
    }

    fn filled<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.rows.iter().map(|row| row.of(text)).filter(|row| !row.trim().is_empty()).collect()
    }

    /// Drops trailing spaces, and as much indentation as the rows share, up to `most`.
    fn trim_margins(&mut self, text: &str, most: usize) {
        let shared = self.filled(text).into_iter().map(indent).fold(most, usize::min);
        for span in &mut self.rows {
            let line = span.of(text);
            let start = line.char_indices().nth(shared).map_or(line.len(), |(at, _)| at);
            *span = span.locate(text, line[start..].trim_end());
        }
    }

    /// Drops a first row that numbers or letters the columns, and the numbers of the rows under it.
    fn trim_headings(&mut self, text: &str, separator: char) {
        const FEWEST: usize = 4;
        let Some((first, rest)) = self.rows.split_first().filter(|_| self.rows.len() <= MAX_SIDE)
        else {
            return;
        };
        let is_count = |names: &[&str]| {
            let counts_from =
                |from| names.iter().zip(from..).all(|(name, n)| name.parse() == Ok(n));
            let is_lettered = names.iter().zip(b'A'..=b'Z').all(|(name, c)| name.as_bytes() == [c]);
            counts_from(0) || counts_from(1) || is_lettered
        };
        let names = first.of(text).split(separator).map(str::trim).take(MAX_SIDE + 1);
        let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        if names.len() < FEWEST || rest.is_empty() || !is_count(&names) {
            return;
        }
        let cut: Vec<_> =
            rest.iter().filter_map(|row| row.of(text).split_once(separator)).collect();
        let has_row_names = first.of(text).starts_with(separator)
            && cut.len() == rest.len()
            && is_count(&cut.iter().map(|(name, _)| name.trim()).collect::<Vec<_>>());
        self.rows = if has_row_names {
            rest.iter().zip(cut).map(|(row, (_, cells))| row.locate(text, cells)).collect()
        } else {
            rest.to_vec()
        };
    }

    /// Drops the empty rows and columns around a grid that has another way to write floor.
    fn trim_empty_cells(&mut self, text: &str, separator: char) {
        let (mut left, mut last_filled, mut writes_floor) = (usize::MAX, Vec::new(), false);
        for (y, row) in self.rows.iter().enumerate() {
            let mut previous = None;
            let cells = self.spacing.cells(row.of(text)).take(MAX_SIDE + 1).enumerate();
            for (x, cell) in cells.filter(|(_, cell)| cell.glyph != ' ') {
                if previous.replace(x).is_some_and(|previous| previous + 1 < x) {
                    return;
                }
                left = left.min(x);
                writes_floor |= matches!(cell.glyph, '0' | '2' | '.');
            }
            last_filled.extend(previous.map(|_| y));
        }
        if let (true, Some(&top), Some(&bottom)) =
            (writes_floor, last_filled.first(), last_filled.last())
        {
            let trim = |span: &Span| {
                let row = span.of(text).splitn(left + 1, separator).last().unwrap_or_default();
                span.locate(text, row.trim_end_matches([separator, ' ']))
            };
            // A grid that was cut short at the limit must stay too tall.
            let kept = if self.rows.len() > MAX_SIDE { 0..=MAX_SIDE } else { top..=bottom };
            self.rows = self.rows[kept].iter().map(trim).collect();
        }
    }
}

fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).count()
}

/// How the cells of some rows turn out under one spacing.
#[derive(Default)]
struct Tally {
    /// The cells that aren't empty, and the most of them in a row.
    filled: usize,
    longest_row: usize,
    numbers: usize,
    long_numbers: usize,
    /// Cells of several characters that are no number.
    words: usize,
}

impl Tally {
    fn of(rows: &[&str], spacing: Spacing) -> Self {
        // The first rows are enough to tell by, however large the map.
        const SAMPLE: usize = 1 << 16;
        let mut tally = Self::default();
        for row in rows {
            let before = tally.filled;
            for cell in spacing.cells(row).take(MAX_SIDE).filter(|cell| cell.glyph != ' ') {
                let written = &row[cell.span];
                // `0110` is four packed cells.
                let is_packed = written.len() > 1
                    && written.starts_with('0')
                    && written.bytes().all(|byte| byte.is_ascii_digit());
                let is_long = cell.glyph == LONG_CELL || is_packed;
                let is_number = cell.glyph.is_ascii_digit() || number(written).is_some();
                tally.filled += 1;
                tally.numbers += usize::from(is_number && !is_packed);
                tally.long_numbers += usize::from(is_long && is_number && !is_packed);
                tally.words += usize::from(is_long && (!is_number || is_packed));
            }
            tally.longest_row = tally.longest_row.max(tally.filled - before);
            if tally.filled > SAMPLE {
                break;
            }
        }
        tally
    }

    /// A few stray words among numbers are mistakes, to be warned of.
    const fn is_cells(&self) -> bool {
        self.words * 10 <= self.numbers && (self.longest_row > 1 || self.long_numbers == 0)
    }
}

fn is_separated(rows: &[&str], separator: char) -> bool {
    // A tab at either end of every row is only white space.
    rows.iter().any(|row| row.trim().contains(separator))
        && rows.iter().all(|row| row.contains(separator) || shape::width(row) == 1)
        && Tally::of(rows, Spacing::Separated(separator)).is_cells()
}

/// Whether every second character is a space, and not just by chance, as in `T   P`.
fn is_spaced(rows: &[&str]) -> bool {
    let filled_in_line = |row: &&str| {
        let cells: Vec<char> = row.chars().step_by(2).collect();
        cells.split(|&c| c == ' ').map(<[char]>::len).max().unwrap_or(0)
    };
    let is_full = |row: &&str| row.len() > 1 && !row.contains("  ");
    rows.iter().all(|row| row.chars().skip(1).step_by(2).all(|c| c == ' '))
        && (rows.iter().any(|row| filled_in_line(row) >= 3)
            || rows.len() > 1 && rows.iter().all(is_full))
}

/// Whether two spaces stand between every two cells, in a grid that has another way to write floor.
fn is_widely_spaced(rows: &[&str]) -> bool {
    let is_even = |row: &&str| row.chars().enumerate().all(|(x, c)| (c == ' ') == (x % 3 != 0));
    rows.len() > 1
        && rows.iter().all(|row| row.contains(' ') && is_even(row))
        && rows.iter().any(|row| row.contains('.'))
}

/// Whether these are columns of numbers, lined up with spaces.
fn is_aligned(rows: &[&str]) -> bool {
    let columns = |row: &&str| row.split_whitespace().take(MAX_SIDE + 1).count();
    let first = rows.first().map_or(0, columns);
    first > 1 && rows.iter().all(|row| columns(row) == first) && {
        let tally = Tally::of(rows, Spacing::Aligned);
        // Walls of `1` with floor of spaces also make numbers, but only such as `111`.
        let is_drawn =
            rows.iter().all(|row| !row.contains(|c: char| c.is_ascii_digit() && c != '1'));
        tally.is_cells() && tally.numbers * 2 > tally.filled && !is_drawn
    }
}
