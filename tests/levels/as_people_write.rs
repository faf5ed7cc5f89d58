//! Mazes as they turn up in course work: numbered, double-spaced, or copied out of a program.
#![cfg(test)]

use trollpath::internals::level::Settings;

use crate::support::{all_levels, codes, parse, refusal, seen, sketch};

const MAZE: &str = "#######\n#S..#.#\n#.#..E#\n#######\n";
const READ: &str = "#######/#T..#.#/#.#..P#/#######";

fn sketches(text: &str) -> Vec<String> {
    all_levels(text.as_bytes(), &Settings::default()).iter().map(sketch).collect()
}

#[test]
fn headings_rules_and_fences_are_no_rows() {
    for (before, after) in [
        ("LEVEL 1\n", ""),
        ("MAP 2\n", "END\n"),
        ("#1\n", ""),
        ("---\ntitle: Cellar\n---\n", ""),
        ("Cellar\n============\n", ""),
        ("7 4 1 1 5 2\n", ""),
        ("4 by 7\n(1,1)\n(5,2)\n", ""),
        ("N=4\n", ""),
        ("", "---\n"),
        ("Here it is:\n~~~\n", "~~~\nGood luck!\n"),
    ] {
        let text = format!("{before}{MAZE}{after}");
        assert_eq!((seen(&text).as_str(), codes(&parse(&text))), (READ, vec![]), "{text}");
    }
    for between in ["LEVEL 2", "---", "=========="] {
        assert_eq!(sketches(&format!("{MAZE}{between}\n{MAZE}")), [READ; 2], "{between}");
    }
}

#[test]
fn rows_that_look_like_them_are_still_rows() {
    assert_eq!(seen("MAP..\nT...."), "MAP../T....");
    assert_eq!(seen("T.P\n###\n==="), "T.P/###/===");
    assert_eq!(seen("T..P\n~~~\n....\n~~~"), "T..P/~~~./..../~~~.");
}

#[test]
fn a_double_spaced_drawing_is_one_level() {
    for maze in [MAZE.to_owned(), MAZE.replace('.', " "), MAZE.replace('#', "X")] {
        assert_eq!(seen(&maze.replace('\n', "\n\n")), READ, "{maze}");
    }
    assert_eq!(parse(&format!("Cellar\n\n{}", MAZE.replace('\n', "\n\n"))).about, [""; 0]);
    assert_eq!(sketches("T..P\n\nT#.P\n\n----\n\nS..E"), ["T..P", "T#.P", "T..P"]);
}

#[test]
fn two_spaces_may_stand_between_cells() {
    assert_eq!(seen("S  .  #\n#  .  E"), "T.#/#.P");
    assert_eq!(seen("T  #  #\n#  #  P"), "T..#..#/#..#..P");
}

#[test]
fn coordinates_around_a_table_are_no_rows() {
    assert_eq!(seen("4 2 0 0 3 1\nS 0 1 0\n1 0 0 E\n"), "T.#./#..P");
    assert_eq!(seen("S 0 1 0\n1 0 0 E\n3 2\n4 3\n"), "T.#./#..P");
}

#[test]
fn a_grid_may_be_copied_out_of_a_program() {
    for text in [
        "maze = [\n    [0, 1, 0],\n    [0, 0, 0],\n]\n",
        "maze = np.array([[0, 1, 0],\n                 [0, 0, 0]])\n",
        "[[0 1 0]\n [0 0 0]]\n",
        "[0, 1, 0]\n[0, 0, 0]\n",
        "int[][] maze = new int[][] {\n  {0,1,0},\n  {0,0,0}\n};\n",
        "[[False, True, False],\n [False, False, False],\n]",
        "['.', '#', ' ']\n['.', '.', '.']\n",
        "MAZE = (\n  \".#.\",\n  \"...\",\n)\n",
    ] {
        assert_eq!(seen(&format!("from: 0,0\nto: 2,0\n{text}")), "T#P/...", "{text}");
    }
    for broken in ["[[0, 1],\n [0, 0],\n [0, oops]]", "[[0, 1],\n [0, 0],\n"] {
        assert!(refusal(broken).message.contains("not valid JSON"), "{broken}");
    }
}

#[test]
fn json_may_use_other_common_names() {
    let json = r#"{"layout": [[0,1,0],[0,0,0]], "start": {"row": 1, "col": 0}, "exit": [2, 0]}"#;
    assert_eq!(seen(json), ".#P/T..");
}

#[test]
fn the_help_for_a_missing_marker_suits_the_format() {
    for (text, help) in [
        ("P..", "mark its tile with `T`, or give `--from X,Y`"),
        ("type octile\nheight 1\nwidth 2\nmap\n..", "give `--from X,Y`"),
        ("#####\n#@$.#\n#####", "give `--from X,Y`, or put `from: X,Y` above the grid"),
        (
            "legend: T=tree\nTTTT\nT.PT\nT..T\nTTTT",
            "give `--from X,Y`, or put `from: X,Y` above the grid",
        ),
        ("[[0, 0]]", "add `\"start\": [x, y]` beside the grid, or give `--from X,Y`"),
        (
            "version: 1\nS...X",
            "if `S` is the troll, say so with `legend: S=troll`; or give `--from X,Y`",
        ),
    ] {
        assert_eq!(parse(text).warnings[0].help, help, "{text}");
    }
}

#[test]
fn a_file_that_only_goes_on_is_given_up() {
    for (line, times, limit) in [("\n", 1_000_001, "1,000,000"), ("0,1,0\n\n", 100_010, "4,096")] {
        let error = refusal(&line.repeat(times));
        assert!(error.message.contains(&format!("limit of {limit}")), "{error}");
    }
}
