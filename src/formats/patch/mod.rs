//! Saving edits into the file that a level came from, changing as little of it as possible.
//!
//! A painted character can change how the rest is read: one waypoint more, and `S` and `E` are no
//! longer a pair. So no rule is foreseen here. Each draft is read back, and the first that gives
//! the edited level is the answer.

mod draft;
mod header;
mod ink;
mod rows;

use std::collections::BTreeSet;

use super::{Levels, Reading};
use crate::grid::Pos;
use crate::level::{Format, Key, Legend, Level, LevelError, Project, Role, Settings};
use draft::{Draft, Way};
use ink::Inks;
use rows::Edit;

/// Why edits can't be saved into their file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; save it as a new level instead")]
pub struct PatchError {
    pub reason: String,
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, PatchError> {
    Err(PatchError { reason: reason.into() })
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
            return refuse(format!("a {format} file is only read"));
        }
        if let Some(edit) = rows::expanded(&reading).filter(|_| *edited != reading.level) {
            return Original { bytes: &self.apply(&levels, vec![edit])?.0, ..self }.patch(edited);
        }
        let headers = HEADERS.into_iter().filter(|keys| format.takes_header() || keys.is_empty());
        let ways = [Way::Usual, Way::Pinned]
            .into_iter()
            .take(1 + usize::from(edited.is_troll_placed || edited.is_player_placed));
        let mut faults = Vec::new();
        for (keys, way) in headers.flat_map(|keys| ways.clone().map(move |way| (keys, way))) {
            for avoids_spaces in [false, true] {
                let inks = Inks::new(&reading, avoids_spaces);
                match self.attempt(&levels, self.draft(&reading, edited, keys, way), keys, inks) {
                    Ok(bytes) => return Ok(bytes),
                    Err(fault) => faults.push(fault.reason),
                }
            }
        }
        let flag = self.flags.has(Key::Legend).then_some(", while --legend overrules its own");
        refuse(faults.swap_remove(0) + flag.unwrap_or_default())
    }

    /// The file, with these entries added to the level's legend.
    pub fn with_legend(self, legend: &Legend) -> Result<Vec<u8>, PatchError> {
        if legend.is_empty() {
            return Ok(self.bytes.to_vec());
        }
        let (levels, reading) = self.open(self.bytes)?;
        let (mut draft, format) = (Draft::new(&reading, &reading.level), reading.level.format);
        if !format.takes_header() {
            return refuse(format!("a {format} file has no header for the legend"));
        }
        draft.legend.merge(legend);
        Ok(self.apply(&levels, header::edits(&draft, &[]))?.0)
    }

    fn draft<'a>(
        self,
        reading: &'a Reading,
        edited: &'a Level,
        keys: &[Key],
        way: Way,
    ) -> Draft<'a> {
        let mut draft = Draft::new(reading, edited);
        let way = if keys.contains(&Key::From) { Way::Setting } else { way };
        // A stated format is not weighed, and a start on what it took for wall couldn't be mended.
        reading
            .level
            .assumed_legend
            .iter()
            .filter(|_| way == Way::Setting)
            .for_each(|it| draft.legend.merge(it));
        for role in Role::BOTH {
            draft.place(role, if self.flags.has(role.setting()) { Way::Overruled } else { way });
        }
        draft.uncover();
        draft
    }

    /// Naming one character can change the guess about another, so a draft gets a few rounds.
    fn attempt(
        self,
        levels: &Levels,
        mut draft: Draft,
        keys: &[Key],
        mut inks: Inks,
    ) -> Result<Vec<u8>, PatchError> {
        let (format, mut rounds) = (draft.reading.level.format, 0..3);
        loop {
            let edits = [header::edits(&draft, keys), rows::edits(&draft, &mut inks)].concat();
            let (bytes, again) = self.apply(levels, edits)?;
            let Some(fault) = self.fault(draft.edited, &again.level) else { return Ok(bytes) };
            if rounds.next().is_none() || !draft.mend(&again, keys.contains(&Key::Legend)) {
                return refuse(format!("this {format} file {fault}"));
            }
        }
    }

    fn open(self, bytes: &[u8]) -> Result<(Levels, Reading), PatchError> {
        let broken =
            |error: LevelError| refuse(format!("the file would not open: {}", error.message));
        let levels = Levels::in_project(bytes, self.flags, self.project);
        match levels.map(|it| (it.reading(self.number.wrapping_sub(1)), it)) {
            Ok((Some(Ok(reading)), levels)) => Ok((levels, reading)),
            Ok((None, _)) => refuse(format!("the file has no level {}", self.number)),
            Ok((Some(Err(error)), _)) | Err(error) => broken(error),
        }
    }

    /// The changed file and its level, provided that the other levels are as they were.
    fn apply(self, old: &Levels, edits: Vec<Edit>) -> Result<(Vec<u8>, Reading), PatchError> {
        let bytes = crate::level::encoding::splice(self.bytes, edits);
        let (new, again) = self.open(&bytes)?;
        let is_same = |it| old.get(it).map(Result::ok) == new.get(it).map(Result::ok);
        if !(0..=old.len()).all(|index| index + 1 == self.number || is_same(index)) {
            return refuse("the file would be cut into levels differently");
        }
        Ok((bytes, again))
    }

    /// What is wrong with `again`, if it isn't the level that was `wanted`.
    fn fault(self, wanted: &Level, again: &Level) -> Option<String> {
        let (grid, found) = (&wanted.grid, &again.grid);
        if (grid.width(), grid.height()) != (found.width(), found.height()) {
            return Some("would be read at another size".to_owned());
        }
        // What a flag says is not the file's to keep, and a Moving AI map has nowhere to say it.
        let is_free = |role| wanted.is_placed(role) && wanted.format == Format::MovingAi;
        let roles =
            Role::BOTH.into_iter().filter(|&it| !self.flags.has(it.setting()) && !is_free(it));
        let [mine, theirs] = [wanted, again].map(|level| {
            let mut all = BTreeSet::new();
            all.extend(level.waypoints.iter().map(|it| (it.at, "waypoint", it.letter)));
            all.extend(
                level
                    .items
                    .iter()
                    .map(|it| (it.at, it.kind.name(), level.symbols.key_for(it.glyph))),
            );
            for (role, starts) in
                roles.clone().map(|role| (role.meaning().name(), level.starts(role)))
            {
                all.extend(
                    starts.into_iter().map(|at| (at, role, level.start_kinds().get(&at).copied())),
                );
            }
            all
        });
        let is_unknown =
            |at| again.glyph_at(at).is_some_and(|it| again.symbols.meaning(it).is_none());
        let is_misread = |&at: &Pos| {
            grid.tile(at) != found.tile(at) || is_unknown(at) && wanted.glyph_at(at).is_none()
        };
        let tile = grid.positions().find(is_misread).map(|at| (at, grid.tile(at).name(), None));
        let (at, name, _) = tile.or(mine.symmetric_difference(&theirs).next().copied())?;
        Some(format!("has no way to show the {name} at {at}"))
    }
}
