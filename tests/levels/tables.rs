//! Finding the table among whatever stands around it.
#![cfg(test)]

use trollpath::internals::formats;
use trollpath::internals::level::{Code, Format, Key, Settings};

use crate::support::{all_levels, codes, flags, parse, refusal, seen, sketch};

const ROWS: [&str; 4] = ["S..#.", ".#.#.", ".#...", "...#E"];
const READ: &str = "T..#./.#.#./.#.../...#P";

fn drawn(row: impl Fn(usize, &str) -> String) -> String {
    ROWS.iter().enumerate().map(|(y, cells)| row(y, cells) + "\n").collect()
}

fn joined(cells: &str, quote: &str, gap: &str) -> String {
    cells.chars().map(|c| format!("{quote}{c}{quote}")).collect::<Vec<_>>().join(gap)
}

#[test]
fn a_prefix_on_every_row_is_no_cell() {
    let prefixes: [fn(usize) -> String; 8] = [
        |_| "D:".into(),
        |_| "// ".into(),
        |_| "> ".into(),
        |y| format!("{y}: "),
        |y| format!("line {y}:"),
        |y| format!("row{y} = "),
        |y| format!("{:2} | ", y + 9),
        |y| format!("{y} "),
    ];
    for prefix in prefixes {
        let text = drawn(|y, row| prefix(y) + row);
        assert_eq!(seen(&text), READ, "{text}");
    }
}

#[test]
fn words_settings_and_figures_around_it_are_no_rows() {
    for (before, after) in [
        ("NAME: yard\nMAP\n", "ENDMAP\n"),
        ("BEGIN\n", "EOF\n"),
        ("[level]\nname=Cave\n", "end\n"),
        ("NO ./north.xpm\nF 220,100,0\nC 225,30,0\n\n", ""),
        ("", "\nF 220,100,0\nC 225,30,0\n"),
        ("Maze 3 (hard)\n-----\n", ""),
        ("MAZE = \"\"\"\n", "\"\"\"\n"),
    ] {
        for gap in ["", " ", ","] {
            let text = format!("{before}{}{after}", drawn(|_, row| joined(row, "", gap)));
            assert_eq!(seen(&text), READ, "{text}");
        }
    }
}

#[test]
fn a_list_in_any_language_is_a_table() {
    let lists = |open: &str, close: &str, gap: &str| {
        ROWS.map(|row| format!("{open}{}{close}", joined(row, "'", gap)))
    };
    for text in [
        format!("maze = [{}]", lists("[", "]", ", ").join(", ")),
        format!("array([{}], dtype='<U1')", lists("[", "]", ", ").join(",\n       ")),
        format!("[{}]", lists("[", "]", " ").join("\n ")),
        format!("map = [{}];", lists("", "", " ").join(";\n       ")),
        format!("grid:\n{}", lists("  - [", "]", ", ").join("\n")),
        format!("rows:\n{}", drawn(|_, row| format!("  - \"{row}\""))),
        drawn(|y, row| format!("{} DATA \"{row}\"", 100 + 10 * y)),
        format!(
            "#define R 4\nchar m[R][5] = {{\n{}\n}};\nint src[] = {{0, 0}};",
            lists("{", "},", ",").join("\n")
        ),
        format!(
            "const map = [\n{}];\nexport default map;",
            drawn(|_, row| format!("  \"{row}\", // a row"))
        ),
    ] {
        assert_eq!(seen(&text), READ, "{text}");
    }
}

#[test]
fn a_markdown_table_loses_its_headings() {
    let cells = |row: &str| joined(&row.replace('.', " "), "", " | ");
    let plain = drawn(|_, row| format!("| {} |", cells(row)));
    let numbered = drawn(|y, row| format!("| {y} | {} |", cells(row)));
    for text in [
        format!("| 0 | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n{plain}"),
        format!("# Yard\n\n| A | B | C | D | E |\n|:-:|:-:|:-:|:-:|:-:|\n{plain}"),
        format!("|   | 0 | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|-|\n{numbered}"),
    ] {
        assert_eq!(seen(&text), READ, "{text}");
    }
}

