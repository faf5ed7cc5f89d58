//! The editor on a level whose header has errors.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use trollpath::internals::screen::{Launch, Visit};

use crate::desk::{Desk, launch_editor, launch_lesson};

const MAP: &str = "\n#######\n#T...P#\n#######\n";

fn file_of(header: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("level.txt");
    fs::write(&path, format!("{header}{MAP}")).unwrap();
    (folder, path)
}

#[test]
fn each_error_is_shown_with_its_line_and_a_save_keeps_the_line() {
    let lines = [
        "wading: ture",
        "expcet: chase caught",
        "moves: 6",
        "moves 4",
        "from: 0,0",
        "mover: bogus",
        "troll: g guard sight 6",
        "  seed :  many  ",
    ];
    for line in lines {
        let header = format!("title: Cellar\n{line}\n");
        let (_folder, path) = file_of(&header);
        let mut desk = Desk::open(launch_editor(&path));
        desk.shows("Cellar").shows("Line 2 is ignored").shows("error: unreadable Line 2:");
        desk.press("Right # s").shows("Saved");
        assert_eq!(fs::read_to_string(path).unwrap(), header + &MAP.replace("T.", "T#"));
    }
}

#[test]
fn several_errors_are_listed_in_order_and_the_good_lines_still_work() {
    let (_folder, path) = file_of("mover: bogus\nmover: chase\nmoves: 6\n");
    let mut desk = Desk::open(launch_editor(&path));
    desk.shows("Line 1 is ignored: there is no mover `bogus`. Line 3 is ignored: `6` is not");
    desk.runs(&["chase"]).press("Esc L").shows("3× floor");
    fs::write(&path, format!("mover: line\n{MAP}")).unwrap();
    desk.until_true("the mended file", |desk| !desk.text().contains("ignored")).runs(&["line"]);
}

#[test]
fn a_second_save_works_after_the_first_has_moved_the_line() {
    let (_folder, path) = file_of("moves: 6\n");
    Desk::open(launch_editor(&path)).press("Right g Space s Right # s").shows("Saved");
    let saved = fs::read_to_string(path).unwrap();
    assert!(saved.contains("moves: 6\n") && saved.contains("#.P#\n"), "{saved}");
}

#[test]
fn a_page_opens_such_a_file_in_the_editor_but_refuses_another_version_and_a_bad_grid() {
    let visit = |header: &str, is_in_page| {
        let (folder, path) = file_of(header);
        let mut desk = Desk::open(Launch { is_in_page, ..launch_lesson(1) });
        desk.area.width = 300;
        desk.app.visit(&Visit::Files(vec![path]));
        desk.settle();
        drop(folder);
        desk
    };
    visit("moves: 6\n", true).shows("editing").shows("Line 1 is ignored");
    visit("moves: 6\n", false).shows("can't be used").shows("`trollpath edit` opens the level");
    visit("version: 2\n", true).shows("can't be used").shows("version 2");
    visit("version: 1\nmoves: 6\n\n#..P..#", true).shows("can't be used").shows("two players");
}

#[test]
fn where_another_legend_would_mend_the_line_ignoring_it_is_the_last_choice() {
    let (_folder, path) = file_of("");
    fs::write(&path, "from: 0,0\nto: 2,0\n\n110\n010\n000\n").unwrap();
    let mut desk = Desk::open(launch_editor(&path));
    let choices = desk.app.with_scene(|scene| scene.doubt.unwrap().error.choices.clone());
    assert_eq!(choices.last().unwrap().summary, "as it is, with line 1 ignored");
    desk.press(&choices.len().to_string())
        .shows("editing")
        .shows("Line 1 is ignored")
        .hides("keep");
}
