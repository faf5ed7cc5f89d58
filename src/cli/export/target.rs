//! What can be known to be wrong with the output file before any work is done.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use crate::export::Format;

/// Gives the format that the file's name asks for.
pub fn check(output: &Path, map: Option<&Path>) -> anyhow::Result<Format> {
    let name = output.display();
    ensure!(!output.is_dir(), "{name} is a folder; give -o the name of a file");
    let Some(format) = Format::of(output) else {
        let endings = Format::ALL.map(|format| format!(".{}", format.extension()));
        bail!("{name}: the name must end in one of {}", endings.join(", "));
    };
    if let Some(folder) = output.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        let exists = folder.try_exists().with_context(|| format!("{name} can't be written"))?;
        ensure!(exists && folder.is_dir(), "{name}: there is no folder {}", folder.display());
    }

    // A map redirected to standard input can be found by this name, where the system has it.
    let map = map.map(|map| if map == "-" { Path::new("/dev/stdin") } else { map });
    if let (Ok(output), Some(Ok(map))) = (fs::canonicalize(output), map.map(fs::canonicalize)) {
        ensure!(output != map, "{name} is the map itself; give -o another name");
        ensure!(
            format != Format::Txt || !output.starts_with(map),
            "{name} is one of the folder's maps; give -o another name"
        );
    }
    Ok(format)
}
