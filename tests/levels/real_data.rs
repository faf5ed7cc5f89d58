//! Maps that other people made, from the folder that `TROLLPATH_DATA` names.
#![cfg(test)]

use std::fs;
use std::path::PathBuf;

use assert_cmd::output::OutputOkExt;
use trollpath::internals::formats;
use trollpath::internals::grid::Regions;
use trollpath::internals::level::{Code, Format, Level, LevelError, Settings};

use crate::common::binary;
use crate::support::codes;

fn data() -> PathBuf {
    std::env::var_os("TROLLPATH_DATA").expect("TROLLPATH_DATA must name the folder of maps").into()
}

#[derive(serde::Deserialize)]
struct Run {
    steps: u32,
    cost: f64,
}

#[test]
#[ignore = "needs TROLLPATH_DATA"]
fn every_file_agrees_with_its_published_answer() {
    let data = data();
    let answers = fs::read_to_string(data.join("answers.tsv")).unwrap();
    assert!(answers.lines().count() > 1);
    for row in answers.lines().skip(1) {
        let [file, flags, steps, cost] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = |moves| -> Run {
            let mut command = binary();
            command.args(["run", "--json", "-m", "astar", "--moves", moves]).arg(data.join(file));
            serde_json::from_slice(&command.args(flags.split_whitespace()).unwrap().stdout).unwrap()
        };
        assert_eq!(run("4").steps.to_string(), steps, "{file}");
        assert_eq!(format!("{:.3}", run("8").cost), cost, "{file}");
    }
}

#[test]
#[ignore = "needs TROLLPATH_DATA"]
fn the_files_without_an_answer_open_as_they_should() {
    let data = data();
    let read = |file: &str| -> Vec<Result<Level, LevelError>> {
        formats::read(&fs::read(data.join(file)).unwrap(), &Settings::default()).unwrap()
    };
    let only = |file| {
        let [level] = <[_; 1]>::try_from(read(file)).unwrap();
        level
    };
    for (file, count) in [("sokoban/microban_155.xsb", 155), ("sokoban/YASGen.sok", 28)] {
        let levels: Vec<_> = read(file).into_iter().map(Result::unwrap).collect();
        assert_eq!(levels.len(), count);
        for level in levels {
            assert_eq!((level.format, codes(&level)), (Format::Sokoban, vec![Code::MissingMarker]));
        }
    }
    assert_eq!(read("sokoban/YASGen.sok").remove(1).unwrap().title.unwrap(), "YASGen 2");

    let rooms = read("roguelike/isaac-basement.txt");
    let has_two_players = |number: &usize| {
        rooms[number - 1].as_ref().is_err_and(|error| error.message.contains("two players"))
    };
    assert_eq!((rooms.len(), rooms.iter().flatten().count()), (17, 1));
    assert_eq!((1..=17).filter(has_two_players).collect::<Vec<_>>(), [3, 4, 5, 7, 10, 16]);
    assert!(rooms[1].as_ref().unwrap_err().message.starts_with("`c`"));

    assert_eq!(Regions::of(&only("roguelike/nuggets-main.txt").unwrap().grid).sizes().len(), 1);
    let classic = only("pacman/mediumClassic.lay").unwrap();
    assert_eq!(
        (classic.trolls.len(), classic.player.is_some(), codes(&classic)),
        (2, true, vec![])
    );
    assert_eq!(only("digits/01-packed-utf16le.txt").unwrap().format, Format::Digits);
    assert!(only("digits/012-pfrnns.csv").unwrap_err().message.starts_with("`2`"));
    let corner = only("misc/hog2-octile-corner-battleground.map").unwrap_err();
    assert!(corner.message.contains("octile-corner"));
}
