//! Moving AI scenario files: queries on one map, each with the length of its cheapest path.

use std::str::FromStr;

use crate::grid::{Grid, Pos};
use crate::search::Found;
use crate::text;

/// The stated lengths are rounded.
const TOLERANCE: f64 = 0.01;

/// The rows of a `.scen` file that can be run on one map.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub rows: Vec<Row>,
    /// The lines of the rows that start or end on a blocked tile.
    pub skipped: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// In the file, from 1.
    pub line: usize,
    pub from: Pos,
    pub to: Pos,
    /// With eight moves, and no swamp.
    pub length: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{fault}")]
pub struct ScenarioError {
    /// From 1.
    pub line: usize,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("there are no rows in this scenario file")]
    Empty,
    #[error("this is `version {0}`, and only scenario files of `version 1` can be read")]
    Version(String),
    #[error(
        "this is no row of a scenario file, which has nine fields: bucket, map, width, height, \
         start x and y, goal x and y, and length"
    )]
    NotARow,
    #[error("the {field} should be a number that is not negative, and is `{found}`")]
    NotANumber { field: &'static str, found: String },
    #[error("this row is for a map of {}x{}, and the map is {}x{}", row.0, row.1, map.0, map.1)]
    OtherMap { row: (i32, i32), map: (i32, i32) },
    #[error("{0} is off the map")]
    OffTheMap(Pos),
}

impl Scenario {
    /// The map that a row names is often a path on its author's disk, so only the size is checked.
    pub fn read(file: &str, grid: &Grid) -> Result<Self, ScenarioError> {
        let mut scenario = Self { rows: Vec::new(), skipped: Vec::new() };
        let lines = file.lines().flat_map(|line| line.split('\r'));
        for (line, content) in (1..).zip(lines) {
            let content = content.trim_start_matches('\u{feff}');
            match read_row(line, content, grid).map_err(|fault| ScenarioError { line, fault })? {
                Some(row) if grid.is_open(row.from) && grid.is_open(row.to) => {
                    scenario.rows.push(row);
                }
                Some(_) => scenario.skipped.push(line),
                None => {}
            }
        }
        if scenario.rows.is_empty() && scenario.skipped.is_empty() {
            return Err(ScenarioError { line: 1, fault: Fault::Empty });
        }
        Ok(scenario)
    }
}

/// A blank line and the version line are no rows.
fn read_row(line: usize, content: &str, grid: &Grid) -> Result<Option<Row>, Fault> {
    // Read from the right, since the map's name may have spaces in it.
    let fields: Vec<&str> = content.split_whitespace().rev().take(9).collect();
    let (length, [to_y, to_x, from_y, from_x, height, width]) = match fields[..] {
        [] => return Ok(None),
        [number, word] if word.eq_ignore_ascii_case("version") => {
            let is_known = number.parse() == Ok(1.0);
            return if is_known { Ok(None) } else { Err(Fault::Version(excerpt(number))) };
        }
        [length, a, b, c, d, e, f, _map, _] => (length, [a, b, c, d, e, f]),
        _ => return Err(Fault::NotARow),
    };
    let size = (number("width", width)?, number("height", height)?);
    let map = (grid.width(), grid.height());
    if size != map {
        return Err(Fault::OtherMap { row: size, map });
    }
    let on_map = |pos| grid.index(pos).map(|_| pos).ok_or(Fault::OffTheMap(pos));
    let from = on_map(Pos::new(number("start's x", from_x)?, number("start's y", from_y)?))?;
    let to = on_map(Pos::new(number("goal's x", to_x)?, number("goal's y", to_y)?))?;
    Ok(Some(Row { line, from, to, length: number("length", length)? }))
}

fn number<N: FromStr + Copy + Into<f64>>(field: &'static str, found: &str) -> Result<N, Fault> {
    let number = found.parse().ok().filter(|&n: &N| (0.0..f64::INFINITY).contains(&n.into()));
    number.ok_or_else(|| Fault::NotANumber { field, found: excerpt(found) })
}

fn excerpt(field: &str) -> String {
    field.chars().take(24).map(text::printable_char).collect()
}

/// A row whose length a search did not match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    pub row: Row,
    /// The length of the path that it found, if it found one.
    pub found: Option<f64>,
}

/// How one search has done on the rows so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub rows: usize,
    pub expansions: u64,
    pub mismatches: Vec<Mismatch>,
}

impl Tally {
    pub fn add(&mut self, row: Row, found: &Found) {
        self.rows += 1;
        self.expansions += found.expansions;
        let found = found.path.as_ref().map(|path| path.cost.as_f64());
        if !found.is_some_and(|length| (length - row.length).abs() <= TOLERANCE) {
            self.mismatches.push(Mismatch { row, found });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cost;
    use crate::search::Path;

    fn read(file: &str) -> Result<Scenario, ScenarioError> {
        Scenario::read(file, &Grid::sketch("..#/..."))
    }

    #[test]
    fn tabs_spaces_and_line_ends_change_nothing() {
        let row = Row { line: 2, from: Pos::new(0, 0), to: Pos::new(2, 1), length: 2.41 };
        for file in [
            "version 1\n0\ta.map\t3\t2\t0\t0\t2\t1\t2.41\n",
            "\u{feff}version 1.0\r\n0 my maps/a.map 3 2 0 0 2 1 2.41\r\n\r\n",
            "Version 1\r0 a.map 3 2 0 0 2 1 2.41",
        ] {
            assert_eq!(read(file), Ok(Scenario { rows: vec![row], skipped: vec![] }));
        }
    }

    #[test]
    fn a_row_on_a_blocked_tile_is_skipped_and_counted() {
        let scenario = read("0 a 3 2 2 0 0 0 2\n0 a 3 2 1 1 1 1 0\n0 a 3 2 0 0 2 0 2").unwrap();
        assert_eq!((scenario.rows.len(), scenario.skipped), (1, vec![1, 3]));
    }

    #[test]
    fn an_error_names_its_cause_and_its_line() {
        for (row, line, cause) in [
            ("", 1, "no rows"),
            ("version 2", 2, "`version 2`"),
            ("type octile", 2, "nine fields"),
            ("0 a 2 3 0 0 1 1 1", 2, "a map of 2x3, and the map is 3x2"),
            ("0 a 3 2 0 0 3 1 1", 2, "(3,1) is off the map"),
            ("0 a 3 2 0 -1 1 1 1", 2, "start's y"),
            ("0 a 3 2 0 0 1 1 NaN", 2, "length"),
        ] {
            let error = read(&format!("version 1\n{row}")).unwrap_err();
            assert_eq!(error.line, line);
            assert!(error.to_string().contains(cause), "{error}");
        }
    }

    #[test]
    fn a_length_may_be_off_by_its_rounding_and_no_more() {
        let path = Some(Path { tiles: Vec::new(), cost: Cost::DIAGONAL });
        let mut tally = Tally::default();
        for (length, path) in [(1.41, &path), (1.4, &path), (1.43, &path), (1.41, &None)] {
            let row = Row { line: 1, from: Pos::default(), to: Pos::default(), length };
            tally.add(row, &Found { path: path.clone(), expansions: 2 });
        }
        let wrong: Vec<f64> = tally.mismatches.iter().map(|wrong| wrong.row.length).collect();
        assert_eq!((tally.rows, tally.expansions, wrong), (4, 8, vec![1.4, 1.43, 1.41]));
    }
}
