//! The levels that are open, each read when it is first needed. What another program saves is shown,
//! without ever losing an edit or the last good level.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap as HashMap;

use super::Page;
use super::action::Way;
use super::document::{Document, READ_AHEAD, Source};
use crate::formats::Levels;
use crate::level::{Lesson, Level, LevelError, Settings};
use crate::movers::Roster;

/// A list of levels: a lesson, or with none the user's own.
pub type Shelf = Option<&'static Lesson>;

/// A place in the list of levels.
enum Slot {
    /// The page of this index.
    Read(usize),
    /// The level of this number, from 1.
    Unread(Arc<Source>, usize),
}

/// It must have a level, and have [opened](Self::open) one, before it is shown.
#[derive(Default)]
pub struct Library {
    /// Laid over each level's header.
    pub flags: Settings,
    pub roster: Roster,
    /// The levels that were left out, each with the name of its file.
    pub errors: Vec<(String, LevelError)>,
    /// If these are the levels of a lesson, which ends with a recap and leads to the next.
    pub lesson: Shelf,
    /// What `--inside` says.
    inside_flag: Option<bool>,
    slots: Vec<Slot>,
    /// Each list that has been left, and the place that it was left at.
    shelved: HashMap<Shelf, (Vec<Slot>, usize)>,
    /// The levels that have been read. They only ever grow, so an index names one for good.
    pub(super) pages: Vec<Page>,
    /// The slot on screen, and its page.
    pub(super) current: usize,
    pub(super) shown: usize,
    pub(super) documents: HashMap<PathBuf, Document>,
}

impl Library {
    pub fn new(flags: Settings, roster: Roster) -> Self {
        Self { flags, roster, ..Self::default() }
    }

    /// Adds those of a file's levels, counted from 0.
    pub fn add(&mut self, source: Source, levels: Range<usize>) {
        if let Some(path) = source.path.clone() {
            let document = self.documents.entry(path).or_default();
            document.set_saved(Arc::clone(&source.bytes), source.levels.project().clone());
            document.is_open_whole = levels.len() == source.levels.len();
        }
        let source = Arc::new(source);
        for (nth, index) in levels.enumerate() {
            self.slots.push(Slot::Unread(Arc::clone(&source), index + 1));
            if nth < READ_AHEAD {
                self.read(self.slots.len() - 1);
            }
        }
    }

    /// Adds the first level of a text, unless it can't be used.
    pub fn add_checked(&mut self, source: &Source) -> Result<(), LevelError> {
        let slot = self.new_page(source, 1, source.level(1))?;
        self.slots.push(slot);
        Ok(())
    }

    /// Adds a level that has no file, or whose file is yet to be made.
    pub fn add_page(&mut self, page: Page) {
        let document = || Document { is_open_whole: true, ..Document::default() };
        self.documents.extend(page.file.clone().map(|(path, _)| (path, document())));
        self.slots.push(Slot::Read(self.pages.len()));
        self.pages.push(page);
    }

    /// Overrules every level's `inside` line, if `flag` is given.
    pub fn open_inside(&mut self, flag: Option<bool>) {
        self.inside_flag = flag;
        self.pages.iter_mut().for_each(|page| page.open_inside(flag));
    }