#[test]
fn a_cell_is_a_grapheme_whatever_its_style() {
    let text = "🧑‍🌾⬜️⬛️⬜\n⬛⬜️⬜️🇸🇪";
    let legend = flags(&[(Key::Legend, "🧑‍🌾=troll 🇸🇪=player ⬛=wall ⬜️=floor")]);
    let level = &all_levels(text.as_bytes(), &legend)[0];
    assert_eq!((sketch(level).as_str(), codes(level)), ("T.#./#..P", vec![]));
}

#[test]
fn a_cell_may_be_a_word() {
    let word = |c| match c {
        '#' => "wall",
        '.' => "floor",
        'S' => "start",
        _ => "goal",
    };
    for gap in [",", " ", "\t"] {
        assert_eq!(
            seen(&drawn(|_, row| row.chars().map(word).collect::<Vec<_>>().join(gap))),
            READ
        );
    }
}

#[test]
fn a_sokoban_collection_is_its_boards() {
    let text = "::::::::\n:: Two ::\n::::::::\n\nFirst\n\n#####\n#@$.#\n#####\nAuthor: nobody\n\n\
                Solution\n\nrRlrlrlrlrlr\nlrlrlrlrlrlr\n\nSecond\n\n6#|#p-b.#|2(3#)\n";
    let levels = all_levels(text.as_bytes(), &flags(&[(Key::From, "3,1")]));
    let read: Vec<_> =
        levels.iter().map(|it| (it.title.clone().unwrap(), sketch(it), codes(it))).collect();
    let board = |title: &str, rows: &str| (title.to_owned(), rows.to_owned(), vec![]);
    assert_eq!(
        read,
        [board("First", "#####/#P.T#/#####"), board("Second", "######/#P.T.#/######")]
    );
    assert!(levels.iter().all(|level| level.format == Format::Sokoban));
    assert!(refusal("7#|#@-$-.#|2(#5-#|)7#").message.contains("run-length"));
}

#[test]
fn a_short_unknown_key_is_no_row() {
    let level = parse("version: 1\nzz: hello\n\n#####\n#T.P#");
    assert_eq!((sketch(&level).as_str(), codes(&level)), ("#####/#T.P#", vec![Code::UnknownKey]));
}

#[test]
fn a_file_with_no_table_is_refused() {
    for text in [
        "error[E0308]: mismatched types\n --> src/main.rs:4:9\n  |\n4 |     1 + 1\n  |     ^^^^^\n  |\n",
        "name,age,city\nAda,36,London\nAlan,41,Wilmslow\n",
        "fn main() {\n    println!(\"hello\");\n}\n",
        "2026-01-01 12:00:00 INFO started\n2026-01-01 12:00:01 WARN slow disk\n",
    ] {
        let error =
            formats::read(text.as_bytes(), &Settings::default()).and_then(|mut it| it.remove(0));
        assert!(error.unwrap_err().message.contains("no grid"), "{text}");
    }
}

#[test]
fn among_much_text_only_a_sure_map_counts() {
    let text = "//\n//===------===//\n//\n\n".to_owned() + &"some words of code\n".repeat(20);
    assert!(
        formats::read(text.as_bytes(), &Settings::default())
            .unwrap_err()
            .message
            .contains("no grid")
    );
    let vault = "NAME: a\nMAP\nxxxxxxx\nxS...Ex\nxxx.xxx\n  xxx\nENDMAP\n";
    assert_eq!(seen(&(text + vault)), "#######/#T...P#/###.###/..###..");
}

