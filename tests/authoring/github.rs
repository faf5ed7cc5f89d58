//! `check --github`, as the runner of a workflow reads it.

use std::fs;

use crate::common::binary;
use crate::trollpath;

const SEALED: &str = "title: Cellar//########/#TP#...#/#..#...#/########";

#[test]
fn each_finding_is_one_annotation_on_its_characters() {
    let files = [("a.txt", SEALED), ("b.txt", "mover: nonsense//T.P"), ("c.txt", "T.P")];
    let printed = trollpath("check --github .", &files);
    let (places, messages): (Vec<_>, Vec<_>) =
        printed.out.lines().map(|line| line[2..].split_once("::").unwrap()).unzip();
    assert_eq!(
        places,
        [
            "warning file=a.txt,line=4,col=5,endColumn=5,title=sealed-region",
            "error file=b.txt,line=1,col=8,endColumn=15,title=unreadable"
        ]
    );
    let message = "a.txt:4:5: no one can reach 6 open tiles at (4,1)%0Ahelp: open";
    assert!(
        messages[0].trim_start_matches(['.', '/', '\\']).starts_with(message),
        "{}",
        messages[0]
    );
    assert!(printed.err.contains("checked 3 levels"));
}

#[test]
fn the_status_is_that_of_a_plain_check() {
    let files = [("a.txt", SEALED), ("b.txt", "TP.P")];
    for (args, status) in [("a.txt", 0), ("a.txt --strict", 1), ("b.txt", 1), ("absent.txt", 2)] {
        for flag in ["", "--github"] {
            assert_eq!(trollpath(&format!("check {args} {flag}"), &files).status, status, "{args}");
        }
    }
    for other in ["--json", "--short"] {
        let printed = trollpath(&format!("check a.txt --github {other}"), &files);
        assert!(printed.status == 2 && printed.err.contains("cannot be used with"));
    }
}

#[test]
fn what_is_no_file_is_named_only_in_the_message() {
    let printed = trollpath("check --github absent.txt", &[]);
    assert!(printed.out.starts_with("::error title=unreadable::absent.txt:1:1: there is no such"));
}

#[cfg(unix)]
#[test]
fn names_and_messages_stay_text() {
    let name = "a,line=9::b%0A\n::error::##[error]c.txt";
    let printed = trollpath(
        "check --github .",
        &[(name, "mover: x%0Ay//T.P"), ("##[group].txt", "say: 99 Late.//T.P")],
    );
    let line = printed.out.lines().find(|line| line.starts_with("::error")).unwrap();
    let file = "a%2Cline=9%3A%3Ab%250A%0A%3A%3Aerror%3A%3A##[error]c.txt";
    assert!(line.starts_with(&format!("::error file={file},line=1,")), "{line}");
    assert!(line.contains("`x%250Ay`"), "{line}");
    assert!(printed.out.lines().all(|line| line.contains(" file=")), "{}", printed.out);
    // The older form of a command counts anywhere in a line that isn't of the newer.
    assert!(printed.err.contains("[group].txt") && !printed.err.contains("##["), "{}", printed.err);
}

#[test]
fn paths_start_at_the_root_of_the_repository() {
    let root = tempfile::tempdir().unwrap();
    let game = root.path().join("game");
    fs::create_dir_all(game.join("maps")).unwrap();
    fs::write(game.join("maps/a.txt"), "TP.P").unwrap();
    let annotates = |map: &str, workspace: &std::path::Path| {
        let mut command = binary();
        command.current_dir(&game).env("GITHUB_WORKSPACE", workspace);
        let out = command.args(["check", "--github", map]).output().unwrap().stdout;
        String::from_utf8(out).unwrap().starts_with("::error file=game/maps/a.txt,")
    };
    assert!(annotates("./maps", root.path()));
    fs::create_dir(root.path().join(".git")).unwrap();
    for map in ["./maps", "../game/maps/a.txt", game.to_str().unwrap()] {
        assert!(annotates(map, &game), "{map}");
    }
}

#[test]
fn a_finding_in_a_file_of_several_levels_names_its_level_in_every_form() {
    let text = format!("title: Yard//T.P//{SEALED}//seed: 2//TP.P");
    for form in ["--github", "--short", ""] {
        let out = trollpath(&format!("check a.txt {form}"), &[("a.txt", &text)]).out;
        assert!(out.contains(": level 2 \"Cellar\": no one can reach"), "{out}");
        assert!(out.contains(": level 3: "), "{out}");
    }
}

#[test]
fn a_level_with_no_line_to_point_at_is_named_even_if_it_is_alone() {
    let level = |name: &str| {
        format!(
            r#"{{"identifier":"{name}","pxWid":32,"pxHei":8,"layerInstances":[{{"__identifier":"Walls",
            "__type":"IntGrid","__cWid":4,"__cHei":1,"__gridSize":8,"layerDefUid":1,"intGridCsv":[0,0,1,0]}}]}}"#
        )
    };
    let project = |levels: &str| {
        format!(r#"{{"jsonVersion":"1.5.3","defs":{{"layers":[]}},"levels":[{levels}]}}"#)
    };
    let (one, two) =
        (project(&level("Attic")), project(&[level("Hall"), level("Attic")].join(",")));
    for (text, name) in [(one, "level 1"), (two, "level 2")] {
        let out = trollpath("check --github a.ldtk", &[("a.ldtk", &text)]).out;
        let named = format!("::a.ldtk:1:1: {name} \"Attic\": no one can reach 1 open tile");
        assert!(out.contains(&named), "{out}");
    }
}

#[test]
fn a_finding_in_a_project_file_names_the_file_that_it_was_found_for() {
    let files = [(".trollpath", "expect: astar caught <= 2"), ("a.txt", "T.P"), ("b.txt", "T...P")];
    let out = trollpath("check --short a.txt b.txt", &files).out;
    assert!(out.contains(".trollpath:1:9: error: b.txt: expected"), "{out}");
}