    /// The lesson that comes after this one, or before it.
    pub(super) fn lesson_beyond(&self, way: Way) -> Option<&'static Lesson> {
        self.lesson?.offset(way.sign())
    }

    /// Goes to the near end of that lesson, and says whether it could.
    pub(super) fn turn_lesson(&mut self, way: Way) -> bool {
        let near_end =
            |it: &mut Self| Ok(if way == Way::On { 0 } else { it.count().saturating_sub(1) });
        // Flags that suit one lesson may suit no level of another.
        self.lesson_beyond(way).is_some_and(|lesson| self.visit(Some(lesson), near_end).is_ok())
    }

    /// Goes to that list, at the place that `pick` gives. After a failure the old level is still shown.
    pub fn visit(
        &mut self,
        lesson: Shelf,
        pick: impl FnOnce(&mut Self) -> Result<usize, LevelError>,
    ) -> Result<(), LevelError> {
        let old = self.lesson;
        self.take_down(lesson);
        let missing = || LevelError::new("there is no such level");
        let opened = pick(self).and_then(|place| self.open(place).map(drop).ok_or_else(missing));
        opened.inspect_err(|_| self.take_down(old))
    }

    /// Puts the list away, and takes that one.
    fn take_down(&mut self, lesson: Shelf) {
        self.shelved.insert(self.lesson, (std::mem::take(&mut self.slots), self.current));
        let known = self.shelved.remove(&lesson);
        let unread = lesson.filter(|_| known.is_none());
        (self.lesson, (self.slots, self.current)) = (lesson, known.unwrap_or_default());
        for level in unread.into_iter().flat_map(Lesson::levels) {
            let (name, bytes) = (level.name.to_owned(), Arc::from(level.text.as_bytes()));
            match Levels::new(&bytes, &self.flags) {
                Ok(levels) => self.add(Source { name, path: None, bytes, levels }, 0..1),
                Err(error) => self.errors.push((name, error)),
            }
        }
    }

    /// Whether the user has any levels apart from the lessons.
    pub fn has_own_levels(&self) -> bool {
        self.lesson.is_none() || self.shelved.get(&None).is_some_and(|(own, _)| !own.is_empty())
    }

    /// The place of the first level that has been read and is `wanted`.
    pub(super) fn find(&self, wanted: impl Fn(&Page) -> bool) -> Option<usize> {
        (self.slots.iter())
            .position(|it| matches!(it, Slot::Read(index) if wanted(&self.pages[*index])))
    }

    pub(super) fn read_all(&mut self) {
        // From the end, since one that can't be used leaves the list.
        (0..self.count()).rev().for_each(|place| _ = self.read(place));
    }

    /// The levels in the list that have been read.
    pub(super) fn listed_pages(&self) -> impl Iterator<Item = &Page> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Read(index) => Some(&self.pages[*index]),
            Slot::Unread(..) => None,
        })
    }

    /// Goes to the level in that place. One that can't be used is left out from then on.
    pub fn open(&mut self, place: usize) -> Option<&mut Page> {
        (self.shown, self.current) = (self.read(place)?, place);
        self.pages.get_mut(self.shown)
    }

    fn read(&mut self, place: usize) -> Option<usize> {
        let (source, number) = match self.slots.get(place)? {
            Slot::Read(index) => return Some(*index),
            Slot::Unread(source, number) => (Arc::clone(source), *number),
        };
        match self.new_page(&source, number, source.level(number)) {
            Ok(slot) => self.slots[place] = slot,
            Err(error) => {
                self.errors.push((source.name.clone(), error));
                self.slots.remove(place);
                self.current -= usize::from(place < self.current);
                return None;
            }
        }
        Some(self.pages.len() - 1)
    }

    fn new_page(
        &mut self,
        source: &Source,
        number: usize,
        level: Result<Level, LevelError>,
    ) -> Result<Slot, LevelError> {
        let mut page = Page::new(source.name_of(number), level?, &self.roster)?;
        page.open_inside(self.inside_flag);
        page.text = Some((Arc::clone(&source.bytes), number));
        page.file = source.path.clone().map(|path| (path, number));
        self.pages.push(page);
        Ok(Slot::Read(self.pages.len() - 1))
    }

    /// How many levels there are, read or not.
    pub const fn count(&self) -> usize {
        self.slots.len()
    }

    /// The levels that have been read so far.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The index of the page in that place, or its name if it has yet to be read.
    pub(super) fn peek(&self, place: usize) -> Result<usize, String> {
        match &self.slots[place] {
            Slot::Read(index) => Ok(*index),
            Slot::Unread(source, number) => Err(source.name_of(*number)),
        }
    }

    /// The file of the level on screen.
    pub(super) fn document(&self) -> Option<&Document> {
        self.documents.get(&self.pages[self.shown].file.as_ref()?.0)
    }

    /// Why the level on screen isn't what is on disk.
    pub(super) fn banner(&self) -> Option<&str> {
        let number = self.pages[self.shown].file.as_ref()?.1;
        let mut banners = self.document()?.banners.iter();
        Some(&banners.find(|(level, _)| level.is_none_or(|level| level == number))?.1)
    }

    /// Shows what is on disk, if that is new and no edits would be lost. Says whether it did.
    pub(super) fn reload(&mut self, path: &Path) -> bool {
        let Some(document) = self.documents.get_mut(path).filter(|it| it.waiting.is_some()) else {
            return false;
        };
        let is_edited =
            self.pages.iter().any(|page| page.number_in(path).is_some() && page.is_edited());
        let on_disk = document.on_disk.as_ref().and_then(|seen| seen.bytes.clone().ok());
        if is_edited && on_disk != document.bytes {
            let text = "This file has changed on disk, and you have unsaved edits. Saving will ask before it \
                        overwrites; undoing your edits with u shows the new file.";
            document.banners = vec![(None, text.into())];
            return false;
        }
        let banners = match document.waiting.take().filter(|_| !is_edited) {
            None => Vec::new(),
            Some(Err(error)) => vec![(None, broken(error))],
            Some(Ok((source, first))) => {
                (document.bytes, document.is_reloaded) = (on_disk, true);
                let is_open_whole = document.is_open_whole;
                self.replace_levels(path, &source, &first, is_open_whole)
            }
        };
        self.documents.entry(path.into()).or_default().banners = banners;
        true
    }

    /// Gives a banner for each level that stays as it was.
    fn replace_levels(
        &mut self,
        path: &Path,
        source: &Arc<Source>,
        first: &[Result<Level, LevelError>],
        takes_new_levels: bool,
    ) -> Vec<(Option<usize>, String)> {
        let level =
            |number: usize| first.get(number - 1).cloned().unwrap_or_else(|| source.level(number));
        let mut is_missing = vec![takes_new_levels; source.levels.len()];
        let (mut banners, mut end) = (Vec::new(), self.slots.len());
        for (place, slot) in self.slots.iter_mut().enumerate() {
            let number = match slot {
                Slot::Unread(old, number) if old.path == source.path => {
                    *old = Arc::clone(source);
                    *number
                }
                Slot::Read(index) if let Some(number) = self.pages[*index].number_in(path) => {
                    let done =
                        level(number).and_then(|it| self.pages[*index].reload(it, &self.roster));
                    banners.extend(done.err().map(|error| (Some(number), broken(error))));
                    number
                }
                _ => continue,
            };
            is_missing.get_mut(number - 1).map(std::mem::take);
            end = place + 1;
        }
        let missing = (1..).zip(is_missing).filter(|&(_, is_missing)| is_missing);
        let slot = |(number, _)| match number {
            ..=READ_AHEAD => self.new_page(source, number, level(number)).ok(),
            _ => Some(Slot::Unread(Arc::clone(source), number)),
        };
        let added: Vec<Slot> = missing.filter_map(slot).collect();
        self.current += if self.current >= end { added.len() } else { 0 };
        self.slots.splice(end..end, added);
        banners
    }
}

fn broken(error: impl Display) -> String {
    format!("The file is broken, so this is the last good level: {error}")
}
