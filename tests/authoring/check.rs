//! `trollpath check`, as an author and a script see it.

use serde::Deserialize;

use crate::trollpath;

const GOOD: (&str, &str) = ("good.txt", "T.P");
const SEALED: (&str, &str) = ("sealed.txt", "title: Cellar//########/#TP#...#/#..#...#/########");
const TWO_PLAYERS: (&str, &str) = ("bad.txt", "TP.P");

#[derive(Deserialize)]
pub struct LevelLine {
    pub file: String,
    pub level: Option<usize>,
    format: Option<String>,
    width: Option<i32>,
    pub findings: Vec<FindingPart>,
}

#[derive(Deserialize)]
pub struct FindingPart {
    severity: String,
    pub code: String,
    line: Option<usize>,
    column: Option<usize>,
}

#[test]
fn narration_too_long_for_the_usual_window_gets_a_note_and_still_passes() {
    let (fits, long) = ("word ".repeat(45), "word ".repeat(46));
    let level = format!("about: {fits}/say: 1 {fits}/say: end {fits}/say: end word//T..P");
    let printed = trollpath(
        "check --strict a.txt b.txt",
        &[("a.txt", &level), ("b.txt", &format!("about: {long}//T.P"))],
    );
    let notes: Vec<_> =
        printed.err.lines().filter_map(|it| it.split_once(" text is too long for 80x24")).collect();
    assert_eq!(
        notes.iter().map(|it| it.0).collect::<Vec<_>>(),
        ["note: a.txt:3: this `say`", "note: b.txt:1: this `about`"]
    );
    assert_eq!(printed.status, 0);
}

#[test]
fn a_line_that_the_run_never_comes_to_gets_a_note() {
    let idle = "say: 7 Late./say: diverge Never./ask: 1/ask: 3 pane 2/ask: 4 troll 2/ask: 6/ask: 2";
    let level = format!("say: 6 Last./ask: 2/ask: 5/{idle}/head-start: 2//T...P");
    let printed = trollpath("check --strict a.txt", &[("a.txt", &level)]);
    assert_eq!(
        printed.err.lines().collect::<Vec<_>>(),
        [
            "note: a.txt:4: this `say` is never shown: the run ends on tick 6",
            "note: a.txt:5: this `say` is never shown: no two movers ever differ",
            "note: a.txt:6: this `ask` is never asked: the troll sleeps until tick 2",
            "note: a.txt:7: this `ask` is never asked: the level has 1 pane",
            "note: a.txt:8: this `ask` is never asked: the level has 1 troll",
            "note: a.txt:9: this `ask` is never asked: that pane's run ends on tick 6",
            "note: a.txt:10: this `ask` is never asked: an earlier line asks on that tick",
        ]
    );
    assert_eq!(printed.status, 0);
}

#[test]
fn the_lesson_is_clean() {
    let maps = shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/maps")).unwrap();
    let printed = trollpath(&format!("check --strict {maps}"), &[]);
    assert_eq!((printed.status, printed.err.as_str()), (0, ""), "{}", printed.out);
}

#[test]
fn findings_are_drawn_on_the_map() {
    let far = ("far.txt", "expect: line caught//T#P/...");
    insta::assert_snapshot!(trollpath("check .", &[GOOD, SEALED, far]).out.replace(".\\", "./"));
}

#[test]
fn errors_fail_and_warnings_fail_only_when_strict() {
    let status = |args| trollpath(args, &[GOOD, SEALED, TWO_PLAYERS]).status;
    assert_eq!(status("check --strict good.txt"), 0);
    assert_eq!(status("check sealed.txt"), 0);
    assert_eq!(status("check --strict sealed.txt"), 1);
    assert_eq!(status("check --strict sealed.txt --allow sealed-region"), 0);
    assert_eq!(status("check bad.txt"), 1);
}

#[test]
fn nothing_to_check_is_never_a_pass() {
    for args in ["check", "check .", "check missing.txt"] {
        assert_eq!(trollpath(args, &[]).status, 2, "{args}");
    }
    assert_eq!(trollpath("check empty.txt", &[("empty.txt", "")]).status, 1);
}

#[test]
fn short_prints_one_line_for_each_finding_and_nothing_else() {
    assert_eq!(
        trollpath("check --short good.txt sealed.txt", &[GOOD, SEALED]).out,
        "sealed.txt:4:5: warning: no one can reach 6 open tiles at (4,1) [sealed-region]\n"
    );
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let files = [("a.txt", "\0\0\x01"), TWO_PLAYERS, GOOD, SEALED];
    let printed = trollpath("check --json a.txt bad.txt good.txt sealed.txt", &files);
    let [binary, bad, good, sealed] = &printed.json::<LevelLine>()[..] else { panic!() };
    assert_eq!((binary.level, &*binary.findings[0].code), (None, "unreadable"));
    let error = &bad.findings[0];
    assert_eq!((&*error.severity, error.line, error.column), ("error", Some(1), Some(4)));
    assert_eq!((good.format.as_deref(), good.width), (Some("trollpath"), Some(3)));
    assert!(good.findings.is_empty());
    assert_eq!((&*sealed.file, &*sealed.findings[0].severity), ("sealed.txt", "warning"));
    assert!(printed.err.contains("checked 3 levels, and could not read 1 file"), "{}", printed.err);
}

#[test]
fn a_sokoban_file_is_told_once_that_it_has_no_trolls() {
    let puzzles = "######/#@$. #/######//".repeat(3);
    let printed = trollpath("check --short a.xsb", &[("a.xsb", &puzzles)]);
    assert_eq!(printed.out.lines().count(), 1);
    for said in ["in 2 more levels too", "is read as sokoban", "3 warnings"] {
        assert!(printed.err.contains(said), "{}", printed.err);
    }
}
