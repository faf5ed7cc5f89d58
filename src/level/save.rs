//! Writing a file so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// Writes the file at `path` if a plain write could, and changes nothing of it but its bytes.
/// It is replaced in one step where that is possible, and written in place where it isn't.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = link_target(path);
    let mut new = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        // The system would let root write it.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(_) => {
            // A rename asks only the folder's permission, so this asks the file's.
            let old = File::options().write(true).create(true).truncate(false).open(path)?;
            let Some(new) = replacement(&target, &old) else { return overwrite(path, old, bytes) };
            new
        }
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        Err(_) => {
            // The temporary name may be too long, or the folder closed to listing.
            let Ok(new) = AtomicWriteFile::open(&target) else { return save_new(&target, bytes) };
            new
        }
    };
    new.write_all(bytes)?;
    // If this failed within `commit`, the temporary file would be left behind.
    new.sync_all()?;
    new.commit()
}

/// Writes a file that doesn't exist yet, and fails with `AlreadyExists` if it does.
pub fn save_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).inspect_err(|_| {
        // Half a level is worse than none, and the first error is the one to report.
        fs::remove_file(path).ok();
    })
}

/// Not `canonicalize`, which fails on a link whose file has been deleted.
fn link_target(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&target) else { break };
        target.pop();
        target.push(link);
    }
    target
}

/// A temporary file that can take the place of `old` with the same owner, group, rights and names.
#[cfg(unix)]
fn replacement(target: &Path, old: &File) -> Option<AtomicWriteFile> {
    use atomic_write_file::unix::OpenOptionsExt;
    use std::os::unix::fs::{MetadataExt, fchown};

    // The crate leaves its file behind when it fails to set the owner, so that is done here.
    let new = AtomicWriteFile::options().preserve_owner(false).open(target).ok()?;
    let was = old.metadata().ok()?;
    fchown(new.as_file(), Some(was.uid()), Some(was.gid())).ok()?;
    let facts = |it: fs::Metadata| (it.uid(), it.gid(), it.mode(), it.nlink(), it.dev());
    #[cfg(target_os = "linux")]
    for file in [old, new.as_file()] {
        // An access control list is not copied.
        rustix::fs::fgetxattr(file, "system.posix_acl_access", &mut [0_u8; 0]).err()?;
    }
    (facts(new.metadata().ok()?) == facts(was)).then_some(new)
}

/// Elsewhere the crate keeps neither owner nor permissions.
#[cfg(not(unix))]
fn replacement(_: &Path, _: &File) -> Option<AtomicWriteFile> {
    None
}

/// Writes in place, and puts the old bytes back on failure.
fn overwrite(path: &Path, mut file: File, bytes: &[u8]) -> io::Result<()> {
    let (old_length, length) = (file.metadata()?.len(), bytes.len() as u64);
    let mut old = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => 0,
        opened => opened?.take(length).read_to_end(&mut old)?,
    };
    // The end goes first, so that a full disk or a limit on size stops the write before any old
    // byte is lost. That also guards a file that may be written but not read.
    let (start, end) = bytes.split_at(old_length.min(length.saturating_sub(1)) as usize);
    write_at(&mut file, start.len(), end)
        .and_then(|()| write_at(&mut file, 0, start))
        .and_then(|()| file.set_len(length))
        .inspect_err(|_| {
            // The first error is the one to report.
            file.set_len(old_length).ok();
            write_at(&mut file, 0, &old).ok();
        })?;
    file.sync_all()
}

fn write_at(file: &mut File, offset: usize, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset as u64))?;
    file.write_all(bytes)?;
    file.sync_all()
}
