//! Finding the table in a paragraph: which of its lines are rows.
//!
//! A line that looks like nothing else is a row. One that could be a title, a size or a rule is a
//! row only if it has the shape or the symbols of those that are.

use std::collections::{BTreeMap, BTreeSet};

use super::look::{self, Look, SEPARATORS, Shape, glance, width};
use crate::level::Legend;
use crate::level::cells::is_short;
use crate::level::source::Span;

/// So many rows are enough to judge a block by.
pub(super) const SAMPLE: usize = 64;

pub(super) struct Line<'a> {
    pub span: Span,
    /// Without a prefix that it shares with the line beside it.
    pub text: &'a str,
    pub look: Look,
    pub is_row: bool,
}

/// Sets `is_row` on the lines of one paragraph.
pub(super) fn mark_rows(lines: &mut [Line], legend: &Legend) {
    drop_prefixes(lines, legend);
    if lines.iter().all(|line| line.look == Look::Plain) {
        return;
    }
    // Among numbers `#` is no wall, and starts a comment.
    let is_hashed =
        |line: &Line| line.text.starts_with("# ") && !line.text.trim_end().ends_with('#');
    let others = || lines.iter().filter(|it| is_row_like(it) && !is_hashed(it)).map(|it| it.text);
    if is_numeric(others()) && !others().any(|it| it.contains('#')) {
        lines.iter_mut().filter(|line| is_hashed(line)).for_each(|line| line.look = Look::Text);
    }
    find_rows_of_letters(lines);

    let row_like = || lines.iter().filter(|line| is_row_like(line));
    let (shape, is_numeric) =
        (commonest_shape(row_like()), is_numeric(row_like().map(|it| it.text)));
    let height = row_like().filter(|line| Shape::of(line.text) == shape).count();
    let mut symbols: BTreeSet<_> = "01".chars().filter(|_| is_numeric).collect();
    for line in lines.iter_mut() {
        let is_cells = is_numeric || shape.is_separated() && height > 1;
        line.is_row = line.look == Look::Plain
            || is_cells && is_row_like(line) && Shape::of(line.text) == shape;
        symbols.extend(marks(line.text).filter(|_| line.is_row));
    }
    let body = Body { shape, height, symbols };
    for index in (0..lines.len()).chain((0..lines.len()).rev()) {
        lines[index].is_row = lines[index].is_row || body.takes(lines, index);
    }
}

fn is_row_like(line: &Line) -> bool {
    let is_record = || look::is_record(line.text) && marks(line.text).next().is_some();
    matches!(line.look, Look::Plain | Look::Figures) || line.look == Look::Comment && is_record()
}

fn drop_prefixes(lines: &mut [Line], legend: &Legend) {
    let cuts: Vec<_> = lines.iter().map(|line| look::split_prefix(line.text)).collect();
    let prefix = |index: usize| Some(&cuts.get(index)?.as_ref()?.0);
    for (index, line) in lines.iter_mut().enumerate() {
        if let Some((own, rest)) = &cuts[index]
            && width(rest) > 2
            && [index.wrapping_sub(1), index + 1].into_iter().any(|it| prefix(it) == Some(own))
        {
            (line.text, line.look) = (rest, Look::of(rest, legend));
            line.is_row = line.look == Look::Plain;
        }
    }
}

/// Lines of words are rows if they have one shape, and use a few symbols again and again.
fn find_rows_of_letters(lines: &mut [Line]) {
    let is_text = |line: &Line| line.look == Look::Text && look::key_and_value(line.text).is_none();
    let is_alike =
        |a: &Line, b: &Line| is_text(a) && is_text(b) && Shape::of(a.text) == Shape::of(b.text);
    for run in lines.chunk_by_mut(is_alike).filter(|run| is_text(&run[0])) {
        let rows: Vec<_> = run.iter().map(|line| line.text.trim()).collect();
        let is_once = |marker| rows.iter().flat_map(|row| row.matches(marker)).count() == 1;
        let is_markers =
            rows.iter().all(|row| look::is_markers(row)) && is_once('T') && is_once('P');
        let is_code = |row: &&str| row.contains(['(', '=']) || !row.contains(char::is_alphabetic);
        if is_markers || is_repetitive(&rows, Shape::of(rows[0])) && !rows.iter().any(is_code) {
            for line in run {
                line.look = Look::Plain;
            }
        }
    }
}

/// Whether the rows are made of a few symbols, as a map is and text is not.
pub(super) fn is_repetitive(rows: &[&str], shape: Shape) -> bool {
    let cells = || rows.iter().take(SAMPLE).flat_map(|row| shape.spacing().texts(row).take(SAMPLE));
    let kinds = cells().collect::<BTreeSet<_>>().len();
    let most = if shape.separator.is_some() { 16 } else { 10 };
    let is_varied = rows.iter().any(|row| *row != rows[0]);
    is_varied && shape.cells > 2 && kinds * 2 < cells().count() && kinds <= most
}

