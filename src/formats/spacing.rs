//! Telling what sets the cells of some rows apart.

use super::look::{self, Shape};
use super::table::{SAMPLE, is_repetitive};
use crate::level::cells::{Spacing, is_short, number};
use crate::level::sheet::MAX_SIDE;

pub(super) fn fits(rows: &[&str], spacing: Spacing) -> bool {
    let has = |test: fn(char) -> bool| rows.iter().any(|row| row.contains(test));
    let is_space = |row| Spacing::Packed.texts(row).take(3 * MAX_SIDE).map(|cell| cell == " ");
    match spacing {
        // A tab at either end of every row is only white space.
        Spacing::Separated(separator) => {
            rows.iter().any(|row| row.trim().contains(separator))
                && rows.iter().all(|row| row.contains(separator) || look::width(row) == 1)
                && has_tokens(rows, spacing).is_some_and(|is_sure| is_sure || separator != '|')
        }
        // Every second cell is a space, and not just by chance, as in `T   P`.
        Spacing::Spaced => {
            let cells = |row| is_space(row).step_by(2).collect::<Vec<_>>();
            let is_full = |row: &&str| row.contains(' ') && !row.contains("  ");
            rows.iter().all(|row| is_space(row).skip(1).step_by(2).all(|it| it))
                && (rows.iter().any(|row| cells(row).windows(3).any(|it| it == [false; 3]))
                    || rows.len() > 1 && rows.iter().all(is_full))
        }
        // Walls of `1` with floor of spaces also make numbers, but only such as `111`.
        _ => {
            let is_even =
                rows.iter().all(|it| is_space(it).eq(is_space(rows[0])) && look::is_record(it));
            let is_drawn = || has(|c| c == '1') && !has(|c| c.is_ascii_digit() && c != '1');
            is_rectangle(rows, spacing)
                && (is_even && rows.len() > if has(|c| c == '.') { 1 } else { 3 }
                    || has_tokens(rows, spacing) == Some(true) && !is_drawn())
        }
    }
}

/// If `spacing` gives cells as a map has them, whether they are numbers or words.
fn has_tokens(rows: &[&str], spacing: Spacing) -> Option<bool> {
    let filled = |row| spacing.texts(row).take(MAX_SIDE).filter(|cell| !cell.trim().is_empty());
    let cells: Vec<_> = rows.iter().take(SAMPLE).flat_map(|row| filled(row)).collect();
    // `0110` is four packed cells.
    let is_packed = |it: &str| it.len() > 1 && it.starts_with('0') && it.parse::<u128>().is_ok();
    let words = cells.iter().filter(|it| !is_short(it) || is_packed(it)).count();
    let numbers =
        cells.iter().filter(|it| number(&spacing.name(it)).is_some() && !is_packed(it)).count();
    let is_column = rows.iter().all(|row| filled(row).nth(1).is_none());
    let is_name = |it: &&str| is_short(it) || it.chars().all(|c| c.is_alphanumeric() || c == '_');
    let has_names = words > 0
        && cells.iter().all(is_name)
        && cells
            .iter()
            .any(|it| look::has_word(it) || spacing != Spacing::Aligned && !is_packed(it));
    if has_names && is_rectangle(rows, spacing) && is_repetitive(rows, Shape::of(rows[0])) {
        return Some(true);
    }
    // A few stray words among numbers are mistakes, to be warned of.
    let is_cut = !is_column || cells.iter().all(|it| it.len() == 1);
    (words * 10 <= numbers && is_cut).then_some(numbers * 3 > cells.len())
}

fn is_rectangle(rows: &[&str], spacing: Spacing) -> bool {
    let mut columns = rows.iter().map(|row| spacing.cells(row).take(MAX_SIDE + 1).count());
    columns.next().is_some_and(|first| first > 1 && columns.all(|it| it == first))
}
