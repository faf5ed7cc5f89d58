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

/// What the rows of a paragraph have in common.
struct Body {
    shape: Shape,
    /// How many lines have that shape, and the width of one.
    height: usize,
    width: usize,
    symbols: BTreeSet<char>,
    is_numeric: bool,
}

/// Sets `is_row` on the lines of one paragraph.
pub(super) fn mark_rows(lines: &mut [Line], legend: &Legend) {
    drop_prefixes(lines, legend);
    // Among numbers `#` is no wall, and starts a comment.
    let is_hashed =
        |line: &Line| line.text.starts_with("# ") && !line.text.trim_end().ends_with('#');
    let others = || lines.iter().filter(|it| is_row_like(it) && !is_hashed(it)).map(|it| it.text);
    if lines.iter().any(is_hashed) && is_numeric(others()) && !others().any(|it| it.contains('#')) {
        lines.iter_mut().filter(|line| is_hashed(line)).for_each(|line| line.look = Look::Text);
    }
    if !lines.iter().any(is_row_like) {
        find_rows_of_letters(lines);
    }
    for line in lines.iter_mut() {
        line.is_row = line.look == Look::Plain;
    }
    if lines.iter().all(|line| line.is_row) {
        return;
    }
    let body = Body::of(lines);
    for line in lines.iter_mut().filter(|line| !line.is_row) {
        line.is_row = body.has_shape_of(line);
    }
    // A short row and a place such as `0 0` look alike, so one stands or falls with the next.
    for run in
        lines.chunk_by_mut(|a, b| [a, b].iter().all(|it| it.look == Look::Figures && !it.is_row))
    {
        if run.iter().all(|line| line.look == Look::Figures && body.could_have(line.text)) {
            run.iter_mut().for_each(|line| line.is_row = true);
        }
    }
    for index in (0..lines.len()).chain((0..lines.len()).rev()) {
        lines[index].is_row = lines[index].is_row || body.is_like_neighbours(lines, index);
    }
}

fn is_row_like(line: &Line) -> bool {
    match line.look {
        Look::Plain | Look::Figures => true,
        Look::Comment => {
            look::is_record(line.text) && !line.text.trim_matches([';', ' ']).is_empty()
        }
        _ => false,
    }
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
        }
    }
}

/// Where every line seems to be words, those of one shape that use a few symbols again and again are rows.
fn find_rows_of_letters(lines: &mut [Line]) {
    let is_text = |line: &Line| line.look == Look::Text && look::key_and_value(line.text).is_none();
    let shape = commonest_shape(lines.iter().filter(|line| is_text(line)));
    let mut alike: Vec<_> =
        lines.iter_mut().filter(|line| is_text(line) && Shape::of(line.text) == shape).collect();
    let rows: Vec<_> = alike.iter().map(|line| line.text.trim()).collect();
    if is_repetitive(&rows, shape) && rows.iter().all(|row| row.contains(char::is_alphabetic)) {
        alike.iter_mut().for_each(|line| line.look = Look::Plain);
    }
}

