//! `check --json`. Scripts rely on the names of these fields.

use serde::Serialize;

use super::Shown;
use crate::cli::source::Entry;
use crate::grid::Pos;

#[derive(Serialize)]
pub struct LevelLine<'a> {
    file: &'a str,
    level: Option<usize>,
    format: Option<&'a str>,
    width: Option<i32>,
    height: Option<i32>,
    findings: Vec<FindingPart<'a>>,
}

#[derive(Serialize)]
struct FindingPart<'a> {
    severity: &'a str,
    code: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    message: &'a str,
    help: &'a str,
    tile: Option<[i32; 2]>,
    suggestion: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<&'a str>,
}

impl<'a> LevelLine<'a> {
    pub(super) fn of(entry: &'a Entry, shown: &'a [Shown]) -> Self {
        let level = entry.level.as_ref().ok();
        Self {
            file: &entry.name,
            level: entry.number,
            format: level.map(|level| level.format.name()),
            width: level.map(|level| level.grid.width()),
            height: level.map(|level| level.grid.height()),
            findings: shown.iter().map(FindingPart::of).collect(),
        }
    }
}

impl<'a> FindingPart<'a> {
    fn of(Shown { finding, open }: &'a Shown) -> Self {
        Self {
            severity: finding.code.severity().name(),
            code: finding.code.name(),
            line: finding.place.as_ref().map(|place| place.line),
            column: finding.place.as_ref().map(|place| place.column),
            message: &finding.message,
            help: &finding.help,
            tile: finding.tiles.first().copied().map(Pos::pair),
            suggestion: finding.suggestion.map(Pos::pair),
            open: open.as_deref(),
        }
    }
}
