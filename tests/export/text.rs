//! What is shown, read from the text format.

use trollpath::internals::level::lesson;
use unicode_width::UnicodeWidthStr;

use crate::desk::{CORRIDOR, Desk};

fn shown(desk: &Desk, args: &str) -> String {
    desk.export(&format!("{args} -o a.txt"));
    desk.text("a.txt")
}

fn has_tick(text: &str, tick: u32) -> bool {
    text.lines().next().unwrap().ends_with(&format!("tick {tick}"))
}

#[test]
fn text_has_no_escape_codes_or_trailing_spaces() {
    let text = shown(&Desk::with(&CORRIDOR.replace("Corridor", "a\u{1b}[2Jb")), "map.txt");
    assert!(text.contains("a\u{fffd}[2Jb") && text.ends_with('\n'), "{text}");
    assert!(text.lines().all(|line| !line.ends_with(' ') && !line.contains(char::is_control)));
}

#[test]
fn a_still_shows_the_outcome_unless_it_is_given_a_tick() {
    let desk = Desk::with(CORRIDOR);
    let end = shown(&desk, "map.txt");
    assert!(has_tick(&end, 12) && end.contains("caught"), "{end}");
    assert!(has_tick(&shown(&desk, "map.txt --at 5"), 5));
    for (at, why) in [("99", "the run is over"), ("diverge", "only one mover")] {
        let said = desk.export(&format!("map.txt -o a.txt --at {at}"));
        assert!(said.err.contains(why), "{}", said.err);
        assert_eq!(desk.text("a.txt"), end);
    }
}

#[test]
fn the_panel_can_be_left_out_and_the_rest_made_ascii() {
    let desk = Desk::with(CORRIDOR);
    let (full, bare) =
        (shown(&desk, "map.txt --at 1"), shown(&desk, "map.txt --at 1 --no-panel --ascii"));
    assert!(full.contains("NW") && !full.is_ascii(), "{full}");
    assert!(!bare.contains("NW") && bare.is_ascii() && bare.contains("Corridor"), "{bare}");
}

#[test]
fn four_movers_each_get_a_panel() {
    let text = shown(&Desk::with(CORRIDOR), "map.txt --at 1 -m chase -m line -m bfs -m astar");
    assert_eq!(text.matches("NW").count(), 4, "{text}");
    assert!(["chase", "line", "bfs", "astar"].iter().all(|mover| text.contains(mover)));
}

#[test]
fn every_lesson_level_fits_a_small_picture_that_the_font_can_draw() {
    let desk = Desk::with("");
    for level in lesson() {
        let said = desk.export(&format!("{} -o a.png --at 8 --scale 1", level.name));
        assert_eq!(said.err, "", "{}", level.name);
        let (width, height) = desk.png("a.png").size();
        assert!(width / 8 <= 100 && height / 16 <= 30, "{}", said.out);
    }
}

#[test]
fn a_large_map_is_zoomed_out_until_both_its_corners_show() {
    let mut rows = vec![".".repeat(300); 200];
    rows[0].replace_range(..1, "T");
    rows[199].replace_range(299.., "P");
    let desk = Desk::with(&format!("title: big\nmover: chase\nticks: 1\n\n{}\n", rows.join("\n")));
    for (flags, most_columns) in [("", 180), ("--size 60x20", 60)] {
        let text = shown(&desk, &format!("map.txt --no-panel --at 0 {flags}"));
        let map: String = text.lines().filter(|line| line.starts_with('│')).collect();
        assert!(map.contains('T') && map.contains('P'), "{text}");
        assert!(text.lines().all(|line| line.width() <= most_columns), "{text}");
    }
}

#[test]
fn a_flag_that_the_format_has_no_use_for_gets_a_warning() {
    let said = Desk::with(CORRIDOR).export("map.txt -o a.txt --speed 9 --theme light");
    assert!(
        said.err.contains("--speed has no effect") && said.err.contains("--theme has no effect")
    );
}

#[test]
fn a_mover_that_fails_is_still_drawn_and_the_status_is_1() {
    let desk = Desk::with(CORRIDOR);
    // Any program that doesn't speak the protocol will do.
    let program = shlex::try_join([env!("CARGO_BIN_EXE_trollpath"), "list"]).unwrap();
    let program = shlex::try_quote(&program).unwrap();
    let said = desk.attempt(&format!("map.txt -o a.txt -m exec --exec {program}"));
    assert!(said.status == 1 && said.err.contains("exec: error on tick 0"), "{}", said.err);
    assert!(desk.text("a.txt").contains("error"));
}
