//! Giving symbols their meanings, and owning up to a guess.
#![cfg(test)]

use trollpath::internals::grid::Pos;
use trollpath::internals::level::{Code, Format, Key, Level};

use crate::support::{SAMPLES, all_levels, codes, flags, parse, refusal, seen, sketch};

const MAZE: &str = "#######/#T..#.#/###.#.#/#.....#/#.###P#/#######";

/// The maze in those symbols for wall, floor, troll and player.
fn written(symbols: [&str; 4], gap: &str) -> String {
    let symbol = |c| symbols["#.TP".find(c).unwrap()];
    MAZE.split('/')
        .map(|row| row.chars().map(symbol).collect::<Vec<_>>().join(gap) + "\n")
        .collect()
}

fn files() -> Vec<String> {
    let starts = "start: 1,1\ngoal: 5,4\n";
    vec![
        written(["X", "0", "S", "E"], " "),
        written(["*", "0", "S", "G"], ""),
        written(["@", ".", "A", "B"], ""),
        written(["1", "2", "S", "E"], ""),
        written(["1", "0", "2", "3"], " "),
        written(["1", "0", "5", "9"], ","),
        written(["H", "F", "S", "G"], ""),
        written(["#", "*", "S", "E"], ""),
        written(["X", "O", "S", "E"], ","),
        written(["█", "░", "s", "e"], ""),
        starts.to_owned() + &written(["0", "1", "1", "1"], ""),
        starts.to_owned() + &written(["255", "0", "0", "0"], " "),
        starts.to_owned() + &written(["17", "-1", "-1", "-1"], ","),
        starts.to_owned() + &written(["\"17\"", "\"-1\"", "\"-1\"", "\"-1\""], ","),
        starts.to_owned() + &written(["17", "−1", "−1", "−1"], ";"),
        starts.to_owned() + &written(["0", "-1", "-1", "-1"], ","),
    ]
}

#[test]
fn a_maze_is_the_same_in_any_symbols() {
    for text in files() {
        assert_eq!(seen(&text), MAZE, "{text}");
    }
}

#[test]
fn a_guess_that_is_pasted_gives_the_same_level_and_no_guess() {
    let samples = SAMPLES.iter().map(|sample| sample.0.to_owned());
    let others =
        ["+--+  +-+\n|T.+##+P|\n+--+  +-+", "S 9 9 E\n1 # # 1\n1 2 1 1", "E..S.#E\n.#.#..."];
    for text in files().into_iter().chain(samples).chain(others.map(String::from)) {
        let level = parse(&text);
        let is_known =
            matches!(level.format, Format::Trollpath | Format::MovingAi | Format::Sokoban);
        assert_eq!(level.assumed_legend.is_none(), is_known, "{text}");
        let Some(guess) = &level.assumed_legend else { continue };
        let again = &all_levels(text.as_bytes(), &flags(&[(Key::Legend, &guess.to_string())]))[0];
        assert_eq!(
            (&again.grid, sketch(again), &again.assumed_legend),
            (&level.grid, sketch(&level), &None),
            "{text}"
        );
        assert!(!codes(again).contains(&Code::DoubtfulReading), "{text}");
    }
}

#[test]
fn a_close_call_gives_both_legends() {
    let level = parse(&written(["0", "1", "S", "E"], ""));
    assert_eq!((sketch(&level).as_str(), codes(&level)), (MAZE, vec![Code::DoubtfulReading]));
    let message = &level.warnings[0].message;
    assert!(
        message.contains("`0=wall 1=floor S=troll E=player`")
            && message.contains("`1=wall 0=floor"),
        "{message}"
    );
    assert_eq!(parse(&written(["1", "0", "S", "E"], "")).warnings, []);
}

#[test]
fn convention_holds_where_nothing_speaks_against_it() {
    // No way through is no reason to swap, and neither is a border of floor.
    for (text, read) in
        [("11111\n1S1E1\n11111", "#####/#T#P#/#####"), ("S0000\n01110\n0000E", "T..../.###./....P")]
    {
        assert_eq!((seen(text).as_str(), codes(&parse(text))), (read, vec![]));
    }
    let ring = parse("00000\n01110\n01010\n01110\n00000");
    assert_eq!((ring.grid.open_tiles(), codes(&ring)), (17, vec![Code::MissingMarker; 2]));
}

#[test]
fn a_bar_and_a_space_make_no_rogue_map() {
    assert_eq!(seen("#######\n#T.#.P#\n#. |..#\n#######"), "#######/#T.#.P#/#..#..#/#######");
}

#[test]
fn several_goals_mean_the_nearest_by_walking() {
    for goal in ["E", "G", "F"] {
        let level = parse(&"E#S..E\n.#....\n......".replace('E', goal));
        assert_eq!((level.player, codes(&level)), (Some(Pos::new(5, 0)), vec![]));
    }
    for text in ["T.P.P", "T.@.@\n#####"] {
        assert!(refusal(text).message.contains("two players"));
    }
}

#[test]
fn start_and_goal_place_only_what_the_grid_lacks() {
    let level = parse(include_str!("unmarked.txt"));
    assert_eq!((sketch(&level).as_str(), codes(&level)), ("T.#../.##../....P", vec![]));
    assert_eq!(seen("start: 1,0\ngoal: 2,0\nT..."), "T.P.");
    assert!(
        refusal("goal: 1,0\nT#.")
            .to_string()
            .contains("line 1, column 7: `goal` (1,0) is on a wall")
    );
    assert_eq!(codes(&parse("goal: reach the door\nT.P")), [Code::UnknownKey]);
}

#[test]
fn a_name_is_a_whole_cell_if_the_table_has_one() {
    let read = |text: &str, legend| {
        sketch(&all_levels(text.as_bytes(), &flags(&[(Key::Legend, legend)]))[0])
    };
    assert_eq!(read("S,30,3,0,E", "30=swamp"), "T~#.P");
    assert_eq!(read("S,1,3,0,E", "30=swamp"), "T#~~P");
    assert_eq!(read("S,-1,1,0,E", "-1=road"), "T=#.P");
    assert_eq!(read("S130E", "30=swamp"), "T#~~P");
}

#[test]
fn digits_are_costs_if_said_or_if_nothing_else_fits() {
    let costs = |level: &Level| -> Vec<_> {
        level.grid.tiles().iter().map(|it| if it.blocks() { 0 } else { it.cost_factor() }).collect()
    };
    let said =
        |text: &str| all_levels(text.as_bytes(), &flags(&[(Key::Format, "costs")])).remove(0);
    assert_eq!(costs(&said("S12\n09E")), [1, 1, 2, 0, 9, 1]);
    assert_eq!(costs(&said("S 0 #\n-1 4 E")), [1, 1, 0, 0, 4, 1]);
    assert_eq!(costs(&said("1 2 3 4\n2 2 2 2")), [1, 2, 3, 4, 2, 2, 2, 2]);
    assert_eq!(costs(&parse("S 9 9 E\n1 # # 1\n1 2 1 1")), [1, 9, 9, 1, 1, 0, 0, 1, 1, 2, 1, 1]);
}
