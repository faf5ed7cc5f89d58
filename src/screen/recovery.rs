//! Keeping unsaved edits when the program is made to end, and finding them again.

use std::hash::BuildHasher;
use std::io;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::page::is_same_drawing;
use super::{Files, Page};
use crate::formats::Levels;
use crate::level::{self, Level, Settings};

/// A level's drawing, and where its recovery file belongs.
#[derive(Clone, Debug)]
pub struct Unsaved {
    pub name: String,
    drawing: Arc<Level>,
    /// The level before the edits.
    saved: Arc<Level>,
    path: PathBuf,
    /// The recovery file that these edits went on from.
    source: Option<PathBuf>,
}

/// What a recovery file holds.
pub struct Recovered {
    pub path: PathBuf,
    pub level: Level,
    /// Whether the edits were made to a map other than the one that the level has now.
    pub is_of_another_map: bool,
}

impl Unsaved {
    /// The file goes beside the level's own, or into `folder` if the level has none.
    pub(super) fn of(page: &Page, folder: &Path) -> Self {
        let (file, number) =
            page.file.clone().unwrap_or_else(|| (folder.join(page.file_stem() + ".txt"), 1));
        let ending = if number == 1 { "recovered".into() } else { format!("{number}.recovered") };
        let (name, drawing) = (page.name.clone(), Arc::clone(&page.version().drawing));
        Self {
            name,
            drawing,
            saved: Arc::clone(&page.saved),
            path: file.with_added_extension(ending),
            source: page.recovered_from.clone(),
        }
    }

    /// Writes the recovery file, and gives its path.
    pub fn keep(&self, files: &dyn Files) -> io::Result<PathBuf> {
        let text = self.first_line() + &level::write(&self.drawing);
        let write = |path: PathBuf| {
            if self.source.as_ref() != Some(&path) {
                set_aside(&path, text.as_bytes(), files)?;
            }
            files.save(&path, text.as_bytes()).map(|()| path)
        };
        write(self.path.clone()).or_else(|error| write(files.fallback(&self.path).ok_or(error)?))
    }

    /// The newest recovery file for this level that has something different to offer.
    pub(super) fn find(&self, files: &dyn Files) -> Option<Recovered> {
        let places = iter::once(self.path.clone()).chain(files.fallback(&self.path));
        let path = places.filter_map(|path| Some((files.stamp(&path)?.1, path))).max()?.1;
        let bytes = files.read(&path).ok()?;
        let level = Levels::new(&bytes, &Settings::default()).ok()?.next()?.ok()?;
        let is_of_another_map = !bytes.starts_with(self.first_line().as_bytes());
        (!is_same_drawing(&level, &self.drawing)).then_some(Recovered {
            path,
            level,
            is_of_another_map,
        })
    }

    /// A comment by which the map that was edited can be known again.
    fn first_line(&self) -> String {
        let digest = FxBuildHasher.hash_one((self.saved.grid.width(), self.saved.grid.tiles()));
        format!("; unsaved edits to the map {:08x}\n", digest as u32)
    }
}

/// Copies a recovery file to a name of its own, if it has edits that `new` would put an end to.
fn set_aside(path: &Path, new: &[u8], files: &dyn Files) -> io::Result<()> {
    let Some(old) = files.read(path).ok().filter(|old| old != new) else { return Ok(()) };
    let mut names = (1..=u32::MAX).map(|nth| path.with_extension(format!("old-{nth}.recovered")));
    let free = names.find(|name| files.stamp(name).is_none());
    files.save_new(&free.ok_or(io::ErrorKind::AlreadyExists)?, &old)
}
