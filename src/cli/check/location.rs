//! The file, and the place in it, that a tool should show for a finding.

use std::path::Path;

use crate::analysis::Finding;
use crate::cli::source::Entry;
use crate::grid::Pos;

pub struct Location<'a> {
    /// The file's name, safe to show.
    pub name: &'a str,
    /// Only for an ordinary file.
    pub path: Option<&'a Path>,
    pub line: usize,
    pub column: usize,
    /// How many characters; at least 1.
    pub width: usize,
}

impl<'a> Location<'a> {
    /// A finding with no place of its own is put at the start of its level.
    pub fn of(entry: &'a Entry, finding: &'a Finding) -> Self {
        let start = || entry.level.as_ref().ok()?.source.tile(Pos::new(0, 0));
        let place = finding.place.clone().or_else(start);
        let (line, column, width) = place.map_or((1, 1, 1), |it| (it.line, it.column, it.width));
        let project = finding.place.as_ref().and_then(|place| place.project_file.as_deref());
        let path = project.map(Path::new).or(entry.path.as_deref());
        Self { name: project.unwrap_or(&entry.name), path, line, column, width }
    }
}
