//! Showing what another program has saved, without ever losing an edit or the last good level.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use crate::level::{Level, LevelError};
use crate::tui::{App, Page};

impl App {
    /// Shows what is on disk, if that is new and no edits would be lost. Says whether it did.
    pub(super) fn reload(&mut self, path: &Path) -> bool {
        if !self.files.waiting.contains_key(path) {
            return false;
        }
        let is_of_file = |page: &Page| page.file.as_ref().is_some_and(|(file, _)| file == path);
        let is_edited = self.pages.iter().any(|page| is_of_file(page) && page.is_edited());
        let document = self.files.documents.entry(path.into()).or_default();
        let on_disk = document.seen.as_ref().and_then(|seen| seen.bytes.clone().ok());
        if is_edited && on_disk != document.bytes {
            let text = "This file has changed on disk, and you have unsaved edits. Saving will ask before it \
                        overwrites; undoing your edits with u shows the new file.";
            document.banners = vec![(None, text.into())];
            return false;
        }
        document.banners.clear();
        let broken = |error: &dyn Display| {
            format!("The file is broken, so this is the last good level: {error}")
        };
        match self.files.waiting.remove(path).filter(|_| !is_edited) {
            Some(Err(error)) => document.banners.push((None, broken(&error))),
            Some(Ok(levels)) => {
                let errors = self.replace_levels(path, levels);
                let document = self.files.documents.entry(path.into()).or_default();
                document
                    .banners
                    .extend(errors.iter().map(|(number, error)| (Some(*number), broken(error))));
                document.bytes = on_disk;
                self.files.reloaded.insert(path.into());
                self.notice = None;
            }
            None => {}
        }
        true
    }

    /// Gives the numbers of the levels that stay as they were, and why.
    fn replace_levels(
        &mut self,
        path: &Path,
        levels: Vec<Result<Level, LevelError>>,
    ) -> Vec<(usize, String)> {
        self.hold_outcome();
        let number_of = |page: &Page| {
            page.file.as_ref().filter(|(file, _)| file == path).map(|&(_, number)| number)
        };
        let open: HashMap<usize, usize> = self
            .pages
            .iter()
            .enumerate()
            .filter_map(|(index, page)| Some((number_of(page)?, index)))
            .collect();
        let (count, last_open) =
            (levels.len(), open.iter().max().map(|(&number, &index)| (number, index)));
        let is_whole_file =
            self.files.documents.get(path).is_some_and(|document| document.is_open_whole);

        let gone = open.keys().filter(|&&number| number > count);
        let mut errors: Vec<_> =
            gone.map(|&number| (number, format!("it has no level {number} any more"))).collect();
        let mut added = Vec::new();
        for (level, number) in levels.into_iter().zip(1..) {
            match (open.get(&number), level) {
                (Some(&index), level) => {
                    let reloaded =
                        level.and_then(|level| self.pages[index].reload(level, &self.roster));
                    errors.extend(reloaded.err().map(|error| (number, error.to_string())));
                }
                (None, Ok(level)) if is_whole_file => {
                    let page =
                        Page::new(format!("{} {number}", path.display()), level, &self.roster);
                    added.extend(page.map(|page| page.of_file(path, number)));
                }
                (None, _) => {}
            }
        }
        let end = last_open.map_or(self.pages.len(), |(_, index)| index + 1);
        self.current += if self.current >= end { added.len() } else { 0 };
        self.pages.splice(end..end, added);
        self.keep_cursor_on_map();
        errors
    }
}
