//! Grouping a file's lines into one section for each level.

use std::mem::take;

use super::header::MOST_WARNINGS;
use super::lines::{Classifier, Kind};
use super::shape;
use super::sheet::too_big;
use crate::level::source::{Lines, Place, Span, Text};
use crate::level::{Key, LevelError, Settings};

const MAX_LEVELS: usize = 1_000_000;
/// The most lines, other than rows, that may come with no level starting among them.
const MAX_OTHER_LINES: usize = 1_000_000;
/// After this many stray blank lines in one grid, the rest of the file isn't worth the wait.
const MAX_JOINS: usize = 100_000;
/// The most lines of free text that a level keeps as its title and `about`.
const MOST_TITLES: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Body {
    Rows,
    Json,
    Literal,
    MovingAi,
}

pub(super) struct Section {
    pub body: Body,
    /// From the start of the first row to the end of the last.
    pub rows: Span,
    pub notes: Notes,
    /// Whether the file is a Sokoban collection, in which a level need not have a `$` of its own.
    pub is_sokoban: bool,
    /// Whether blank lines stand among its rows, to be passed over.
    pub has_stray_gaps: bool,
}

/// The lines of a level that are not rows.
#[derive(Default)]
pub(super) struct Notes {
    pub header: Vec<Span>,
    pub lost_colons: Vec<Span>,
    pub titles: Vec<Span>,
    pub size: Option<Span>,
    /// The `version` line.
    pub version: Option<Span>,
}

impl Notes {
    fn add(&mut self, kind: Kind, line: Span) {
        match kind {
            Kind::Header(key) => {
                self.header.push(line);
                self.version = self.version.or((key == Some(Key::Version)).then_some(line));
            }
            Kind::LostColon if self.lost_colons.len() < MOST_WARNINGS => {
                self.lost_colons.push(line);
            }
            Kind::Title if self.titles.len() < MOST_TITLES => self.titles.push(line),
            Kind::Size => self.size = self.size.or(Some(line)),
            _ => {}
        }
    }

    fn append(&mut self, later: Self) {
        self.header.extend(later.header);
        self.lost_colons.extend(later.lost_colons);
        self.titles.extend(later.titles);
        self.size = self.size.or(later.size);
        self.version = self.version.or(later.version);
    }
}

pub(super) fn split(text: &Text, flags: &Settings) -> Result<Vec<Section>, LevelError> {
    refuse_other_files(text)?;
    let mut splitter = Splitter { text, ..Splitter::default() };
    // Rows and lines of spaces, which can be told apart only when their width is known.
    let mut run: Option<Span> = None;
    for (kind, line) in Classifier::new(text, flags) {
        splitter.other_lines += usize::from(kind != Kind::Row);
        splitter.check_limits(text, line)?;
        if matches!(kind, Kind::Row | Kind::Spaces) {
            run = Some(run.unwrap_or(line).through(line));
            continue;
        }
        if let Some(run) = run.take() {
            splitter.add_run(run);
        }
        match kind {
            Kind::Json => splitter.add_level(Body::Json, line),
            Kind::Literal => splitter.add_level(Body::Literal, line),
            Kind::MovingAi => splitter.add_level(Body::MovingAi, line),
            Kind::Gap => splitter.add_gap(),
            _ => splitter.pending.add(kind, line),
        }
        if splitter.sections.len() > MAX_LEVELS {
            break;
        }
    }
    if let Some(run) = run {
        splitter.add_run(run);
    }
    if splitter.sections.len() > MAX_LEVELS {
        return Err(LevelError::new("the file has more levels than the limit of 1,000,000"));
    }
    splitter.finish(text)
}

#[derive(Default)]
struct Splitter<'a> {
    text: &'a str,
    sections: Vec<Section>,
    /// Whether there has been no gap since the last grid.
    is_touching: bool,
    /// What stood between the last grid and the first gap after it.
    trailing: Notes,
    /// What has come since.
    pending: Notes,
    /// The first lone row that was taken for a label, and how many there were.
    labels: (Option<Span>, usize),
    /// The latest of them, which may yet be the top wall of a double-spaced drawing.
    last_label: Option<Span>,
    /// Since the last level started: the lines that are no rows, and the rows joined on to it.
    other_lines: usize,
    joins: usize,
}

