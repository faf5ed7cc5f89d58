//! Going through a file line by line, and cutting it into one section for each level.

use std::mem::take;

use super::block::{self, Block};
use super::literal::Literal;
use super::look::{self, Look, glance};
use super::sections::{Body, Section, Sections, has_lost_colon};
use super::table::{self, Line, SAMPLE};
use super::{json, markdown, movingai, sokoban};
use crate::level::file::too_big;
use crate::level::sheet::MAX_SIDE;
use crate::level::source::{Lines, Place, Span, Text};
use crate::level::value::Word;
use crate::level::{Format, Key, Legend, LevelError, Meaning, Settings, TrollKind};

const MAX_LEVELS: usize = 1_000_000;
/// The most lines, other than rows, that may come with no level starting among them.
const MAX_OTHER_LINES: usize = 1_000_000;
/// After this many stray blank lines in one grid, the rest of the file isn't worth the wait.
const MAX_JOINS: usize = 100_000;
/// So many of a file's legend entries help to tell its rows from words.
const MOST_ENTRIES: usize = 256;

/// `given` is what the flags and the project say of every level.
pub(super) fn split(text: &Text, given: &Settings) -> Result<Vec<Section>, LevelError> {
    refuse_other_files(text)?;
    match Splitter::run(text, given, false)?.finish(text) {
        // A block that could be a label is the level of a file that has little else.
        Err(error) if text.len() < 1 << 16 => {
            match Splitter::run(text, given, true)?.finish(text) {
                Ok(all) if all.len() == 1 && all[0].notes.titles.len() <= 1 => Ok(all),
                _ => Err(error),
            }
        }
        found => found,
    }
}

#[derive(Default)]
struct Splitter<'a> {
    text: &'a str,
    lines: Lines<'a>,
    fence: Option<&'static str>,
    is_in_fence: bool,
    /// Whether a `version` line has turned off the guesses for the coming grid.
    is_exact: bool,
    /// What the flags, and the `legend` and `troll` lines so far, say that characters are.
    legend: Legend,
    /// The end of the last lines that were tried as a literal, so that none is tried twice.
    tried_until: usize,
    paragraph: Vec<Line<'a>>,
    /// The latest rows, which the next may yet go on with.
    block: Option<Block>,
    is_lenient: bool,
    sections: Sections,
}

impl<'a> Splitter<'a> {
    fn run(text: &'a Text, given: &Settings, is_lenient: bool) -> Result<Sections, LevelError> {
        let lines = Lines::new(text, Span { line: 1, start: 0, end: text.len() as u32 });
        let (fence, legend) = (markdown::fence_mark(text, &lines), given.whole_legend());
        let may_be_sokoban = given.format.is_none_or(|it| it == Format::Sokoban);
        let is_sokoban = may_be_sokoban && sokoban::is_collection(lines.clone());
        let mut it = Self { text, lines, fence, legend, is_lenient, ..Self::default() };
        it.sections.is_sokoban = is_sokoban;
        while let Some((span, line)) = it.lines.next() {
            it.add_line(span, line);
            it.check_limits().map_err(|error| error.at(Place::new(text, span)))?;
        }
        it.end_block();
        it.check_limits().map(|()| it.sections)
    }

