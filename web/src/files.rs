//! The screen's files: one folder in memory. What is saved there is downloaded too.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use rustc_hash::FxHashMap as HashMap;
use trollpath::internals::level::{self, LevelError, Neighbours, Project};
use trollpath::internals::screen::{Files, Stamp};

use crate::messages::Reply;

/// Each file, with the number of times that it has been written, which stands in for a time.
#[derive(Default)]
struct Store(Mutex<HashMap<PathBuf, (Vec<u8>, u64)>>);

impl Neighbours for Store {
    /// The browser tells no folders, so only the name counts.
    fn read(&self, path: &Path) -> Result<Vec<u8>, LevelError> {
        let files = self.0.lock();
        let file = files.get(path).or_else(|| files.get(Path::new(path.file_name()?)));
        let (bytes, _) = file.ok_or_else(|| LevelError::new("there is no such file"))?;
        level::read_stream(bytes.as_slice())
    }
}

#[derive(Default)]
pub struct Folder {
    files: Arc<Store>,
    downloads: Mutex<Vec<Reply>>,
}

impl Folder {
    /// Keeps a file that the user has given.
    pub fn put(&self, path: &Path, bytes: Vec<u8>) {
        let mut files = self.files.0.lock();
        let file = files.entry(path.into()).or_default();
        *file = (bytes, file.1 + 1);
    }

    pub fn take_downloads(&self) -> Vec<Reply> {
        std::mem::take(&mut self.downloads.lock())
    }
}

impl Files for Folder {
    fn read(&self, path: &Path) -> Result<Vec<u8>, LevelError> {
        self.files.read(path)
    }

    fn project(&self, path: &Path) -> Result<Project, LevelError> {
        let project = Project::among(self.files.clone());
        match self.files.0.lock().get(Path::new(Project::FILE_NAME)) {
            Some((bytes, _)) => project.with(Project::FILE_NAME, bytes, path),
            None => Ok(project),
        }
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let time = |writes| SystemTime::UNIX_EPOCH + Duration::from_secs(writes);
        self.files.0.lock().get(path).map(|(bytes, writes)| (bytes.len() as u64, time(*writes)))
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.put(path, bytes.to_vec());
        let name = path.display().to_string();
        self.downloads.lock().push(Reply::Download { name, bytes: bytes.to_vec() });
        Ok(())
    }

    fn save_new(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match self.stamp(path) {
            Some(_) => Err(io::ErrorKind::AlreadyExists.into()),
            None => self.save(path, bytes),
        }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files.0.lock().remove(path).map(drop).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    /// The browser picks the folder, so only the name counts.
    fn resolve(&self, _: &Path, typed: &Path) -> (PathBuf, bool) {
        (typed.file_name().unwrap_or_default().into(), typed.file_name().is_none())
    }

    fn fallback(&self, _: &Path) -> Option<PathBuf> {
        None
    }
}
