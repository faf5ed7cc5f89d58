//! Shorthand that the tests share, and one small file of each format.
#![cfg(test)]

use trollpath::internals::formats;
use trollpath::internals::formats::{Original, PatchError};
use trollpath::internals::grid::Pos;
use trollpath::internals::level::{
    Choice, Code, Format, Key, Level, LevelError, Project, Settings,
};

/// A file, its format, and its [`sketch`].
pub const SAMPLES: [(&str, Format, &str); 12] = [
    ("#####\n#T.~#\n#.#P#\n#####\n", Format::Trollpath, "#####/#T.~#/#.#P#/#####"),
    ("S..#\n.#.#\n...E\n", Format::Maze, "T..#/.#.#/...P"),
    ("##B##\n#   #\nA # #\n#####\n", Format::Maze, "##P##/#...#/T.#.#/#####"),
    ("+-+-+\n|S| |\n|  G|\n+---+\n", Format::Maze, "#####/#T#.#/#..P#/#####"),
    ("╔═══╗\n║s f║\n╚═══╝\n", Format::Maze, "#####/#T.P#/#####"),
    ("%%%%%\n%P  %\n% %.%\n%%%%%\n", Format::Pacman, "#####/#T..#/#.#P#/#####"),
    ("%%%%%\n%Po.%\n%.%G%\n%%%%%\n", Format::Pacman, "#####/#P..#/#.#T#/#####"),
    ("  ###\n###.#\n#@ $#\n#####\n", Format::Sokoban, "#####/###T#/#P..#/#####"),
    ("S010\n1010\n000E\n", Format::Digits, "T.#./#.#./...P"),
    ("legend: 1=road 2=floor\n2222\n1T11\n2222\n", Format::Digits, "..../=T==/...."),
    ("type octile\nheight 2\nwidth 4\nmap\n.@TW\nGS.O\n", Format::MovingAi, "P#^≈/..T#"),
    (
        "{\"grid\": [[0, 1, 0],\n  [0, 0, 0]],\n \"start\": [0, 0], \"goal\": [2, 0]}\n",
        Format::Json,
        "T#P/...",
    ),
];

/// The level in the level file's characters, with `/` between rows.
pub fn sketch(level: &Level) -> String {
    let (trolls, grid) = (level.troll_starts(), &level.grid);
    let glyph = |at: Pos| match level.waypoints.iter().find(|point| point.at == at) {
        _ if trolls.contains(&at) => 'T',
        _ if level.player_start() == Some(at) => 'P',
        Some(point) => point.letter.unwrap_or('*'),
        None => match grid.tile(at).to_string().as_str() {
            "floor" => '.',
            "road" => '=',
            "swamp" => '~',
            "water" => '≈',
            "tree" => '^',
            _ => '#',
        },
    };
    let row = |y| (0..grid.width()).map(|x| glyph(Pos::new(x, y))).collect::<String>();
    (0..grid.height()).map(row).collect::<Vec<_>>().join("/")
}

#[track_caller]
pub fn parse(text: &str) -> Level {
    formats::parse(text).unwrap_or_else(|error| panic!("{error}, in:\n{text}"))
}

#[track_caller]
pub fn seen(text: &str) -> String {
    sketch(&parse(text))
}

#[track_caller]
pub fn refusal(text: &str) -> LevelError {
    match formats::parse(text) {
        Ok(level) => panic!("read as {}", sketch(&level)),
        Err(error) => error,
    }
}

/// The level that each choice gives, when the reader asks about the first level of `text`.
#[track_caller]
pub fn offered(text: &str, flags: &Settings) -> Vec<Level> {
    let first = |flags: &Settings| formats::read(text.as_bytes(), flags)?.remove(0);
    let error = first(flags).map(|level| sketch(&level)).expect_err(text);
    assert!((1..=6).contains(&error.choices.len()), "{error:?}, in:\n{text}");
    let only = |choice: &Choice| first(&choice.added_to(flags)).unwrap();
    error.choices.iter().map(only).collect()
}

/// The [`sketch`] of each of those.
#[track_caller]
pub fn choices(text: &str) -> Vec<String> {
    offered(text, &Settings::default()).iter().map(sketch).collect()
}

pub fn flags(values: &[(Key, &str)]) -> Settings {
    let mut settings = Settings::default();
    for &(key, value) in values {
        settings.set(key, value).unwrap();
    }
    settings
}

#[track_caller]
pub fn all_levels(bytes: &[u8], flags: &Settings) -> Vec<Level> {
    formats::read(bytes, flags).unwrap().into_iter().map(Result::unwrap).collect()
}

/// Saves `edited` into a file that is in no project.
pub fn patch(
    bytes: &[u8],
    number: usize,
    flags: &Settings,
    edited: &Level,
) -> Result<Vec<u8>, PatchError> {
    Original { bytes, number, flags, project: &Project::default(), ignored: &[] }.patch(edited)
}

pub fn codes(level: &Level) -> Vec<Code> {
    level.warnings.iter().map(|warning| warning.code).collect()
}

pub fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}