    fn add_line(&mut self, span: Span, line: &'a str) {
        let entry = look::key_and_value(glance(line));
        let key = entry.and_then(|(name, _)| Key::named(name));
        let is_fence = self.fence.is_some_and(|mark| markdown::is_fence(line, mark));
        self.is_in_fence ^= is_fence;
        if is_fence || line.trim().is_empty() && !line.contains([' ', '\t', '\u{a0}']) {
            self.end_paragraph();
            self.add_gap();
        } else if key.is_some() || entry.is_some() && self.is_exact {
            self.add_note(span);
            self.heed(key, line);
        } else if self.is_exact {
            let is_first = self.paragraph.iter().all(|line| line.look != Look::Plain);
            let look = match Look::of(line, &self.legend) {
                look @ (Look::Spaces | Look::Comment) => look,
                Look::Text if is_first && line.trim().contains(' ') && has_lost_colon(line) => {
                    Look::Text
                }
                _ => Look::Plain,
            };
            self.add_to_paragraph(span, line, look);
        } else if self.sections.is_sokoban && sokoban::is_board(line) {
            self.add_to_paragraph(span, line, Look::Plain);
        } else if self.sections.is_sokoban && sokoban::is_moves(line) {
            self.end_block();
            self.sections.drop_titles();
        } else if self.sections.is_sokoban || self.fence.is_some() && !self.is_in_fence {
            self.add_note(span);
        } else if let Some((body, whole, verdict)) = self.specified(span, line) {
            self.end_block();
            if let Some(is_sure) = verdict {
                self.sections.add_level(self.text, body, whole, is_sure);
            }
            let rest = whole.locate(self.text, &self.text[whole.end as usize..]);
            self.lines = Lines::new(self.text, rest);
            self.lines.next();
        } else {
            let row = look::unquoted(line);
            self.add_to_paragraph(span, row, Look::of(row, &self.legend));
        }
    }

    /// Takes from a header line what bears on finding rows. A fault in it is reported when the header is read.
    fn heed(&mut self, key: Option<Key>, line: &str) {
        let value = Word::new(line.split_once(':').unwrap_or_default().1);
        match key {
            Some(Key::Version) => self.is_exact = true,
            _ if self.legend.iter().count() > MOST_ENTRIES => {}
            Some(Key::Legend) if line.len() < 16 * MOST_ENTRIES => _ = self.legend.extend(value),
            Some(Key::Troll) if let Ok(kind) = TrollKind::parse(value) => {
                self.legend.insert(kind.glyph, Meaning::Troll);
            }
            _ => {}
        }
    }

    /// The grid with a syntax of its own that starts on this line, and if it is a map, how surely.
    fn specified(&mut self, span: Span, line: &'a str) -> Option<(Body, Span, Option<bool>)> {
        let text = self.text;
        if movingai::starts(line.trim()) {
            return Some((Body::MovingAi, movingai::extent(span, self.lines.clone()), Some(true)));
        }
        self.paragraph.last().is_none_or(|above| above.look != Look::Plain).then_some(())?;
        if let Some(whole) = markdown::table((span, line), self.lines.clone()) {
            return Some((Body::Markdown, whole, markdown::is_map(text, whole).then_some(true)));
        }
        let start = span.locate(text, line.trim_start());
        let is_tried = (start.start as usize) < self.tried_until;
        match if is_tried { Err(0) } else { Literal::at(text, start) } {
            Ok(literal) => {
                let whole = start.slice(0..literal.length);
                if !json::is_valid(whole.of(text)) && !whole.of(text).starts_with("{\"") {
                    return Some((
                        Body::Literal,
                        whole,
                        literal.verdict(self.sections.all.is_empty()),
                    ));
                }
            }
            Err(tried) => self.tried_until = self.tried_until.max(start.start as usize + tried),
        }
        json::extent(text, start).map(|it| (Body::Json, it, Some(json::is_valid(it.of(text)))))
    }

    fn add_to_paragraph(&mut self, span: Span, text: &'a str, look: Look) {
        self.paragraph.push(Line { span, text, look, is_row: look == Look::Plain });
        if self.paragraph.len() > 2 * MAX_SIDE {
            self.end_paragraph();
            // It is sure to be refused, so the rest of its rows need no look.
            if self.block.as_ref().is_some_and(|it| it.rows.line + (MAX_SIDE as u32) < span.line) {
                self.lines.find(|(_, line)| line.is_empty());
                self.end_block();
            }
        }
    }