/// The shape that the most cells are in.
fn commonest_shape<'a, 'b: 'a>(lines: impl Iterator<Item = &'a Line<'b>>) -> Shape {
    let mut cells = BTreeMap::<Shape, usize>::new();
    for shape in lines.map(|line| Shape::of(line.text)) {
        *cells.entry(shape).or_default() += shape.cells;
    }
    cells.into_iter().max_by_key(|&(_, cells)| cells).map(|(shape, _)| shape).unwrap_or_default()
}

/// The characters of a line that are neither blank nor between cells.
pub(super) fn marks(line: &str) -> impl Iterator<Item = char> + Clone {
    glance(line).chars().filter(|c| !c.is_whitespace() && !SEPARATORS.contains(c))
}

pub(super) fn is_numeric<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let lead = |c: char| if c.is_ascii_digit() { 1 } else { -i32::from(c != '.') };
    rows.take(SAMPLE).flat_map(marks).map(lead).sum::<i32>() > 0
}

/// What the sure rows of a paragraph have in common.
struct Body {
    shape: Shape,
    /// How many lines have that shape.
    height: usize,
    symbols: BTreeSet<char>,
}

impl Body {
    /// Whether a line that looks like something else is a row all the same, going by the rows beside it.
    fn takes(&self, lines: &[Line], index: usize) -> bool {
        let beside = [index.wrapping_sub(1), index + 1].map(|index| lines.get(index));
        let rows = || beside.into_iter().flatten().filter(|it| it.is_row).map(|it| it.text.trim());
        let (line, shape) = (lines[index].text.trim(), Shape::of(lines[index].text));
        let is_theirs = |c: char| self.symbols.contains(&c);
        let (shared, all) = (marks(line).filter(|&c| is_theirs(c)).count(), marks(line).count());
        let is_as_wide = rows().any(|row| width(row) == width(line));
        let is_cut_alike = shape.separator == self.shape.separator;
        match lines[index].look {
            _ if rows().next().is_none() => false,
            // A short row, unless it states a size.
            Look::Figures => {
                let numbers = look::figures(glance(line)).unwrap_or_default();
                let fits = |it: &&str| {
                    [self.shape.cells, self.height].contains(&it.parse().unwrap_or(0).max(2))
                };
                let is_near =
                    shape.separator.is_some() && shape.cells.abs_diff(self.shape.cells) <= 1;
                let is_size = numbers.len() == 2 && shared < all
                    || numbers.len() == 1 && line != "1" && numbers.iter().any(fits);
                is_as_wide && !is_size && (shared == all || is_cut_alike)
                    || is_cut_alike
                        && !is_size
                        && (shared == all && shape.separator != Some(' ') || is_near)
            }
            Look::Rule => {
                let is_under_text = beside[0].is_some_and(|above| above.look == Look::Text);
                let is_short = (shared > 0 || line.starts_with('=')) && !rows().any(look::is_solid);
                let is_alike =
                    if is_under_text { is_as_wide && shared > 0 } else { is_as_wide || is_short };
                is_theirs('|') || is_alike && !rows().all(look::is_record)
            }
            Look::Text if shape == self.shape && shape.is_separated() => {
                shape.spacing().texts(line).filter(|it| !it.is_empty() && is_short(it)).count() * 2
                    >= shape.cells
            }
            Look::Text => {
                let has_their_terrain = marks(line).any(|c| is_theirs(c) && !c.is_alphabetic());
                let has_their_ends = line.starts_with(is_theirs) && line.ends_with(is_theirs);
                let is_drawn = has_their_terrain && !line.contains(' ');
                let is_walled =
                    rows().filter(|row| row.chars().next() == line.chars().next()).count() == 2;
                let is_alike = shared * 2 >= all
                    || has_their_terrain && has_their_ends
                    || is_drawn && shared * 5 >= all;
                is_as_wide && (is_alike || look::is_markers(line))
                    || is_drawn && shared * 2 >= all
                    || has_their_ends && is_walled
            }
            _ => false,
        }
    }
}

/// Among these rows, a line of spaces is a row too if it is as wide as they are.
pub(super) fn mark_blank_rows(run: &mut [Line]) {
    let filled = || run.iter().filter(|line| line.is_row).map(|line| line.text);
    let indent = filled().map(look::indent).min();
    let longest = |length: fn(&str) -> usize| filled().map(length).max().unwrap_or(0);
    let trimmed = longest(|row| row.trim_end().chars().count());
    let untrimmed = longest(|row| row.chars().count());
    let tabs = longest(|row| if row.trim().contains('\t') { row.matches('\t').count() } else { 0 });
    let rows =
        run.iter().position(|line| line.is_row).zip(run.iter().rposition(|line| line.is_row));
    let (Some(indent), Some((first, last))) = (indent, rows) else { return };
    for (index, line) in run.iter_mut().enumerate().filter(|(_, line)| !line.is_row) {
        let length = line.text.chars().count();
        line.is_row = if tabs > 0 {
            line.text.matches('\t').count() == tabs
        } else {
            length >= trimmed - indent
                && length != indent
                && (length <= untrimmed || (first..last).contains(&index))
        };
    }
}