/// Whether the rows are made of a few symbols, as a map is and text is not.
pub(super) fn is_repetitive(rows: &[&str], shape: Shape) -> bool {
    let cells = || rows.iter().take(SAMPLE).flat_map(|row| shape.spacing().texts(row).take(SAMPLE));
    let kinds = cells().collect::<BTreeSet<_>>().len();
    let most = if shape.separator.is_some() { 16 } else { 10 };
    rows.len() > 1 && shape.cells > 2 && kinds * 2 < cells().count() && kinds <= most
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

impl Body {
    fn of(lines: &[Line]) -> Self {
        let row_like = || lines.iter().filter(|line| is_row_like(line));
        let shape = commonest_shape(row_like());
        let alike: Vec<_> = row_like().filter(|line| Shape::of(line.text) == shape).collect();
        let is_numeric = is_numeric(row_like().map(|line| line.text));
        let sure = lines.iter().filter(|line| line.is_row);
        let sure = sure.chain(alike.iter().copied().filter(|_| is_numeric));
        let mut symbols = BTreeSet::new();
        sure.for_each(|line| symbols.extend(glance(line.text.trim()).chars()));
        if is_numeric {
            symbols.extend(['0', '1']);
        }
        let width = alike.last().map_or(0, |line| width(line.text));
        Self { shape, height: alike.len(), width, symbols, is_numeric }
    }

    fn has_shape_of(&self, line: &Line) -> bool {
        let (text, shape) = (line.text, Shape::of(line.text));
        let is_separated = shape.separator.is_some_and(|c| c != ' ');
        match line.look {
            Look::Figures if self.is_numeric || is_separated => shape == self.shape,
            Look::Figures => {
                let is_size = look::figures(glance(text)).is_some_and(|all| all.len() == 2);
                (shape, width(text)) == (self.shape, self.width) && !is_size
            }
            Look::Comment => {
                self.shape.separator == Some(';') && self.height > 1 && look::is_record(text)
            }
            Look::Text if is_separated && shape == self.shape => {
                shape.spacing().texts(text).filter(|it| !it.is_empty() && is_short(it)).count() * 2
                    >= shape.cells
            }
            _ => false,
        }
    }

    /// Whether figures of another shape are a ragged row, and don't state a size or a place.
    fn could_have(&self, line: &str) -> bool {
        let (shape, numbers) = (Shape::of(line), look::figures(glance(line)).unwrap_or_default());
        let is_familiar = look::without_label(line).chars().all(|c| self.symbols.contains(&c));
        let is_side = |it: &&str| {
            [self.shape.cells, self.height]
                .into_iter()
                .any(|side| side > 1 && it.parse() == Ok(side))
        };
        let is_place = numbers.len() == 2
            && numbers.iter().all(|it| it.parse().is_ok_and(|it: u32| it > 1))
            && numbers.iter().any(|it| it.contains(|c| c != '1'));
        let is_near = self.is_numeric
            && shape.separator.is_some()
            && shape.separator == self.shape.separator
            && shape.cells > 2
            && shape.cells.abs_diff(self.shape.cells) == 1;
        is_familiar && width(line) == self.width
            || is_near
            || is_familiar && !is_place && !(numbers.len() <= 2 && numbers.iter().any(is_side))
    }

    /// Whether words or a rule are a row all the same, going by the rows above and below.
    fn is_like_neighbours(&self, lines: &[Line], index: usize) -> bool {
        let beside = [index.wrapping_sub(1), index + 1].map(|index| lines.get(index));
        let rows = || beside.into_iter().flatten().filter(|it| it.is_row).map(|it| it.text.trim());
        let line = lines[index].text.trim();
        if !matches!(lines[index].look, Look::Text | Look::Rule) || rows().next().is_none() {
            return false;
        }
        let is_theirs = |c: char| !SEPARATORS.contains(&c) && self.symbols.contains(&c);
        let (shared, all) = (marks(line).filter(|&c| is_theirs(c)).count(), marks(line).count());
        let is_as_wide = rows().any(|row| width(row) == width(line));
        if lines[index].look == Look::Rule {
            let is_under_text = beside[0].is_some_and(|above| above.look == Look::Text);
            let is_road = line.starts_with('=') && !is_under_text && !rows().any(look::is_solid);
            return is_as_wide || shared > 0 || is_theirs('|') || is_road;
        }
        let has_their_ends = line.starts_with(is_theirs) && line.ends_with(is_theirs);
        let has_their_terrain = marks(line).any(|c| is_theirs(c) && !c.is_alphabetic());
        let is_drawn = has_their_terrain && !line.contains(' ');
        if is_as_wide {
            shared * 2 >= all.max(1)
                || has_their_terrain && has_their_ends
                || is_drawn && shared * 5 >= all
        } else {
            let is_walled_alike = rows().filter(|row| row.chars().next() == line.chars().next());
            is_drawn && shared * 2 >= all || has_their_ends && is_walled_alike.count() == 2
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
