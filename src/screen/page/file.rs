//! A page and its file: which level of the file it is, and what happens when the file is read again,
//! saved or recovered.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Page, cast_of, is_same_drawing, new_run};
use crate::level::{Level, LevelError, Settings, When};
use crate::screen::loader::{FileId, Loaded};

impl Page {
    /// The page as level `number`, from 1, of that file.
    pub fn of_file(self, path: &Path, number: usize) -> Self {
        Self { file: Some((path.into(), number)), ..self }
    }

    /// Its name, made fit to start a new file's.
    pub(in crate::screen) fn file_stem(&self) -> String {
        let stem = Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy();
        let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let stem = words.take(8).collect::<Vec<_>>().join("-");
        if stem.is_empty() { "level".into() } else { stem }
    }

    /// Its number in that file, if it is of that file.
    pub(in crate::screen) fn number_in(&self, path: &Path) -> Option<usize> {
        self.file.as_ref().filter(|(file, _)| file == path).map(|&(_, number)| number)
    }

    /// The file or the stream that it belongs to, and its number there.
    pub(in crate::screen) fn origin(&self) -> Option<(FileId, usize)> {
        let file = self.file.clone().map(|(path, number)| (FileId::Path(path), number));
        file.or_else(|| self.text.as_ref().map(|it| (FileId::Stream(it.name.clone()), it.number)))
    }

    pub(in crate::screen) fn number_of(&self, id: &FileId) -> Option<usize> {
        self.origin().filter(|(own, _)| own == id).map(|(_, number)| number)
    }

    /// Makes it another level of the same file.
    pub(in crate::screen) fn renumber(&mut self, number: usize, name: String) {
        self.file.iter_mut().for_each(|file| file.1 = number);
        self.text.iter_mut().for_each(|text| text.number = number);
        self.name = name;
    }

    /// Says which header lines are ignored, and why.
    pub(in crate::screen) fn ignored_in_words(&self) -> Option<String> {
        let sentences = self.ignored.iter().filter_map(|error| {
            Some(format!("Line {} is ignored: {}.", error.place.as_ref()?.line, error.message))
        });
        Some(sentences.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    }

    /// Takes what reading its file again has given. After an error it keeps the last good level.
    pub(in crate::screen) fn take(
        &mut self,
        Loaded { level, ignored }: Loaded,
    ) -> Result<(), LevelError> {
        match level {
            Ok(level) => {
                self.reload(level)?;
                // Only now is it known whether the level opens inside a search.
                if self.doubt.take().is_some() && self.wanted() == When::Tick(0) {
                    self.rewind();
                }
                self.explain(self.troll);
            }
            // A page that is in doubt has no good level to fall back on.
            Err(error) if error.is_question() || self.is_in_doubt() => {
                (self.doubt, self.run) = (Some(error), new_run());
            }
            Err(error) => return Err(error),
        }
        self.ignored = ignored;
        Ok(())
    }

    /// Takes the level as its file now has it. The user's settings stay.
    pub(in crate::screen) fn reload(&mut self, level: Level) -> Result<(), LevelError> {
        self.own_cast = cast_of(&level, &self.roster)?;
        self.saved = Arc::new(level);
        (self.choice, self.saved_choice) = Default::default();
        // Undoing a stroke would bring back the old file's map, so only the other steps are kept.
        let mut later = std::mem::replace(&mut self.version.drawing, Arc::clone(&self.saved));
        self.undo.reverse();
        self.undo.retain_mut(|(version, _)| {
            let drawing = std::mem::replace(&mut version.drawing, Arc::clone(&self.saved));
            Arc::ptr_eq(&std::mem::replace(&mut later, Arc::clone(&drawing)), &drawing)
        });
        self.undo.reverse();
        self.redo.clear();
        self.gesture = None;
        self.rebuild();
        Ok(())
    }

    /// Takes the map and the markers of `kept` as one edit, under the `flags` of today.
    pub(in crate::screen) fn recover(&mut self, kept: &Level, from: PathBuf, flags: &Settings) {
        let Level { grid, trolls, kinds, player, waypoints, items, glyphs, settings, .. } =
            kept.clone();
        let (own, warnings) = (Level::clone(&self.version.drawing), Vec::new());
        let mut drawing =
            Level { grid, trolls, kinds, player, waypoints, items, glyphs, warnings, ..own };
        kept.symbols.stated().for_each(|(glyph, meaning)| drawing.symbols.define(glyph, meaning));
        drawing.is_troll_placed &= drawing.trolls == self.version.drawing.trolls;
        drawing.is_player_placed &= drawing.player == self.version.drawing.player;
        drawing.settings.trolls = settings.trolls;
        // The editor moves only those of `from` and `to` that a header gives. The starts that were
        // kept also stand in for any that can't be used on the map that was kept.
        let (starts, is_open) = (drawing.troll_starts(), |at: &_| kept.grid.is_open(*at));
        let is_in_header = flags.from.is_empty() && !drawing.settings.from.is_empty();
        if is_in_header || starts.is_empty() || !starts.iter().all(is_open) {
            (drawing.settings.from, drawing.settings.from_kinds) =
                (settings.from, settings.from_kinds);
        }
        let is_in_header = flags.to.is_none() && drawing.settings.to.is_some();
        if is_in_header || !drawing.player_start().as_ref().is_some_and(is_open) {
            drawing.settings.to = settings.to;
        }
        self.change(None, |version| version.drawing = drawing.into());
        self.recovered_from = Some(from);
    }

    pub(in crate::screen) fn mark_saved(&mut self, drawing: Arc<Level>) {
        (self.saved, self.recovered_from) = (drawing, None);
        self.saved_choice.clone_from(&self.choice);
        self.is_edited = !is_same_drawing(&self.saved, &self.version.drawing);
        // The map is the level's own again.
        if self.level.script.is_muted {
            self.rebuild();
        }
    }
}
