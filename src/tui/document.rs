//! An open file: noticing that another program has saved it, and saving it.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::level::{self, Level, LevelError, Settings};

/// Some file systems keep time only to the second, so a file this small is simply read again.
const ALWAYS_READ_UP_TO: u64 = 256 << 10;

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// What the levels on screen were read from; none for a file that is yet to be made.
    pub(super) bytes: Option<Arc<[u8]>>,
    /// What was on disk at the last look.
    pub(super) seen: Option<Sighting>,
    /// Why the screen doesn't show what is on disk, and for which level if only for one.
    pub(super) banners: Vec<(Option<usize>, String)>,
    /// Whether levels that are added to the file should join the screen.
    pub(super) is_open_whole: bool,
}

#[derive(Clone, Debug)]
pub struct Sighting {
    stamp: Option<(u64, SystemTime)>,
    pub bytes: Result<Arc<[u8]>, String>,
}

pub type Levels = Result<Vec<Result<Level, LevelError>>, String>;

#[derive(Debug)]
pub enum SaveError {
    ChangedOnDisk,
    Failed(String),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl Document {
    /// `bytes` is none for a file that is yet to be made.
    pub fn new(bytes: Option<Arc<[u8]>>, is_open_whole: bool) -> Self {
        let seen = bytes.clone().map(|bytes| Sighting { stamp: None, bytes: Ok(bytes) });
        Self { bytes, seen, banners: Vec::new(), is_open_whole }
    }

    pub(super) fn set_saved(&mut self, bytes: Arc<[u8]>) {
        *self = Self::new(Some(bytes), self.is_open_whole);
    }

    /// The file, if it may have changed since the last look, with its levels if it has.
    /// It polls, since editors save by rename and some file systems send no events.
    pub(super) fn look(&self, path: &Path, flags: &Settings) -> Option<(Sighting, Option<Levels>)> {
        let stamp = fs::metadata(path).and_then(|data| Ok((data.len(), data.modified()?))).ok();
        let is_large = stamp.is_some_and(|(size, _)| size > ALWAYS_READ_UP_TO);
        let is_still_to_make = stamp.is_none_or(|(size, _)| size == 0) && self.bytes.is_none();
        if is_still_to_make
            || (is_large && self.seen.as_ref().is_some_and(|seen| seen.stamp == stamp))
        {
            return None;
        }
        let bytes = level::read_file(path).map(Arc::from).map_err(|error| error.to_string());
        let is_new = self.seen.as_ref().is_none_or(|seen| seen.bytes != bytes);
        let read = |bytes: Arc<[u8]>| level::read(&bytes, flags).map_err(|error| error.to_string());
        let levels = is_new.then(|| bytes.clone().and_then(read));
        (is_new || is_large).then_some((Sighting { stamp, bytes }, levels))
    }

    /// Writes `drawing` as level `number`, and gives the file's new bytes.
    pub(super) fn save(
        &self,
        (path, number): &(PathBuf, usize),
        drawing: &Level,
        flags: &Settings,
        may_overwrite: bool,
    ) -> Result<Arc<[u8]>, SaveError> {
        let bytes = match &self.bytes {
            Some(old) => level::patch(old, *number, flags, drawing)
                .map_err(|error| SaveError::Failed(error.to_string()))?,
            None => level::write(drawing).into_bytes(),
        };
        let is_as_read = |now: Vec<u8>| now == self.bytes.as_deref().unwrap_or_default();
        if !may_overwrite && path.exists() && !level::read_file(path).is_ok_and(is_as_read) {
            return Err(SaveError::ChangedOnDisk);
        }
        level::save(path, &bytes)?;
        Ok(bytes.into())
    }
}

/// Writes a level into `folder`, as `STEM-SUFFIX.txt` or the first free name after it.
pub fn save_as_new(folder: &Path, name: &str, suffix: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(8).chain([suffix]).collect::<Vec<_>>().join("-");
    let mut path = folder.join(format!("{stem}.txt"));
    for number in 2_u32.. {
        match level::save_new(&path, bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = folder.join(format!("{stem}-{number}.txt"));
            }
            result => return result.map(|()| path),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
