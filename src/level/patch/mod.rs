//! Saving edits into the file that a level came from, changing as little of it as possible.
//!
//! A painted character can change how the rest is read: one waypoint more, and `S` and `E` are no
//! longer a pair. So no rule is foreseen here. Each draft is read back, and the first that gives
//! the edited level is the answer.

mod draft;
mod header;
mod ink;
mod rows;

use super::read::Reading;
use super::{Format, Key, Legend, Level, LevelError, Levels, Meaning, Project, Settings};
use crate::grid::Pos;
use draft::Draft;
use rows::Edit;

/// Why edits can't be saved into their file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; save it as a new level instead")]
pub struct PatchError {
    pub reason: String,
}

impl From<LevelError> for PatchError {
    fn from(error: LevelError) -> Self {
        Self { reason: format!("the file would not open: {}", error.message) }
    }
}

/// The header lines that a draft may add, from the least change to the most. `From` stands for `to` as well.
const HEADERS: [&[Key]; 6] = [
    &[],
    &[Key::Format],
    &[Key::Legend],
    &[Key::Format, Key::Legend],
    &[Key::Format, Key::Legend, Key::From],
    &[Key::Format, Key::Legend, Key::From, Key::Version],
];

/// One level of a file, and what it is read with.
#[derive(Clone, Copy)]
pub struct Original<'a> {
    pub bytes: &'a [u8],
    /// From 1.
    pub number: usize,
    pub flags: &'a Settings,
    pub project: &'a Project,
}

impl Original<'_> {
    /// The file, with the level's tiles, size, markers and items changed to those of `edited`.
    pub fn patch(self, edited: &Level) -> Result<Vec<u8>, PatchError> {
        let (levels, reading) = self.open(self.bytes)?;
        let format = reading.level.format;
        if format.is_read_only() {
            return Err(PatchError { reason: format!("a {format} file is only read") });
        }
        let is_placed = edited.is_troll_placed || edited.is_player_placed;
        let ways = [(false, false), (false, true), (true, false), (true, true)];
        let mut first_fault = None;
        for states in HEADERS.into_iter().filter(|keys| format.takes_header() || keys.is_empty()) {
            for (pins, avoids_spaces) in ways.into_iter().filter(|&(pins, _)| is_placed || !pins) {
                let mut draft = Draft::new(&reading, edited, self.flags, states, pins);
                // Naming one character can change the guess about another, so it may take a few rounds.
                for _ in 0..4 {
                    let mut edits = header::edits(&draft);
                    edits.extend(rows::edits(&draft, levels.encoding, avoids_spaces));
                    let (fault, is_mended) = match self.apply(&levels, &reading, edits) {
                        Ok((bytes, again)) => match self.fault(edited, &again.level) {
                            None => return Ok(bytes),
                            Some(fault) => {
                                (format!("this {format} file {fault}"), draft.mend(&again))
                            }
                        },
                        Err(error) => (error.reason, false),
                    };
                    first_fault.get_or_insert(fault);
                    if !is_mended {
                        break;
                    }
                }
            }
        }
        let flag =
            if self.flags.has(Key::Legend) { ", while --legend overrules its own" } else { "" };
        Err(PatchError { reason: first_fault.unwrap_or_default() + flag })
    }

    /// The file, with these entries added to the level's legend.
    pub fn with_legend(self, legend: &Legend) -> Result<Vec<u8>, PatchError> {
        if legend.is_empty() {
            return Ok(self.bytes.to_vec());
        }
        let (levels, reading) = self.open(self.bytes)?;
        let mut draft = Draft::new(&reading, &reading.level, self.flags, &[], false);
        draft.legend.merge(legend);
        if !reading.level.format.takes_header() {
            return Err(PatchError {
                reason: format!("a {} file has no header for the legend", reading.level.format),
            });
        }
        Ok(self.apply(&levels, &reading, header::edits(&draft))?.0)
    }

    fn open(self, bytes: &[u8]) -> Result<(Levels, Reading), PatchError> {
        let levels = Levels::in_project(bytes, self.flags, self.project)?;
        let missing = PatchError { reason: format!("the file has no level {}", self.number) };
        let reading = levels.reading(self.number.wrapping_sub(1)).ok_or(missing)??;
        Ok((levels, reading))
    }

    /// The changed file and its level, provided that the other levels are as they were.
    fn apply(
        self,
        before: &Levels,
        reading: &Reading,
        mut edits: Vec<Edit>,
    ) -> Result<(Vec<u8>, Reading), PatchError> {
        let text = &reading.level.source.0.text;
        edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let (mut patched, mut copied) = (String::with_capacity(text.len()), 0);
        for (bytes, new) in edits {
            patched.extend([text.get(copied..bytes.start).unwrap_or_default(), &new]);
            copied = bytes.end;
        }
        let reason = "the file's encoding has no way to write it".to_owned();
        let bytes =
            before.encoding.encode(&(patched + &text[copied..])).ok_or(PatchError { reason })?;
        let (after, again) = self.open(&bytes)?;
        let level = |levels: &Levels, index| levels.get(index).map(Result::ok);
        if (0..=before.len())
            .any(|index| index + 1 != self.number && level(before, index) != level(&after, index))
        {
            return Err(PatchError {
                reason: "the file would be cut into levels differently".to_owned(),
            });
        }
        Ok((bytes, again))
    }

    /// What is wrong with `again`, if it isn't the level that was `wanted`.
    fn fault(self, wanted: &Level, again: &Level) -> Option<String> {
        fn odd<T: PartialEq + Copy>(a: &[T], b: &[T]) -> Option<T> {
            let first = a.iter().zip(b).position(|(a, b)| a != b).unwrap_or(a.len().min(b.len()));
            a.get(first).or(b.get(first)).copied()
        }
        if (again.grid.width(), again.grid.height()) != (wanted.grid.width(), wanted.grid.height())
        {
            return Some("would be read at another size".to_owned());
        }
        // What a flag says is not the file's to keep, and a Moving AI map has nowhere to say it.
        let is_kept = |key, is_placed: bool| {
            !(self.flags.has(key) || is_placed && wanted.format == Format::MovingAi)
        };
        let figures = |level: &Level| -> Vec<(Pos, Meaning, Option<char>)> {
            let trolls = level
                .troll_starts()
                .into_iter()
                .filter(|_| is_kept(Key::From, wanted.is_troll_placed));
            let player = level.player_start().filter(|_| is_kept(Key::To, wanted.is_player_placed));
            let trolls =
                trolls.map(|at| (at, Meaning::Troll, level.start_kinds().get(&at).copied()));
            let waypoints = level.waypoints.iter().map(|it| (it.at, Meaning::Waypoint, it.letter));
            let items = level
                .items
                .iter()
                .map(|it| (it.at, Meaning::Item(it.kind), level.symbols.key_for(it.glyph)));
            waypoints
                .chain(items)
                .chain(trolls)
                .chain(player.map(|at| (at, Meaning::Player, None)))
                .collect()
        };
        let is_new = |&&(at, glyph): &&(Pos, char)| {
            again.symbols.meaning(glyph).is_none() && wanted.glyph_at(at).is_none()
        };
        let misread =
            wanted.grid.positions().find(|&at| wanted.grid.tile(at) != again.grid.tile(at));
        let tile = misread.or(again.glyphs.iter().find(is_new).map(|it| it.0));
        let tile = tile.map(|at| (at, Meaning::Tile(wanted.grid.tile(at)), None));
        let (at, meaning, _) = tile.or_else(|| odd(&figures(wanted), &figures(again)))?;
        Some(format!("has no way to show the {} at {at}", meaning.name()))
    }
}
