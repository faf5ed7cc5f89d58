//! Keeping unsaved edits when the program is made to end, and finding them again.

use std::io;
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::page::is_same_drawing;
use super::{Files, Page};
use crate::level::{self, Level, Levels, Settings};

/// A level's drawing, and where its recovery file belongs.
#[derive(Clone, Debug)]
pub struct Unsaved {
    pub name: String,
    drawing: Arc<Level>,
    path: PathBuf,
}

impl Unsaved {
    /// The file goes beside the level's own, or into `folder` if the level has none.
    pub(super) fn of(page: &Page, folder: &Path) -> Self {
        let (file, number) =
            page.file.clone().unwrap_or_else(|| (folder.join(page.file_stem() + ".txt"), 1));
        let ending = if number == 1 { "recovered".into() } else { format!("{number}.recovered") };
        let (name, drawing) = (page.name.clone(), Arc::clone(&page.version().drawing));
        Self { name, drawing, path: file.with_added_extension(ending) }
    }

    /// Writes the recovery file, and gives its path.
    pub fn keep(&self, files: &dyn Files) -> io::Result<PathBuf> {
        let text = level::write(&self.drawing);
        let write = |path: PathBuf| files.save(&path, text.as_bytes()).map(|()| path);
        write(self.path.clone()).or_else(|error| write(files.fallback(&self.path).ok_or(error)?))
    }

    /// The newest recovery file for this level that has something different to offer.
    pub(super) fn find(&self, files: &dyn Files) -> Option<(PathBuf, Level)> {
        let places = iter::once(self.path.clone()).chain(files.fallback(&self.path));
        let kept = places.filter_map(|path| Some((files.stamp(&path)?.1, path))).max()?.1;
        let level =
            Levels::new(&files.read(&kept).ok()?, &Settings::default()).ok()?.next()?.ok()?;
        (!is_same_drawing(&level, &self.drawing)).then_some((kept, level))
    }
}
