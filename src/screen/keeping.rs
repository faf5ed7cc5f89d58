//! Writing settings into the `.trollpath` file of a level's folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Files;
use super::loader::{FileId, Loaded, Loader};
use super::page::is_same_drawing;
use crate::level::{Choice, Key, Project};
use crate::text::printable;

/// The levels that a setting in a `.trollpath` file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    File,
    Folder,
}

impl Scope {
    /// Lines and tiles that are right for one file would be wrong for the next.
    pub fn suits(self, choice: &Choice) -> bool {
        let is_about_one_file = |key: Key| matches!(key, Key::Lines | Key::From | Key::To);
        self == Self::File || !choice.settings.iter().any(|&(key, _)| is_about_one_file(key))
    }
}

/// Adds `choice` to the `.trollpath` file beside `level`, which is made if there is none, and gives
/// that file's path.
pub fn add_to_project(
    files: &dyn Files,
    level: &Path,
    scope: Scope,
    choice: &Choice,
) -> Result<PathBuf, String> {
    // A line end in a name would start a setting of its own.
    let is_one_line = |text: &str| printable(text) == text;
    let name = level.file_name().and_then(|name| name.to_str()).filter(|name| is_one_line(name));
    if scope == Scope::File && name.is_none()
        || !choice.settings.iter().all(|(_, value)| is_one_line(value))
    {
        return Err("a name has a character that can't be written there".into());
    }
    let path = level.with_file_name(Project::FILE_NAME);
    let old = files.stamp(&path).map_or(Ok(Vec::new()), |_| files.read(&path));
    let only = name.filter(|_| scope == Scope::File);
    let new = old.and_then(|old| Project::keep(&old, only, choice)).map_err(|it| it.message)?;
    files.save(&path, &new).map_err(|error| error.to_string())?;
    Ok(path)
}

/// Whether the project alone gives the levels that the answer gave. It may not, since an answer
/// overrules a header as a flag does, and a project doesn't.
pub fn stands_for_answer(
    project: &Project,
    (path, bytes): (&Path, &Arc<[u8]>),
    loaders: [&Loader; 2],
) -> bool {
    let id = FileId::Path(path.into());
    let [with, without] = loaders.map(|it| it.file(&id, Arc::clone(bytes), project).first);
    let is_same = |(a, b): (&Loaded, &Loaded)| match (&a.level, &b.level) {
        (Ok(a), Ok(b)) => is_same_drawing(a, b),
        (a, b) => a.is_err() && b.is_err(),
    };
    with.len() == without.len() && with.iter().zip(without.iter()).all(is_same)
}
