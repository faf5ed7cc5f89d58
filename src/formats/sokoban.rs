//! Sokoban collections, `.sok` and `.xsb`: only a board is rows, and all else is notes.

use super::frame::Frame;
use super::look::{glance, has_word};
use crate::level::LevelError;
use crate::level::cells::Spacing;
use crate::level::source::{Lines, Place, Span, Text};

/// Wall, the pusher, box, goal and floor.
pub(super) const SYMBOLS: &str = "#@+$*.-_ ";
/// The `.sok` format's other names for the pusher and the box.
pub(super) const LETTERS: &str = "pPbB";

/// Whether the file opens with `.sok`'s comments, or all that is drawn in it is boards with boxes.
pub(super) fn is_collection(lines: Lines) -> bool {
    let (mut has_comment, mut has_box, mut has_pusher, mut has_other) =
        (false, false, false, false);
    for line in lines.take(2000).map(|(_, line)| glance(line.trim())) {
        if is_board(line) {
            has_box |= line.contains('$') || has_comment && line.contains(['b', 'B', '*']);
            has_pusher |= line.contains(['@', '+']) || has_comment && line.contains(['p', 'P']);
            has_other |= !has_comment && line.contains(|c| LETTERS.contains(c));
        } else {
            has_comment |= line.starts_with("::");
            has_other |= !has_comment
                && line.contains(['#', '.', '@', '$'])
                && !has_word(line)
                && !line.starts_with(';');
        }
    }
    has_box && has_pusher && !has_other
}

/// Whether the line is one row or more of a board, which starts and ends with a wall.
pub(super) fn is_board(line: &str) -> bool {
    let is_syntax = |c: char| c.is_ascii_digit() || "|()".contains(c);
    let is_floor = |c: char| c.is_whitespace() || "-_".contains(c);
    let walled = line.trim_matches(|c| is_syntax(c) || is_floor(c));
    walled.starts_with(['#', '*', 'B'])
        && walled.ends_with(['#', '*', 'B'])
        && walled.contains('#')
        && !line.trim_end().ends_with(|c: char| c.is_ascii_digit())
        && walled.chars().all(|c| is_syntax(c) || SYMBOLS.contains(c) || LETTERS.contains(c))
}

/// Whether the line is a solution's moves.
pub(super) fn is_moves(line: &str) -> bool {
    let is_move = |c: char| "lurdLURD".contains(c);
    line.contains(is_move)
        && line.trim().chars().all(|c| is_move(c) || c.is_ascii_digit() || "()[]*".contains(c))
}

/// The frame of a board that is written with run lengths, if it is.
pub(super) fn frame(text: &Text, board: Span) -> Option<Result<Frame, LevelError>> {
    let is_counted =
        |(_, line): (Span, &str)| line.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let is_one_line = !board.of(text).contains(['\n', '\r']);
    let lines = Lines::new(text, board);
    (lines.clone().any(is_counted) || is_one_line && board.of(text).contains('|')).then(|| {
        let rows = lines.flat_map(move |(span, line)| {
            line.trim_end().split_terminator('|').map(move |row| span.locate(text, row))
        });
        let frame = Frame::new(rows, Spacing::RunLength, true);
        let is_cut =
            |row: &&Span| row.of(text).matches('(').count() != row.of(text).matches(')').count();
        let Some(&row) = frame.rows.iter().find(is_cut) else { return Ok(frame) };
        let error = LevelError::new("a run-length group that goes on past its row can't be read");
        Err(error.with_help("write each row out").at(Place::new(text, row)))
    })
}
