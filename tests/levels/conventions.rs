//! The table of conventions: what opens with no question.
#![cfg(test)]

use trollpath::internals::grid::Pos;
use trollpath::internals::level::{Format, Key, Level};

use crate::support::{SAMPLES, all_levels, codes, flags, parse, refusal, seen, sketch};

pub const MAZE: &str = "#######/#T..#.#/###.#.#/#.....#/#.###P#/#######";
/// The lines that place the markers of the maze.
pub const STARTS: &str = "start: 1,1\ngoal: 5,4\n";

/// The maze in those symbols for wall, floor, troll and player.
pub fn written(symbols: [&str; 4], gap: &str) -> String {
    let symbol = |c| symbols["#.TP".find(c).unwrap()];
    MAZE.split('/')
        .map(|row| row.chars().map(symbol).collect::<Vec<_>>().join(gap) + "\n")
        .collect()
}

fn files() -> Vec<String> {
    let marked = [
        (["X", "0", "S", "E"], " "),
        (["x", ".", "s", "g"], ""),
        (["W", " ", "A", "B"], ""),
        (["1", "0", "S", "F"], ";"),
        (["1", "", "S", "T"], ","),
        (["█", "·", "s", "m"], ""),
        (["⬛", "⬜", "T", "P"], ""),
        (["Wall", "Floor", "Start", "Goal"], "\t"),
    ];
    let unmarked = [
        (["1", "0"], ""),
        (["TRUE", "FALSE"], " "),
        (["17", "-1"], ","),
        (["\"17\"", "\"-1\""], ", "),
        (["17", "−1"], ";"),
        (["0", "-1"], ","),
    ];
    let placed = |([wall, floor], gap): ([&str; 2], &str)| {
        STARTS.to_owned() + &written([wall, floor, floor, floor], gap)
    };
    marked
        .map(|(symbols, gap)| written(symbols, gap))
        .into_iter()
        .chain(unmarked.map(placed))
        .collect()
}

#[test]
fn a_maze_is_the_same_in_any_conventional_symbols() {
    for text in files() {
        assert_eq!((seen(&text).as_str(), codes(&parse(&text))), (MAZE, vec![]), "{text}");
    }
}

#[test]
fn the_assumed_legend_gives_the_same_level_when_it_is_pasted() {
    let samples =
        SAMPLES.iter().map(|sample| sample.0.to_owned()).filter(|it| !it.starts_with("legend"));
    for text in files().into_iter().chain(samples).chain(["E..S.#E\n.#.#...".to_owned()]) {
        let level = parse(&text);
        let is_known =
            matches!(level.format, Format::Trollpath | Format::MovingAi | Format::Sokoban);
        assert_eq!(level.assumed_legend.is_none(), is_known, "{text}");
        let Some(legend) = &level.assumed_legend else { continue };
        let again = &all_levels(text.as_bytes(), &flags(&[(Key::Legend, &legend.to_string())]))[0];
        assert_eq!(
            (&again.grid, sketch(again), &again.assumed_legend),
            (&level.grid, sketch(&level), &None),
            "{text}"
        );
    }
}

#[test]
fn a_convention_holds_where_nothing_speaks_against_it() {
    for (text, read) in [
        ("11111\n1S1E1\n11111", "#####/#T#P#/#####"),
        ("S0000\n01110\n0000E", "T..../.###./....P"),
        ("from: 0,0\nto: 2,2\n00000\n01110\n01010\n01110\n00000", "T..../.###./.#P#./.###./....."),
        ("S.X.\n.X.T", "T.#./.#.P"),
        ("S.X.E", "T.#.P"),
        ("11111\n1S.E1\n11111", "#####/#T.P#/#####"),
        ("=====\n=T~P=\n=====", "=====/=T~P=/====="),
        ("o---o\n|S E|\no---o", "#####/#T.P#/#####"),
    ] {
        assert_eq!((seen(text).as_str(), codes(&parse(text))), (read, vec![]));
    }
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
fn a_name_is_a_whole_cell_if_the_table_has_one() {
    let read = |text: &str, legend| {
        sketch(&all_levels(text.as_bytes(), &flags(&[(Key::Legend, legend)]))[0])
    };
    assert_eq!(read("S,30,1,0,E", "30=swamp"), "T~#.P");
    assert_eq!(read("S,1,3,0,E", "30=swamp"), "T#~~P");
    assert_eq!(read("S,-1,1,0,E", "-1=road"), "T=#.P");
    assert_eq!(read("S130E", "30=swamp"), "T#~~P");
}

#[test]
fn numbers_are_costs_where_the_format_says_so() {
    let costs = |level: &Level| -> Vec<_> {
        level.grid.tiles().iter().map(|it| if it.blocks() { 0 } else { it.cost_factor() }).collect()
    };
    let said =
        |text: &str| all_levels(format!("format: costs\n{text}").as_bytes(), &flags(&[])).remove(0);
    assert_eq!(costs(&said("S12\n09E")), [1, 1, 2, 0, 9, 1]);
    assert_eq!(costs(&said("S 0 #\n-1 4 E")), [1, 1, 0, 0, 4, 1]);
    assert_eq!(costs(&said("1 2 3 4\n2 2 2 2")), [1, 2, 3, 4, 2, 2, 2, 2]);
    assert_eq!(costs(&said("S,10,255\n1,1.0,E")), [1, 10, 255, 1, 1, 1]);
    assert!(refusal("format: costs\nS,10,256\n1,1,E").message.starts_with("`256`"));
}
