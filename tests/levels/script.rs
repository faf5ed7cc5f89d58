//! The `say`, `ask` and `survive` lines.

use trollpath::internals::level::{self, Ask, Key, When};

use crate::support::{all_levels, codes, flags, parse};

const NARRATED: &str = include_str!("narrated.txt");

#[test]
fn they_are_read_and_survive_being_written() {
    let level = parse(NARRATED);
    let script = &level.script;
    assert_eq!(script.lines_at(When::Tick(2)).collect::<Vec<_>>(), ["First line.", "Second line."]);
    assert_eq!(script.lines_at(When::Diverge).collect::<Vec<_>>(), ["They part."]);
    assert_eq!(script.lines_at(When::End).collect::<Vec<_>>(), ["Over."]);
    assert_eq!(
        script.asks,
        [Ask { tick: 1, pane: 0, troll: 0 }, Ask { tick: 2, pane: 1, troll: 1 }]
    );
    assert_eq!((script.survive, codes(&level)), (Some(30), vec![]));
    assert_eq!(parse(&level::write(&level)), level);
}

#[test]
fn they_are_read_as_people_write_them() {
    for line in ["say: END  It is over.", "Say: end: It is over.", "say:end,\tIt is over. "] {
        let level = parse(&format!("{line}\r\n\r\nT.P\r\n"));
        assert_eq!(level.script.lines_at(When::End).collect::<Vec<_>>(), ["It is over."], "{line}");
    }
}

/// The first release took any of these for an unknown key, and opened the level.
#[test]
fn a_line_that_makes_no_sense_is_an_error_that_points_at_the_fault() {
    for (line, column, cause) in [
        ("say: hello there", 6, "`hello` is not a moment of the run"),
        ("say: 3", 6, "the text is missing"),
        ("say: -1 Early.", 6, "`-1` is not a moment"),
        ("ask: end", 6, "`end` is not a tick"),
        ("ask: 3 Which way?", 8, "`Which` is not `pane` or `troll`"),
        ("ask: 3 pane 5", 13, "`5` is not a number that fits"),
        ("ask: 3 troll", 8, "its number is missing"),
        ("survive: long", 10, "`long` is not a tick"),
    ] {
        let error = crate::support::refusal(&format!("{line}\n\nT.P\n"));
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(error.place.unwrap().column, column, "{line}");
    }
}

#[test]
fn lines_past_the_limit_are_refused() {
    let level = |lines| format!("{}\nT.P\n", "ask: 1\n".repeat(lines));
    assert_eq!(parse(&level(1000)).script.asks.len(), 1000);
    assert!(crate::support::refusal(&level(1001)).message.contains("at most 1,000"));
}

#[test]
fn only_a_flag_that_changes_the_run_mutes_them() {
    let is_muted =
        |text: &str, flag| all_levels(text.as_bytes(), &flags(&[flag]))[0].script.is_muted;
    let watched = NARRATED.replace("survive: 30\n", "");
    for same in [(Key::Seed, "1"), (Key::Moves, "8"), (Key::Expect, "chase caught")] {
        assert!(!is_muted(&watched, same), "{same:?}");
    }
    for other in [(Key::Seed, "2"), (Key::Mover, "chase"), (Key::To, "5,0"), (Key::Route, "W")] {
        assert!(is_muted(&watched, other), "{other:?}");
    }
    assert!(!is_muted(NARRATED, (Key::Route, "W")));
}
