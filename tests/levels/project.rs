//! `.trollpath` files.
#![cfg(test)]

use std::fs;

use tempfile::TempDir;
use trollpath::internals::formats;
use trollpath::internals::formats::Levels;
use trollpath::internals::grid::Moves;
use trollpath::internals::level::{self, Code, Key, Level, LevelError, Project, Settings};

use crate::support::{codes, flags, sketch};

fn tree(files: &[(&str, &str)]) -> TempDir {
    let root = TempDir::new().unwrap();
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

fn open(root: &TempDir, name: &str, flags: &Settings) -> Result<Level, LevelError> {
    let path = root.path().join(name);
    Levels::in_project(&fs::read(&path).unwrap(), flags, &Project::find(&path)?)?.next().unwrap()
}

fn under(project: &str, level: &str) -> Result<Level, LevelError> {
    let project = Project::default().with(".trollpath", project.as_bytes(), "a.txt".as_ref())?;
    Levels::in_project(level.as_bytes(), &Settings::default(), &project)?.next().unwrap()
}

#[test]
fn the_nearest_wins_a_header_wins_over_it_and_legends_merge() {
    let root = tree(&[
        (".trollpath", "trail: 99\n"),
        ("game/.git/HEAD", ""),
        (
            "game/.trollpath",
            "\u{feff}# ours\r\nlegend: L=wall w=wall o=wall\r\nmoves: 4\r\nseed: 1\r\nticks: 50",
        ),
        ("game/caves/.trollpath", "; wetter\nlegend: w=water\nseed: 2\nticks: 60\n"),
        ("game/caves/deep/a.txt", "legend: o=road\nticks: 70\nTLwoP"),
    ]);
    let level = open(&root, "game/caves/deep/a.txt", &Settings::default()).unwrap();
    let Settings { moves, seed, ticks, trail, .. } = level.settings;
    assert_eq!((sketch(&level).as_str(), codes(&level)), ("T#≈=P", vec![]));
    assert_eq!((moves, seed, ticks, trail), (Some(Moves::Four), Some(2), Some(70), None));
    let notes = level.source.project_notes();
    assert!(notes[0].ends_with(".trollpath sets `legend`, `moves`"), "{notes:?}");
    assert!(notes[1].ends_with(".trollpath sets `legend`, `seed`") && notes[1].contains("caves"));

    let given = flags(&[(Key::Seed, "3"), (Key::Legend, "L=tree")]);
    let level = open(&root, "game/caves/deep/a.txt", &given).unwrap();
    assert_eq!((sketch(&level).as_str(), level.settings.seed), ("T^≈#P", Some(3)));
}

#[test]
fn a_message_about_its_setting_points_into_it() {
    let said = |project: &str, level: &str| under(project, level).unwrap_err().to_string();
    assert_eq!(
        said("\nmoves: 5", "T.P"),
        ".trollpath, line 2, column 8: `5` is not a number of directions"
    );
    assert_eq!(
        said("start: 1,0", ".#P"),
        ".trollpath, line 1, column 8: `start` (1,0) is on a wall"
    );
    assert!(said(&"; long\n".repeat(10_000), "T.P").contains("limit of 64 KiB"));

    assert_eq!(said("movs: 4", "T.P"), ".trollpath, line 1, column 1: `movs` is not a header key");
    let level = under("music: on\ntitle: All\nexec: rm -rf .\nwhat next", "T.P").unwrap();
    assert_eq!((codes(&level), &level.title), (vec![Code::UnknownKey; 4], &None));
    assert!(level.warnings.iter().all(|it| it.place.as_ref().unwrap().project_file.is_some()));
}

#[test]
fn what_suits_only_some_levels_troubles_no_other() {
    let project = "troll: g guard\nformat: costs\nlayer: Walls\nstart: 0,0";
    let level = under(project, "version: 1\n.T.P").unwrap();
    assert_eq!((sketch(&level).as_str(), codes(&level)), (".T.P", vec![]));
    assert_eq!(formats::parse(&level::write(&level)).unwrap().warnings, []);
}

#[test]
fn a_new_file_says_what_the_project_would_get_wrong() {
    let text = "legend: T=tree .=wall ~=water";
    let project = Project::default().with(".trollpath", text.as_bytes(), "a.txt".as_ref()).unwrap();
    let written = level::write_in(&formats::parse("T.~#P").unwrap(), &project);
    assert_eq!(sketch(&under(text, &written).unwrap()), "T.~#P");
}

#[test]
fn an_answer_that_is_kept_for_one_file_changes_no_other() {
    let swapped = "00000\n0S1E0\n00000\n";
    let choice = crate::support::refusal(swapped).choices[0].clone();
    let kept = Project::keep(b"moves: 4\r\n; caf\xe9", Some("a.txt"), &choice).unwrap();
    let lines =
        b"moves: 4\r\n; caf\xe9\r\n\r\n[a.txt]\r\nlegend: 0=wall 1=floor S=troll E=player\r\n";
    assert_eq!(kept, lines);

    let root = tree(&[("a.txt", swapped), ("b.txt", "S01E\n0000"), ("in/a.txt", "S01E\n0000")]);
    fs::write(root.path().join(".trollpath"), kept).unwrap();
    let read = |name| sketch(&open(&root, name, &Settings::default()).unwrap());
    assert_eq!(
        ["a.txt", "b.txt", "in/a.txt"].map(read),
        ["#####/#T.P#/#####", "T.#P/....", "T.#P/...."]
    );
}

#[test]
fn a_second_answer_takes_the_place_of_the_first() {
    let lines = |range: &str| level::Choice {
        summary: String::new(),
        settings: vec![(Key::Lines, range.into())],
    };
    let old = "[a.txt]\nlines: 1-2\n\n[b.txt]\nlines: 1-3\n";
    let new = Project::keep(old.as_bytes(), Some("a.txt"), &lines("2-4")).unwrap();
    assert_eq!(new, b"[a.txt]\n; lines: 1-2\nlines: 2-4\n\n[b.txt]\nlines: 1-3\n");
}
