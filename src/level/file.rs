//! Getting a level file's bytes from disk, and safely back.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::LevelError;

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 64 << 20;

pub(super) fn too_large() -> LevelError {
    LevelError::new("the file is larger than the limit of 64 MiB")
}

/// The bytes of a file, unless there are more than [`MAX_FILE_BYTES`].
pub fn read_file(path: &Path) -> Result<Vec<u8>, LevelError> {
    let file = File::open(path).map_err(|error| unreadable(&error))?;
    // A pipe or a device has no length, so the limit is kept while reading too.
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    if length > MAX_FILE_BYTES as u64 {
        return Err(too_large());
    }
    read_limited(file, length as usize)
}

/// The same as [`read_file`], for standard input.
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, LevelError> {
    read_limited(stream, 0)
}

fn read_limited(stream: impl Read, expected: usize) -> Result<Vec<u8>, LevelError> {
    let mut bytes = Vec::with_capacity(expected);
    let mut limited = stream.take(MAX_FILE_BYTES as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(|error| unreadable(&error))?;
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

fn unreadable(error: &io::Error) -> LevelError {
    LevelError::new(match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => format!("the file can't be read: {error}"),
    })
}

/// Replaces the file at `path` in one step, so that a failure leaves the old one whole.
/// A symbolic link is followed, and the file keeps its permissions.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    const MOST_LINKS: usize = 40;
    // Not `canonicalize`, which fails on a link whose file has been deleted.
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&target) else { break };
        target.pop();
        target.push(link);
    }
    // A rename would replace either of these without complaint.
    match fs::metadata(&target) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut file = AtomicWriteFile::open(&target)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Writes a file that doesn't exist yet, and fails with `AlreadyExists` if it does.
pub fn save_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).inspect_err(|_| {
        // Half a level is worse than none, and the first error is the one to report.
        fs::remove_file(path).ok();
    })
}