impl Splitter<'_> {
    fn check_limits(&self, text: &Text, line: Span) -> Result<(), LevelError> {
        if self.other_lines > MAX_OTHER_LINES {
            let message = "the lines without a grid go on past the limit of 1,000,000";
            return Err(LevelError::new(message).at(Place::new(text, line)));
        }
        match self.sections.last().filter(|_| self.joins > MAX_JOINS) {
            Some(section) => Err(too_big("taller", Place::new(text, section.rows))),
            None => Ok(()),
        }
    }

    fn add_gap(&mut self) {
        if take(&mut self.is_touching) {
            self.trailing = take(&mut self.pending);
        }
    }

    /// Cuts `run` into grids at each line of spaces that is not as wide as a row.
    fn add_run(&mut self, run: Span) {
        let ruler = Ruler::of(Lines::new(self.text, run));
        let mut grid: Option<Span> = None;
        for (span, line) in Lines::new(self.text, run) {
            if self.sections.len() > MAX_LEVELS {
                return;
            }
            if !line.trim().is_empty() || ruler.is_row(span, line) {
                grid = Some(grid.unwrap_or(span).through(span));
            } else {
                self.add_rows(grid.take());
                self.add_gap();
            }
        }
        self.add_rows(grid);
    }

    fn add_rows(&mut self, rows: Option<Span>) {
        let Some(rows) = rows else { return };
        let written = rows.of(self.text);
        let is_versioned = self.pending.version.or(self.trailing.version).is_some();
        let is_empty_cell = |c: char| c.is_whitespace() || shape::SEPARATORS.contains(&c);
        if is_versioned && !written.trim().is_empty() {
            self.add_level(Body::Rows, rows);
        } else if let Some(above) =
            self.sections.last_mut().filter(|above| is_cut_from(above, rows, self.text))
        {
            (above.rows, above.has_stray_gaps) = (above.rows.through(rows), true);
            (self.is_touching, self.joins) = (true, self.joins + 1);
        } else if let Some(top) = self.last_label.take_if(|top| is_top_of(*top, rows, self.text)) {
            self.pending.titles.retain(|&title| title != top);
            self.add_level(Body::Rows, top);
            self.add_rows(Some(rows));
        } else if written.chars().all(is_empty_cell) {
            self.add_gap();
        } else if written.contains(['\n', '\r']) || !shape::is_label(shape::glance(written)) {
            self.add_level(Body::Rows, rows);
        } else {
            self.labels = (self.labels.0.or(Some(rows)), self.labels.1 + 1);
            self.last_label = Some(rows);
            let is_size = shape::small_numbers(written).is_some_and(|numbers| numbers.len() == 2);
            self.pending.add(if is_size { Kind::Size } else { Kind::Title }, rows);
        }
    }

    fn add_level(&mut self, body: Body, rows: Span) {
        let mut notes = take(&mut self.trailing);
        // Lines right under a grid are its own, unless the file has its headers on top.
        if let Some(above) = self.sections.last_mut()
            && notes.version.is_none()
            && (!self.pending.header.is_empty()
                || !notes.header.is_empty() && (above.notes.header.is_empty() || above.is_sokoban))
        {
            above.notes.append(take(&mut notes));
        }
        notes.append(take(&mut self.pending));
        let written = rows.of(self.text);
        let is_sokoban = written.chars().all(|c| c.is_whitespace() || "#@+$*.-_".contains(c))
            && written.contains('$');
        self.sections.push(Section { body, rows, notes, is_sokoban, has_stray_gaps: false });
        (self.is_touching, self.other_lines, self.joins) = (true, 0, 0);
    }

    fn finish(mut self, text: &Text) -> Result<Vec<Section>, LevelError> {
        if self.sections.is_empty()
            && let (Some(only), 1) = self.labels
            && (self.pending.titles.len() <= 1 || only.of(text).contains(['.', '#']))
        {
            self.pending.titles.retain(|&title| title != only);
            self.pending.size.take_if(|size| *size == only);
            self.add_level(Body::Rows, only);
        }
        let Some(last) = self.sections.last_mut() else {
            return Err(no_grid(text, &self.pending));
        };
        last.notes.append(self.trailing);
        last.notes.append(self.pending);
        let boxed = self.sections.iter().filter(|section| section.is_sokoban).count();
        if boxed * 2 > self.sections.len() {
            self.sections.iter_mut().for_each(|section| section.is_sokoban = true);
        }
        Ok(self.sections)
    }
}