#[test]
fn ones_and_spaces_are_a_drawing_and_bars_may_part_numbers() {
    assert_eq!(seen("S    1\n   1  \n1 1  1\n1 1  E"), "T....#/...#../#.#..#/#.#..P");
    assert_eq!(seen("S|0|1\n0|0|E"), "T.#/..P");
}

#[test]
fn a_map_may_have_65_000_kinds_of_cell() {
    let table = |kinds: usize| {
        let cells: Vec<_> = (1..70_000).map(|n| (n % (kinds - 1) + 10).to_string()).collect();
        let (first, rest) = cells.split_at(999);
        "from: 0,0\nto: 0,0\n-1,".to_owned()
            + &[first]
                .into_iter()
                .chain(rest.chunks(1000))
                .map(|row| row.join(",") + "\n")
                .collect::<String>()
    };
    assert_eq!(parse(&table(65_000)).symbols.iter().count(), 65_000);
    assert!(refusal(&table(65_001)).message.contains("limit of 65,000"));
}

#[test]
fn a_spreadsheet_loses_its_headings_and_the_names_of_its_rows() {
    let names: [fn(usize) -> String; 6] = [
        |nth| nth.to_string(),
        |nth| (nth + 1).to_string(),
        |nth| ["A", "B", "C", "D", "E"][nth].into(),
        |nth| format!("V{}", nth + 1),
        |nth| format!("\"col{nth}\""),
        |nth| ["north", "east", "south", "west", "middle"][nth].into(),
    ];
    let maze = |cells: &str| cells.replace('.', "0").replace('#', "1");
    for (gap, across, down) in [",", ";", "\t", " "].into_iter().flat_map(|gap| {
        names.into_iter().flat_map(move |across| names.map(|down| (gap, across, down)))
    }) {
        let heading = (0..5).map(across).collect::<Vec<_>>().join(gap);
        let plain = drawn(|_, row| joined(&maze(row), "", gap));
        let labelled = drawn(|y, row| down(y) + gap + &joined(&maze(row), "", gap));
        for text in [format!("{heading}\n{plain}"), format!("{gap}{heading}\n{labelled}"), labelled]
        {
            assert_eq!(seen(&text), READ, "{text}");
        }
    }
}

#[test]
fn a_title_as_wide_as_the_grid_is_no_row() {
    for title in ["Maze1", "Lv. 2", "Caves", "迷宫", "1 = wall", "Floor 2"] {
        for text in
            [drawn(|_, row| row.into()), drawn(|_, row| row.replace('.', "0").replace('#', "1"))]
        {
            assert_eq!(seen(&format!("{title}\n{text}")), READ, "{title}\n{text}");
        }
    }
}

#[test]
fn the_code_around_an_array_sets_nothing() {
    let rows = drawn(|_, row| format!("    \"{row}\","));
    let text =
        format!("start = (3, 0)\nmoves = [(0, 1), (1, 0)]\nmaze = [\n{rows}]\nticks = 0\nelse:\n");
    let level = parse(&text);
    assert_eq!(
        (sketch(&level).as_str(), &level.settings, codes(&level)),
        (READ, &Settings::default(), vec![])
    );
}

#[test]
fn a_table_of_costs_loses_the_empty_cells_around_it() {
    let read = |text: &str| parse(&format!("format: costs\n{text}")).grid;
    for text in [
        "c1,c2,c3,\n1,10,1,\n5,1,1,\n",
        "c1,c2,c3\n1,10,1\n5,1,1\n,,\n,,\n",
        "Costs of the marsh,,\n,,\nc1,c2,c3\n1,10,1\n5,1,1\n",
    ] {
        assert_eq!(read(text), read("1,10,1\n5,1,1\n"), "{text}");
    }
    let parted = crate::support::choices("c1,c2,c3\n0,1,0\n\n0,1,0\n0,0,0\n");
    assert_eq!(parted[0].split('/').count(), 3);
}

