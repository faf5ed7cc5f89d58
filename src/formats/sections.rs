//! The sections of a file: each level's grid, and which of the other lines belong to it.

use std::mem::take;

use super::look::{self, glance};
use super::sokoban;
use crate::level::header::Notes;
use crate::level::source::{Place, Span, Text};
use crate::level::{Key, LevelError, Settings, Warning};

/// The most lines of free text that a level keeps as its title and `about`.
const MOST_TITLES: usize = 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Body {
    #[default]
    Rows,
    /// Rows with blank lines among them, to be passed over.
    Gapped,
    Json,
    Literal,
    Markdown,
    MovingAi,
}

#[derive(Default)]
pub(super) struct Section {
    pub body: Body,
    /// From the start of the first row to the end of the last.
    pub rows: Span,
    pub notes: Notes,
    /// Whether it is in a Sokoban collection, where a level need not have a `$` of its own.
    pub is_sokoban: bool,
    /// Whether it counts even in a file that is mostly text.
    pub is_sure: bool,
}

#[derive(Default)]
pub(super) struct Sections {
    pub all: Vec<Section>,
    pub is_sokoban: bool,
    /// Whether there has been no gap since the last grid.
    is_touching: bool,
    /// What stood between the last grid and the first gap after it.
    trailing: Notes,
    /// What has come since.
    pending: Notes,
    /// How many lines that are no rows have come since the last grid.
    pub other_lines: usize,
    /// How many lines of words the file has.
    prose: usize,
}

impl Sections {
    pub fn add_gap(&mut self) {
        self.other_lines += 1;
        if take(&mut self.is_touching) {
            self.trailing = take(&mut self.pending);
        }
    }

    /// Takes a line that is no row as a header line, a title, a size, or else a gap.
    pub fn add_note(&mut self, text: &str, span: Span) {
        let (line, notes) = (glance(span.of(text).trim()), &mut self.pending);
        let entry = look::key_and_value(line).map(|(name, value)| (Key::named(name), value));
        match entry {
            _ if line.starts_with(';') || line.starts_with("::") => return self.add_gap(),
            Some((key, value))
                if key.is_some() || !value.is_empty() && !value.starts_with("//") =>
            {
                notes.header.push(span);
                notes.version = notes.version.or((key == Some(Key::Version)).then_some(span));
            }
            _ if has_lost_colon(line) => {
                notes.lost_colons.extend((notes.lost_colons.len() < Warning::MOST).then_some(span));
            }
            _ if look::has_word(line)
                || line.strip_prefix('#').is_some_and(|it| it.parse::<u32>().is_ok()) =>
            {
                notes.titles.extend((notes.titles.len() < MOST_TITLES).then_some(span));
                self.prose += 1;
            }
            _ if look::figures(line).is_some() => notes.size = notes.size.or(Some(span)),
            _ => return self.add_gap(),
        }
        self.other_lines += 1;
    }

    /// Forgets the latest titles, which were those of something other than a level.
    pub fn drop_titles(&mut self) {
        self.other_lines += 1;
        self.pending.titles.clear();
    }

    pub fn add_level(&mut self, text: &str, body: Body, rows: Span, is_sure: bool) {
        let mut notes = take(&mut self.trailing);
        // Lines right under a grid are its own, unless the file has its headers on top.
        if let Some(above) = self.all.last_mut()
            && notes.version.is_none()
            && (!self.pending.header.is_empty()
                || !notes.header.is_empty() && (above.notes.header.is_empty() || above.is_sokoban))
        {
            above.notes.append(take(&mut notes));
        }
        notes.append(take(&mut self.pending));
        let written = rows.of(text);
        let is_sokoban = written.contains('$')
            && written.chars().all(|c| c.is_whitespace() || sokoban::SYMBOLS.contains(c));
        self.all.push(Section { body, rows, notes, is_sokoban, is_sure });
        (self.is_touching, self.other_lines) = (true, 0);
    }

    pub fn finish(mut self, text: &Text) -> Result<Vec<Section>, LevelError> {
        if self.prose > 8 + 2 * self.all.len() {
            let is_key =
                |line: &Span| line.of(text).split(':').next().and_then(Key::named).is_some();
            self.all.retain(|it| it.is_sure || it.notes.header.iter().any(is_key));
        }
        let Some(last) = self.all.last_mut() else {
            return Err(no_grid(text, &self.pending));
        };
        last.notes.append(self.trailing);
        last.notes.append(self.pending);
        let boxed = self.all.iter().filter(|section| section.is_sokoban).count();
        if self.is_sokoban || boxed * 2 > self.all.len() {
            self.all.iter_mut().for_each(|section| section.is_sokoban = true);
        }
        Ok(self.all)
    }
}

/// Whether it would be a header line with a colon after its first word.
pub(super) fn has_lost_colon(line: &str) -> bool {
    let (name, value) = line.trim().split_once([' ', '\t', '=']).unwrap_or((line, ""));
    match Key::named(name) {
        Some(Key::Mover | Key::Expect) => true,
        Some(Key::Leader | Key::Layer) | None => {
            ["movers", "expects"].iter().any(|k| name.eq_ignore_ascii_case(k))
        }
        Some(key) => {
            let value = value.trim_start_matches([' ', '=']);
            !value.is_empty() && Settings::default().set(key, value).is_ok()
        }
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