/// Whether `rows` go on the grid above after a blank line: a stray one in a table of numbers, where
/// one row alone is no level, or one of those in a double-spaced drawing.
fn is_cut_from(above: &Section, rows: Span, text: &str) -> bool {
    let (upper, lower) = (above.rows.of(text), rows.of(text));
    let last = upper.rsplit(['\n', '\r']).next().unwrap_or(upper);
    let first = lower.split(['\n', '\r']).next().unwrap_or(lower);
    let (is_upper_lone, is_lower_lone) = (last.len() == upper.len(), first.len() == lower.len());
    let is_double_spaced = is_lower_lone && (is_upper_lone || above.has_stray_gaps);
    above.body == Body::Rows
        && is_blank_between(above.rows, rows, text)
        && ((is_upper_lone || is_lower_lone) && shape::is_one_table(last, first)
            || is_double_spaced
                && above.notes.version.is_none()
                && shape::is_one_drawing(last, first))
}

/// Whether a lone row that was taken for a label starts a double-spaced drawing.
fn is_top_of(label: Span, rows: Span, text: &str) -> bool {
    is_blank_between(label, rows, text)
        && !rows.of(text).contains(['\n', '\r'])
        && shape::is_one_drawing(label.of(text), rows.of(text))
}

fn is_blank_between(upper: Span, lower: Span, text: &str) -> bool {
    text[upper.end as usize..lower.start as usize].chars().all(char::is_whitespace)
}

/// The measures of a run's rows, by which a line of spaces is a row or a gap.
#[derive(Default)]
struct Ruler {
    indent: usize,
    /// The longest row, without the white space after it and with it.
    trimmed: usize,
    untrimmed: usize,
    /// The most tabs in a row, if any stand between cells.
    tabs: usize,
    rows: Option<Span>,
}

impl Ruler {
    fn of(lines: Lines) -> Self {
        let mut ruler = Self { indent: usize::MAX, ..Self::default() };
        for (span, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
            ruler.indent = ruler.indent.min(line.chars().take_while(|c| c.is_whitespace()).count());
            ruler.trimmed = ruler.trimmed.max(line.trim_end().chars().count());
            ruler.untrimmed = ruler.untrimmed.max(line.chars().count());
            if line.trim().contains('\t') {
                ruler.tabs = ruler.tabs.max(line.matches('\t').count());
            }
            ruler.rows = Some(ruler.rows.unwrap_or(span).through(span));
        }
        ruler
    }

    fn is_row(&self, span: Span, spaces: &str) -> bool {
        let Some(rows) = self.rows else { return false };
        let length = spaces.chars().count();
        if self.tabs > 0 {
            return spaces.matches('\t').count() == self.tabs;
        }
        let is_between_rows = rows.start < span.start && span.end < rows.end;
        length >= self.trimmed - self.indent
            && length != self.indent
            && (length <= self.untrimmed || is_between_rows)
    }
}

fn no_grid(text: &Text, notes: &Notes) -> LevelError {
    let help = "a level is a grid of characters, such as `#T..P#`";
    if let Some(&prose) = notes.titles.first() {
        let help = format!("{help}; if this is one, put `version: 1` above it");
        let error = LevelError::new("the file has no grid: its lines read as prose");
        error.with_help(help).at(Place::new(text, prose))
    } else if let Some(&last) = notes.header.last() {
        let error = LevelError::new("the file has a header, but no grid under it");
        error.with_help(help).at(Place::new(text, last))
    } else if text.trim().is_empty() {
        LevelError::new("the file is empty").with_help(help)
    } else {
        LevelError::new("the file has no grid").with_help(help)
    }
}

/// Files that lie beside maps, and would only be misread.
fn refuse_other_files(text: &str) -> Result<(), LevelError> {
    let start = shape::glance(text.trim_start());
    let mut lines = start.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let is_scenario = start.starts_with("version")
        && matches!(lines.next().as_deref(), Some(["version", _]))
        && lines.next().is_some_and(|row| row.len() >= 9 && row[0].parse::<u32>().is_ok());
    if is_scenario {
        let help = "run it against its map with `trollpath bench MAP SCEN`";
        Err(LevelError::new("this is a Moving AI scenario file, not a map").with_help(help))
    } else if !["<?xml", "<map ", "<!DOCTYPE"].iter().any(|tag| start.starts_with(tag)) {
        Ok(())
    } else if start.contains("<tileset") || start.contains("tilewidth") {
        Err(super::json::tiled())
    } else {
        Err(LevelError::new("this is an XML or HTML file, not a map"))
    }
}
