//! Which files of a folder are levels, and in what order.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// What lies beside levels and is not one: scenarios, editors' leavings, sources and pictures.
const OTHER_EXTENSIONS: &str = "scen bak backup old orig rej swp swo tmp \
    c cc cpp cs css go h hpp html ipynb java js kt lua php pl py pyc rb rs sh swift ts bat ps1 \
    class o exe toml lock yml yaml gif jpeg jpg pdf png svg zip gz";
const OTHER_STEMS: &str = "readme license licence copying changelog makefile sources thumbs desktop \
    requirements package package-lock tsconfig cmakelists dockerfile contributing";

type Listed = Result<PathBuf, (PathBuf, io::Error)>;

/// The level files in `folder` and the folders within it, in natural order.
pub fn level_files(folder: &Path) -> Vec<Listed> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = match entries {
        Ok(entries) => entries,
        Err(error) => return vec![Err((folder.to_owned(), error))],
    };
    entries.retain(|entry| may_be_level(&entry.file_name().to_string_lossy()));
    entries.sort_by_cached_key(|entry| {
        (natural_key(&entry.file_name().to_string_lossy()), entry.file_name())
    });
    let mut found = Vec::new();
    for entry in entries {
        let path = entry.path();
        // A link to a folder could lead in a circle, and a pipe would wait for ever.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(level_files(&path));
        } else if path.is_file() || !path.exists() {
            found.push(Ok(path));
        }
    }
    found
}

fn may_be_level(name: &str) -> bool {
    let name = name.to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let is_backup = name.ends_with('~') || name.starts_with('#') && name.ends_with('#');
    !(name.starts_with('.')
        || name.starts_with("readme")
        || is_backup
        || OTHER_STEMS.split(' ').any(|other| other == stem)
        || OTHER_EXTENSIONS.split(' ').any(|other| other == extension))
}

/// Sorts `level2` before `level10`: each run of digits is padded to one length.
fn natural_key(name: &str) -> Vec<u8> {
    const DIGITS: usize = 20;
    let mut key = Vec::new();
    for run in
        name.to_lowercase().as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
    {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + DIGITS.saturating_sub(run.len()), b'0');
        }
        // With the dot first, `maze.txt` comes before `maze-2.txt`.
        key.extend(run.iter().map(|&byte| if byte == b'.' { 0 } else { byte }));
    }
    key
}
