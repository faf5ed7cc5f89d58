//! The same level, saved another way, is the same level.
#![cfg(test)]

use trollpath::internals::level::{Format, Settings};

use crate::support::{SAMPLES, all_levels, codes, parse, sketch, utf16};

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn ways_to_save(text: &str, format: Format) -> Vec<Vec<u8>> {
    let mut texts = vec![
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        format!("\u{feff}{text}"),
        format!("{text}\u{1a}"),
        text.trim_end().to_owned(),
        format!("\n \n{text}\n\n"),
        each_line(text, |line| format!("{line}  ")),
        each_line(text, |line| format!("{line}\t")),
        each_line(text, |line| format!("    {line}")),
        each_line(text, |line| format!("\t{line}")),
        format!("The old cellar\n{text}"),
        format!("The old cellar\n\n{text}\nDrawn last winter.\n"),
        format!("```text\n{text}```\n"),
        format!("~~~\n{text}~~~\n"),
        format!("# Cellar\n\nSee below:\n\n```\n{text}```\n\n---\n1. Run it.\n"),
    ];
    if !matches!(format, Format::Json | Format::MovingAi) && !text.contains(':') {
        let grid = parse(text).grid;
        let (width, height) = (grid.width(), grid.height());
        texts.extend(
            [format!("{height} {width}"), format!("{width}x{height}")]
                .map(|size| format!("{size}\n{text}")),
        );
        texts.push(format!("moves: 4\n{text}"));
        for separator in [",", ";", "\t", " ", ", "] {
            let cells = |line: &str| line.chars().map(String::from).collect::<Vec<_>>();
            texts.push(each_line(text, |line| cells(line).join(separator)));
        }
        texts.push(each_line(text, |line| {
            line.chars().map(|c| c.to_string().replace(' ', "")).collect::<Vec<_>>().join(";")
        }));
    }
    let mut files: Vec<_> = texts.into_iter().map(String::into_bytes).collect();
    files.extend(
        [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&format!("\u{feff}{text}"), order)),
    );
    files
}

#[test]
fn every_format_survives_every_way_of_saving() {
    let mut misread = Vec::new();
    for (text, format, read) in SAMPLES {
        let expected = (format, read.to_owned(), codes(&parse(text)));
        for bytes in ways_to_save(text, format) {
            let levels = trollpath::internals::formats::read(&bytes, &Settings::default());
            match levels.as_deref() {
                Ok([Ok(level)]) if (level.format, sketch(level), codes(level)) == expected => {}
                _ => misread.push(String::from_utf8_lossy(&bytes).into_owned()),
            }
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[test]
fn a_bad_byte_does_no_harm_in_a_title_and_is_an_error_in_the_grid() {
    for title in [&b"title: Caf\xe9"[..], b"Caf\xe9 1", b"\xcb\xe0\xe1\xe8\xf0\xe8\xed\xf2"] {
        let level = &all_levels(&[title, b"\nT.#P\n...."].concat(), &Settings::default())[0];
        assert_eq!((sketch(level).as_str(), level.title.is_some()), ("T.#P/....", true));
    }
    let unmarked = utf16("T.#P\n", u16::to_le_bytes);
    for file in
        [&b"T.\xdb.P\n....."[..], b"version: 1\nT\xdbP", b"\xdb\xdb\xdb\xdb\n\xdbSE\xdb", &unmarked]
    {
        let levels = trollpath::internals::formats::read(file, &Settings::default());
        let error = levels.and_then(|mut all| all.remove(0)).unwrap_err();
        assert!(error.message.ends_with("as UTF-8"), "{error}");
    }
    assert_eq!(sketch(&parse("version: 1\nT\u{fffd}P")), "T.P");
}
