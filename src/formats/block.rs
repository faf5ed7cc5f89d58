//! A block of rows: whether it is a map at all, and whether the next block goes on with it.

use std::collections::BTreeMap;

use super::look::{self, Shape, glance, width};
use super::table::{is_numeric, marks};
use crate::level::Meaning;
use crate::level::cells::is_short;
use crate::level::source::Span;

const MARKERS: &str = "TPtp@SEGFAB";

pub(super) struct Block {
    pub rows: Span,
    /// Whether its paragraph has no text, which could be what its rows belong to.
    pub is_alone: bool,
    /// How many blank lines it has been joined across.
    pub joins: usize,
    pub has_gap_below: bool,
}

impl Block {
    /// Whether `below` goes on with it after a blank line: a stray one in a table of numbers, where
    /// one row alone is no level, or one of those in a double-spaced drawing.
    pub fn goes_on(&self, below: Span, text: &str) -> bool {
        let (upper, lower) = (self.rows.of(text), below.of(text));
        let last = upper.rsplit(['\n', '\r']).next().unwrap_or(upper);
        let first = lower.split(['\n', '\r']).next().unwrap_or(lower);
        let (is_upper_lone, is_lower_lone) =
            (last.len() == upper.len(), first.len() == lower.len());
        let markers = |row| marks(row).filter(|&c| MARKERS.contains(c));
        let are_two_levels = markers(last).count() > 1 && markers(first).count() > 1
            || markers(last).any(|marker| first.contains(marker));
        let is_alike = if [last, first].into_iter().all(|row| is_numeric([row].into_iter())) {
            let shape = Shape::of(last);
            let is_figure = look::figures(glance(last)).is_some_and(|all| all.len() <= 2);
            (is_upper_lone || is_lower_lone) && shape == Shape::of(first) && !is_figure
        } else {
            let is_double_spaced = is_lower_lone && (is_upper_lone || self.joins > 0);
            let is_figure =
                [last, first].into_iter().any(|row| look::figures(glance(row)).is_some());
            is_double_spaced && width(last) == width(first) && width(last) > 2 && !is_figure
        };
        is_alike
            && !are_two_levels
            && text[self.rows.end as usize..below.start as usize].trim().is_empty()
    }
}

/// Whether these rows are likelier a map than a label, a list of places or part of a log.
pub(super) fn is_map(rows: &[&str], is_alone: bool) -> bool {
    let Some(&first) = rows.first() else { return false };
    let all = || rows.iter().flat_map(|row| marks(row));
    let markers = all().filter(|&c| MARKERS.contains(c)).count();
    if rows.iter().all(|row| look::figures(glance(row)).is_some()) {
        let shape = rows.iter().map(|row| Shape::of(row)).max().unwrap_or_default();
        return rows.len() > 1 && shape.cells > 2 && shape.spacing().texts(first).all(is_short);
    }
    if rows.len() == 1 {
        let has_floor = first.contains('.') && !first.contains(|c: char| c.is_ascii_digit());
        let is_mixed =
            !first.chars().all(char::is_alphabetic) || first.contains('T') && first.contains('P');
        let is_drawn = first.contains(['T', 'P', '@']) || has_floor && all().any(|c| c != '.');
        return is_mixed && (markers > 1 || is_alone && is_drawn);
    }
    let shape = Shape::of(first);
    is_alone
        || width(first) > 1 && rows.iter().all(|row| width(row) == width(first))
        || shape.cells > 2 && rows.iter().all(|row| Shape::of(row) == shape)
        || shape.cells > 1 && rows.iter().all(|row| look::is_record(row))
        || look::is_solid(first)
        || is_sure(rows)
}

/// Whether they could hardly be anything else: a body of a few symbols, or the level file's own.
pub(super) fn is_sure(rows: &[&str]) -> bool {
    let all = || rows.iter().flat_map(|row| marks(row));
    let mut counts = BTreeMap::<char, usize>::new();
    all().for_each(|mark| *counts.entry(mark).or_default() += 1);
    let mut counts: Vec<_> = counts.into_values().collect();
    counts.sort_unstable();
    let widest = rows.iter().map(|row| width(row)).max().unwrap_or(0);
    let full = rows.iter().filter(|row| width(row) * 2 >= widest).count();
    let is_word = |it: &str| it.chars().all(char::is_alphabetic) && look::has_word(it);
    let is_body = widest.min(full) >= 3
        && counts.iter().rev().take(3).sum::<usize>() * 4 >= all().count() * 3
        && !rows.iter().any(|row| row.contains(' ') && glance(row).split_whitespace().any(is_word));
    let is_own = all().all(|c| Meaning::in_level_file(c).is_some() || MARKERS.contains(c));
    is_body || is_own && all().filter(|&c| MARKERS.contains(c)).count() > 1
}
