//! Each limit lets through what is at it, and refuses by name what is past it.
#![cfg(test)]

use std::io::{self, Read};

use trollpath::internals::formats;
use trollpath::internals::level::{self, MAX_FILE_BYTES, Settings};

use crate::support::{parse, refusal};

#[test]
fn a_map_may_have_4096_tiles_a_side() {
    let forms: [fn(usize) -> String; 6] = [
        |n| format!("TP{}", ".".repeat(n - 2)),
        |n| format!("T\nP\n{}", ".\n".repeat(n - 2)),
        |n| format!("S,E{}", ",0".repeat(n - 2)),
        |n| format!("S,E\n{}", "0,0\n".repeat(n - 1)),
        |n| format!("[[0]{}]", ",[0]".repeat(n - 1)),
        |n| format!("type octile\nheight 1\nwidth {n}\nmap\n{}", ".".repeat(n)),
    ];
    for form in forms {
        let grid = parse(&form(4096)).grid;
        assert_eq!(grid.width().max(grid.height()), 4096);
        assert!(refusal(&form(4097)).message.contains("limit of 4,096"));
    }
}

#[test]
fn a_map_that_is_far_too_tall_does_not_hide_the_next_level() {
    let file = format!("{}\nT#P\nP", "..\n".repeat(20_000));
    let levels = formats::read(file.as_bytes(), &Settings::default()).unwrap();
    let lines: Vec<_> =
        levels.into_iter().map(|level| level.unwrap_err().place.unwrap().line).collect();
    assert_eq!(lines, [4097, 20_003]);
}

#[test]
fn a_header_may_have_a_million_values() {
    let links = format!("links: {}\nT.P", "A-B ".repeat(1_000_001));
    assert!(refusal(&links).message.contains("limit of 1,000,000"));
}

#[test]
fn a_level_may_have_10_000_trolls() {
    let army = format!("version: 1\n\n{}", format!("{}\n", "T".repeat(100)).repeat(100));
    assert_eq!(parse(&format!("{army}P")).trolls.len(), 10_000);
    assert!(refusal(&format!("{army}TP")).message.contains("limit of 10,000"));
    let by_header = format!("{}T.P", "from: 0,0\n".repeat(10_001));
    assert!(refusal(&by_header).message.contains("limit of 10,000"));
}

#[test]
fn a_route_may_have_10_million_moves() {
    assert_eq!(parse("route: E9999999 W\nT.P").settings.route.unwrap().end(), 10_000_000);
    for route in ["E9999999\nroute: W2", "wait99999999999999999999999"] {
        assert!(refusal(&format!("route: {route}\nT.P")).message.contains("limit of 10 million"));
    }
}

#[test]
fn json_may_be_nested_64_deep() {
    let nested = |n| format!("{{\"grid\": [[0]], \"x\": {}{}}}", "[".repeat(n), "]".repeat(n));
    assert_eq!(parse(&nested(63)).grid.width(), 1);
    assert!(refusal(&nested(64)).message.contains("limit of 64"));
    assert!(refusal(&"[".repeat(100_000)).message.contains("limit of 64"));
}

#[test]
fn a_file_may_have_64_mib() {
    let stream = |length: usize| io::repeat(b'.').take(length as u64);
    assert_eq!(level::read_stream(stream(MAX_FILE_BYTES)).unwrap().len(), 64 << 20);
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    for error in [
        level::read_stream(io::repeat(b'.')).unwrap_err(),
        level::read_file(file.path()).unwrap_err(),
        formats::read(&vec![0; MAX_FILE_BYTES + 1], &Settings::default()).unwrap_err(),
    ] {
        assert!(error.message.contains("limit of 64 MiB"));
    }
}