    fn end_paragraph(&mut self) {
        let mut lines = take(&mut self.paragraph);
        if !self.is_exact && !self.sections.is_sokoban {
            table::mark_rows(&mut lines, &self.legend);
        }
        let is_alone = lines.iter().all(|line| line.is_row || line.look != Look::Text);
        let is_in_run = |line: &Line| line.is_row || line.look == Look::Spaces;
        for run in lines.chunk_by_mut(|a, b| is_in_run(a) && is_in_run(b)) {
            if run.iter().any(|line| line.look == Look::Spaces) {
                table::mark_blank_rows(run);
            }
        }
        for run in lines.chunk_by(|a, b| a.is_row && b.is_row) {
            let rows = run[0].span.through(run[run.len() - 1].span);
            match &mut self.block {
                _ if run[0].look == Look::Spaces && !run[0].is_row => self.add_gap(),
                _ if !run[0].is_row => self.add_note(rows),
                Some(above)
                    if !self.is_exact
                        && !self.sections.is_sokoban
                        && above.goes_on(rows, self.text) =>
                {
                    let (rows, joins) = (above.rows.through(rows), above.joins + 1);
                    *above = Block { rows, joins, has_gap_below: false, ..*above };
                }
                _ => {
                    self.end_block();
                    if take(&mut self.is_exact) || self.sections.is_sokoban {
                        self.sections.add_level(self.text, Body::Rows, rows, true);
                    } else {
                        self.block = Some(Block { rows, is_alone, joins: 0, has_gap_below: false });
                    }
                }
            }
        }
    }

    fn end_block(&mut self) {
        if !self.paragraph.is_empty() {
            self.end_paragraph();
        }
        let Some(block) = self.block.take() else { return };
        let rows = Lines::new(self.text, block.rows);
        let filled = rows.clone().map(|(_, row)| row).filter(|row| !row.trim().is_empty());
        let sample: Vec<_> = filled.take(SAMPLE).collect();
        let is_label = || match sample[..] {
            [row] => table::marks(row).next().is_some(),
            _ => sample.iter().all(|row| look::figures(glance(row)).is_some()),
        };
        if block::is_map(&sample, block.is_alone) || self.is_lenient && is_label() {
            let body = if block.joins > 0 { Body::Gapped } else { Body::Rows };
            self.sections.add_level(self.text, body, block.rows, block::is_sure(&sample));
        } else {
            rows.for_each(|(line, _)| self.sections.add_note(self.text, line));
        }
        if block.has_gap_below {
            self.sections.add_gap();
        }
    }

    fn add_gap(&mut self) {
        self.block.iter_mut().for_each(|block| block.has_gap_below = true);
        self.sections.add_gap();
    }

    fn add_note(&mut self, line: Span) {
        self.end_block();
        self.sections.add_note(self.text, line);
    }

    fn check_limits(&self) -> Result<(), LevelError> {
        if self.sections.other_lines > MAX_OTHER_LINES {
            Err(LevelError::new("the lines without a grid go on past the limit of 1,000,000"))
        } else if self.sections.all.len() > MAX_LEVELS {
            Err(LevelError::new("the file has more levels than the limit of 1,000,000"))
        } else if self.block.as_ref().is_some_and(|block| block.joins > MAX_JOINS) {
            Err(too_big("taller"))
        } else {
            Ok(())
        }
    }
}

/// Files that lie beside maps, and would only be misread.
fn refuse_other_files(text: &str) -> Result<(), LevelError> {
    let start = glance(text.trim_start());
    let mut lines = start.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let is_scenario = matches!(lines.next().as_deref(), Some(["version", _]))
        && lines.next().is_some_and(|row| row.len() >= 9 && row[0].parse::<u32>().is_ok());
    if is_scenario {
        let help = "run it against its map with `trollpath bench MAP SCEN`";
        Err(LevelError::new("this is a Moving AI scenario file, not a map").with_help(help))
    } else if ["<?xml", "<map ", "<!DOCTYPE"].iter().any(|tag| start.starts_with(tag)) {
        Err(LevelError::new("this is an XML or HTML file, not a map"))
    } else {
        Ok(())
    }
}
