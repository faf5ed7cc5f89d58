//! The screen's files, on the local disk.

use std::hash::Hasher;
use std::path::{self, Path, PathBuf};
use std::{env, fs, io};

use rustc_hash::FxHasher;

use crate::level::{self, LevelError};
use crate::screen::{Files, Stamp};

#[derive(Clone, Copy, Debug)]
pub struct LocalFiles;

impl Files for LocalFiles {
    fn read(&self, path: &Path) -> Result<Vec<u8>, LevelError> {
        level::read_file(path)
    }

    fn project(&self, path: &Path) -> Result<level::Project, LevelError> {
        level::Project::find(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        fs::metadata(path).and_then(|data| Ok((data.len(), data.modified()?))).ok()
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // The folder for recovery files is made only when one is needed.
        if let Some(folder) = state_folder().filter(|folder| path.parent() == Some(folder)) {
            fs::create_dir_all(folder)?;
        }
        level::save(path, bytes)
    }

    fn save_new(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        level::save_new(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn resolve(&self, folder: &Path, typed: &Path) -> (PathBuf, bool) {
        let in_home = typed.strip_prefix("~").ok().zip(env::home_dir());
        let path = in_home.map_or_else(|| folder.join(typed), |(rest, home)| home.join(rest));
        let is_folder = typed.as_os_str().is_empty() || path.is_dir();
        (path, is_folder)
    }

    /// Levels of one name may lie in different folders, so each folder gets a number of its own.
    fn fallback(&self, path: &Path) -> Option<PathBuf> {
        let mut folder = FxHasher::default();
        folder.write(path::absolute(path).ok()?.as_os_str().as_encoded_bytes());
        let name = format!("{:08x}-{}", folder.finish() as u32, path.file_name()?.display());
        Some(state_folder()?.join(name))
    }
}

fn state_folder() -> Option<PathBuf> {
    let given = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    Some(given.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("trollpath"))
}