#[test]
fn other_programs_tables_and_arrays_open() {
    for text in [
        "   0  1  2\n0  0  1  0\n1  0  1  0\n2  0  0  0\n\n[3 rows x 3 columns]",
        "     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    0    1    0\n[3,]    0    0    0",
        "# a,b,c\n0,1,0\n0,1,0\n0,0,0",
        ">>> g\narray([[0, 1, 0],\n       [0, 1, 0],\n       [0, 0, 0]])",
        "1 .#.\n2 .#.\n3 ...",
        "-1,-2147483600,-1\n-1,48,-1\n-1,-1,-1",
        "3 3\nS#E\n.#.\n...",
        "SXE\n.X.\n...",
        ",0.0,0.5,1.0\n2,0,1,0\n1,0,1,0\n0,0,0,0",
        ",A,B,C\nr1,0,1,0\nr2,0,1,0\nr3,0,0,0\nTotal,0,2,0",
        "|   | A | B | C |\n|---|---|---|---|\n| **1** | 0 | 1 | 0 |\n| **2** | 0 | 1 | 0 |\n| **3** | 0 | 0 | 0 |",
        "+---+---+---+\n|   | # |   |\n+---+---+---+\n|   | # |   |\n+---+---+---+\n|   |   |   |",
        "m = {\n {0,1,0},\n -- {1,1,1},\n {0,1,0},\n--[[\n {1,1,1},\n]]\n {0,0,0}\n}",
        "int m[3][3] = {\n /* 0 */ {0,1,0},\n/*\n {1,1,1},\n*/\n {0,1,0},\n {0,0,0}};",
        "# m = [[0,0,0],\n#      [0,0,0]]\nm = [[0,1,0],\n     [0,1,0],\n     [0,0,0]]",
        "m = {{0x00, 0x01, 0x00}, {0.0f, 1.0f, 0.0f}, {0u8, 0, 0}};",
        "m <- rbind(\n  c(0, 1, 0),\n  c(0, 1, 0),\n  c(0, 0, 0))",
        "let m = [\n [T::Floor, T::Wall, T::Floor],\n [T::Floor, T::Wall, T::Floor],\n [T::Floor, T::Floor, T::Floor]];",
        "m = \"\"\".#.\n.#.\n...\n\"\"\"",
        "let m = r#\"\n.#.\n.#.\n...\n\"#;",
        "const m = `\n.#.\n.#.\n...\n`;",
    ] {
        assert_eq!(seen(&format!("start: 0,0\ngoal: 2,0\n\n{text}\n")), "T#P/.#./...", "{text}");
    }
    assert_eq!(seen("S\t1\tE\n\t1\t\n\t\t\n"), "T#P/.#./...");
    assert_eq!(seen("11111\n1S  1\n1 1E1\n11111"), "#####/#T..#/#.#P#/#####");
}

#[test]
fn an_array_whose_lines_are_not_its_rows_is_refused() {
    for (text, cause) in [
        ("m = [\n [1] * 3,\n [1, 0, 1],\n [1, 0, 1],\n]", "that the program computes"),
        ("m = [\n [1, 0] * 2,\n [1, 0, 1],\n [1, 0, 1],\n]", "that the program computes"),
        ("m = [\n \"#\" * 4,\n \"#..#\",\n \"#.##\",\n]", "that the program computes"),
        ("int m[3][3] = {\n {0,1,0},\n {0,1,0},\n {0}\n};", "too few cells"),
        ("int m[4][3] = {\n 0,1,0, 0,1,0,\n 0,1,0, 0,0,0\n};", "the array is 4 by 3"),
        ("m = np.array([0,1,0,0,1,0,\n 0,1,0,0,0,0]).reshape(4,3)", "the array is 4 by 3"),
        ("m <- matrix(c(0,0,0,\n 1,1,0,\n 0,0,0), nrow = 3)", "by columns"),
    ] {
        assert!(refusal(text).message.contains(cause), "{text}: {}", refusal(text));
    }
}
