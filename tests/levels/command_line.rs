//! The MAP arguments, and how a message is drawn.
#![cfg(test)]

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use trollpath::internals::cli::diagnostic::{Diagnostic, Mark};
use trollpath::internals::cli::source::{Entry, MapArgs};
use trollpath::internals::grid::Pos;
use trollpath::internals::level::Settings;

use crate::support::{parse, refusal};

fn entries(maps: &[&Path], level: usize) -> Vec<Entry> {
    let args =
        MapArgs { maps: maps.iter().map(Into::into).collect(), level: NonZeroUsize::new(level) };
    args.entries(&Settings::default()).collect()
}

fn file_names(entries: &[Entry]) -> Vec<String> {
    let name = |entry: &Entry| Path::new(&entry.name).file_name().unwrap().display().to_string();
    entries.iter().map(|entry| format!("{} {:?}", name(entry), entry.number)).collect()
}

#[test]
fn a_folder_is_its_levels_in_natural_order_and_a_bad_one_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "a10.txt",
        ".hidden",
        "a2.txt~",
        "#a2.txt#",
        "README.md",
        "a.scen",
        "solve.py",
        "requirements.txt",
    ] {
        fs::write(folder.path().join(name), "T.P").unwrap();
    }
    fs::write(folder.path().join("a2.txt"), "P.P\n\nT.P").unwrap();
    fs::write(folder.path().join("a3.txt"), "").unwrap();
    let all = entries(&[folder.path()], 0);
    assert_eq!(
        file_names(&all),
        ["a2.txt Some(1)", "a2.txt Some(2)", "a3.txt None", "a10.txt Some(1)"]
    );
    assert_eq!(
        all.iter().map(|entry| entry.level.is_ok()).collect::<Vec<_>>(),
        [false, true, false, true]
    );

    assert_eq!(file_names(&entries(&[folder.path()], 4)), ["a10.txt Some(1)"]);
    assert_eq!(file_names(&entries(&[&folder.path().join("a2.txt")], 2)), ["a2.txt Some(2)"]);
    let past = entries(&[folder.path()], 5).remove(0).level.unwrap_err();
    assert_eq!(past.message, "there is no level 5: it has 4 levels");
    let slip = entries(&[&folder.path().join("a10.tx")], 0).remove(0).level.unwrap_err();
    assert!(slip.help.unwrap().ends_with("a10.txt`?"));
}

#[test]
fn built_in_levels_have_names_and_no_path() {
    assert_eq!(entries(&[], 0).len(), trollpath::internals::level::lesson().len());
    for entry in [entries(&[], 4).remove(0), entries(&[Path::new("the-trap")], 0).remove(0)] {
        assert_eq!((entry.name.as_str(), entry.path), ("04-the-trap", None));
    }
    let slip = entries(&[Path::new("the-tarp")], 0).remove(0).level.unwrap_err();
    assert_eq!(slip.help.unwrap(), "did you mean `the-trap`?");
}

#[test]
fn the_caret_stands_under_the_place_after_wide_characters_and_tabs() {
    let drawn =
        Diagnostic::error("a\u{1b}.txt", &refusal("legend:\t語=wall x=lava\nT.P")).render(false);
    let lines: Vec<_> = drawn.lines().collect();
    assert_eq!(lines[0], "error: `lava` is not a tile or a marker");
    assert_eq!(
        lines[1..5],
        [
            " --> a\u{fffd}.txt:1:18",
            "  |",
            "1 | legend: 語=wall x=lava",
            "  |                   ^^^^"
        ]
    );
}

#[test]
fn a_long_line_is_cut_around_the_place_and_keeps_its_column() {
    let dots = ".".repeat(1000);
    let drawn = Diagnostic::error("a", &refusal(&format!("TP{dots}@{dots}"))).render(false);
    let lines: Vec<_> = drawn.lines().collect();
    assert_eq!(lines[1], " --> a:1:1003");
    assert!(lines[3].len() < 90);
    assert_eq!(lines[3].find('@'), lines[4].find('^'));
}

#[test]
fn a_finding_can_mark_several_lines_and_the_padding_of_a_short_row() {
    let level = parse("#####\n#T\n#####\n#####\n#.P.#");
    let place = |x, y| level.source.tile(Pos::new(x, y)).unwrap();
    let error = refusal("");
    let marks = vec![
        place(3, 1).into(),
        Mark { place: place(1, 4).through(&place(3, 4)), label: "here".into() },
    ];
    let finding = Diagnostic {
        marks,
        context: vec![place(0, 0)],
        help: None,
        ..Diagnostic::error("a", &error)
    };
    let drawn = finding.render(false);
    let lines: Vec<_> = drawn.lines().skip(1).map(str::trim_end).collect();
    let expected = [
        " --> a:2:4",
        "  |",
        "1 | #####",
        "2 | #T",
        "  |    ^",
        "  |",
        "5 | #.P.#",
        "  |  ^^^ here",
    ];
    assert_eq!(lines, expected);
}
