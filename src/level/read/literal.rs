//! Grids copied out of a program: a row to a line, each in brackets or in quotes.

use super::frame::Frame;
use super::sheet::MAX_SIDE;
use crate::level::cells::{Spacing, number};
use crate::level::source::{Lines, Span};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// The span of the literal that starts at `start`, or else of the lines that were tried. What is
/// also JSON is left to that.
pub(super) fn extent(text: &str, start: Span) -> Result<Span, Span> {
    let first = start.of(text).trim_end();
    let is_heading = first.ends_with(OPENERS) && without_name(first).chars().all(is_opening);
    let mut lines = Lines::new(text, Span { end: text.len() as u32, ..start });
    if is_heading {
        lines.next();
    }
    let (mut whole, mut rows, mut kind) = (start, 0, None);
    for (span, line) in lines {
        match row(line) {
            Some((_, spacing)) if *kind.get_or_insert(spacing) == spacing => rows += 1,
            _ if line.contains(CLOSERS) && line.chars().all(is_closing) => {}
            // A literal that breaks off is not to be read as far as it goes.
            _ if line.trim_start().starts_with(|c| OPENERS.contains(&c) || QUOTES.contains(&c)) => {
                return Err(whole);
            }
            _ => break,
        }
        whole = whole.through(span);
        if rows > 2 * MAX_SIDE {
            return Err(whole);
        }
    }
    let is_json = || serde_json::from_str::<serde::de::IgnoredAny>(whole.of(text)).is_ok();
    let marks = |marks: [char; 3]| whole.of(text).matches(marks).count();
    if rows > 1 && marks(OPENERS) == marks(CLOSERS) && !is_json() { Ok(whole) } else { Err(whole) }
}

pub(super) fn frame(text: &str, whole: Span) -> Frame {
    let mut frame = Frame { is_literal: true, ..Frame::default() };
    for (span, line) in Lines::new(text, whole) {
        if let Some((cells, spacing)) = row(line) {
            frame.rows.push(span.locate(text, cells));
            frame.spacing = spacing;
        }
    }
    frame
}

fn is_opening(c: char) -> bool {
    OPENERS.contains(&c) || c.is_whitespace()
}

fn is_closing(c: char) -> bool {
    CLOSERS.contains(&c) || c == ',' || c == ';' || c.is_whitespace()
}

/// What follows `maze =`, or `int[][] maze = new int[][]`, or `maze = np.array`.
fn without_name(line: &str) -> &str {
    match line.split_once('=') {
        Some((name, value)) if name.starts_with(char::is_alphabetic) && !name.contains(QUOTES) => {
            let value = value.rsplit_once("[]").map_or(value, |(_, after)| after);
            value.trim_start_matches(|c: char| c.is_alphabetic() || c == '.' || c == ' ')
        }
        _ => line,
    }
}

/// The cells of a line such as `[1, 0, 1],` or `"#..#",`.
fn row(line: &str) -> Option<(&str, Spacing)> {
    let line = without_name(line.trim());
    line.starts_with(|c| OPENERS.contains(&c) || QUOTES.contains(&c)).then_some(())?;
    let inner = line.trim_start_matches(is_opening).trim_end_matches(is_closing);
    let is_closed = line.trim_end_matches([',', ';', ' ']).ends_with(CLOSERS);
    let is_bracketed = line.starts_with(OPENERS) && is_closed;
    let string =
        QUOTES.into_iter().find_map(|quote| inner.strip_prefix(quote)?.strip_suffix(quote));
    if let Some(string) = string.filter(|string| !string.contains(QUOTES)) {
        return (!is_bracketed && string.len() > 1).then_some((string, Spacing::Packed));
    }
    let spacing = if inner.contains(',') { Spacing::Separated(',') } else { Spacing::Aligned };
    let is_cell = |written: &str| written.chars().count() <= 1 || number(written).is_some();
    let is_flag = |written: &str| ["true", "false"].iter().any(|b| written.eq_ignore_ascii_case(b));
    let cells = || spacing.cells(inner).take(MAX_SIDE).map(|cell| &inner[cell.span]);
    let is_row = is_bracketed
        && !inner.contains(OPENERS)
        // `(1, 4)` is likelier a place than a row.
        && cells().nth(if line.starts_with('(') { 2 } else { 1 }).is_some()
        && cells().all(|cell| is_cell(cell) || is_flag(cell));
    is_row.then_some((inner, spacing))
}
