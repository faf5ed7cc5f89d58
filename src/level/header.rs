//! The `key: value` lines of one level.

use crate::grid::{Pos, Tile};
use crate::level::source::{Origins, Place, Span, Text};
use crate::level::value::{Word, quoted, same_name};
use crate::level::{Code, Key, LevelError, Script, SettingError, Settings, Warning};
use crate::text::{nearest, printable};

/// Keys that level collections use, and that say nothing about a run.
const IGNORED: [&str; 5] = ["author", "date", "id", "name", "comment"];

const MAX_VALUES: usize = 1_000_000;

/// The lines of a level that are not rows.
#[derive(Default)]
pub(crate) struct Notes {
    pub header: Vec<Span>,
    pub lost_colons: Vec<Span>,
    pub titles: Vec<Span>,
    pub size: Option<Span>,
    /// The `version` line.
    pub version: Option<Span>,
}

impl Notes {
    pub fn append(&mut self, later: Self) {
        self.header.extend(later.header);
        self.lost_colons.extend(later.lost_colons);
        self.titles.extend(later.titles);
        self.size = self.size.or(later.size);
        self.version = self.version.or(later.version);
    }
}

#[derive(Default)]
pub(crate) struct Header {
    pub title: Option<String>,
    pub about: Vec<String>,
    pub script: Script,
    pub under: Vec<(Pos, Tile)>,
    /// What `start` and `goal` say.
    pub starts: [Option<Pos>; 2],
    pub settings: Settings,
    /// The same without the flags, once those are laid over them.
    pub own: Settings,
    pub origins: Origins,
    pub warnings: Vec<Warning>,
}

impl Header {
    pub fn read(
        text: &Text,
        notes: &Notes,
        rows: Span,
        is_sokoban: bool,
    ) -> Result<Self, LevelError> {
        let mut header = Self::default();
        header.origins.text = Text::clone(text);
        let mut latest = [None; Key::ALL.len()];
        let mut values = Vec::new();
        for &line in &notes.header {
            let Some((name, value)) = line.of(text).split_once(':') else { continue };
            let value = without_empty_cells(value, rows.of(text));
            let (name, value) = (line.locate(text, name.trim()), line.locate(text, value.trim()));
            let Some(key) = Key::named(name.of(text)) else {
                let (written, has_room) = (name.of(text), header.warnings.len() < Warning::MOST);
                let near = has_room.then(|| nearest(written, Key::ALL.map(Key::name))).flatten();
                // Sokoban's notes may have any key.
                let is_note =
                    is_sokoban && (near.is_none() || written.starts_with(char::is_uppercase));
                if !is_note && !IGNORED.iter().any(|key| same_name(written, key)) {
                    let comment = "start the line with `;` to make it a comment".to_owned();
                    let help = near.map_or(comment, |key| format!("did you mean `{key}`?"));
                    let message = format!(
                        "{} is not a header key, so the line does nothing",
                        quoted(written)
                    );
                    header.warn(text, name, &message, &help);
                }
                continue;
            };
            // Each word of a list is a value of its own.
            let (is_list, before) = (matches!(key, Key::Links | Key::Allow), values.len());
            let words = Word::new(value.of(text)).items().map(|word| value.slice(word.span()));
            values.extend(words.take(if is_list { MAX_VALUES + 1 } else { 0 }).map(|it| (key, it)));
            values.extend(Some((key, value)).filter(|_| !is_list));
            if values.len() > MAX_VALUES {
                let message = "the header has more values than the limit of 1,000,000";
                return Err(LevelError::new(message).at(Place::new(text, name)));
            }
            match header.take(key, value.of(text)) {
                Ok(()) => {}
                Err(error) if key.may_be_a_note() => {
                    let message = format!("{}, so this `{key}` line does nothing", error.message);
                    header.warn(text, value.slice(error.span), &message, &error.help);
                    values.truncate(before);
                    continue;
                }
                Err(error) => {
                    let place = Place::new(text, value.slice(error.span));
                    return Err(LevelError::new(error.message).with_help(error.help).at(place));
                }
            }
            if !key.repeats()
                && let Some(earlier) = latest[key as usize].replace(value)
                && key != Key::Title
                && earlier.of(text) != value.of(text)
            {
                let message = format!("`{key}` is set again on line {}, which wins", value.line);
                header.warn(text, earlier, &message, "remove one of the two lines");
            }
        }
        header.take_titles(text, notes, rows);
        values.retain(|&(key, value)| latest[key as usize].is_none_or(|last| last == value));
        values.sort_by_key(|&(key, _)| key);
        header.origins.values = values;
        Ok(header)
    }

    fn take(&mut self, key: Key, value: &str) -> Result<(), SettingError> {
        let word = Word::new(value);
        match key {
            Key::Title => self.title = (!value.is_empty()).then(|| printable(value)),
            Key::About => self.about.push(printable(value)),
            Key::Say | Key::Ask | Key::Survive | Key::Inside => self.script.set(key, word)?,
            Key::Version => check_version(word)?,
            Key::Start | Key::Goal => {
                self.starts[usize::from(key == Key::Goal)] = Some(word.pos()?);
            }
            Key::Under => self.under.push(parse_under(word)?),
            _ => self.settings.set(key, value)?,
        }
        Ok(())
    }

    /// The first line of text above the grid is the title, unless a key gives one. The rest are
    /// `about`.
    fn take_titles(&mut self, text: &Text, notes: &Notes, rows: Span) {
        for &line in &notes.lost_colons {
            let written = line.of(text).trim();
            let (name, value) = written.split_once([' ', '\t', '=']).unwrap_or((written, ""));
            let mended = format!("{name}: {}", value.trim_start_matches([' ', '\t', '=']));
            let message = "this line has no colon, so it does nothing";
            let help = format!("write {}", quoted(mended.trim_end()));
            self.warn(text, line.locate(text, written), message, &help);
        }
        for line in &notes.titles {
            let is_ornament = |c: char| c.is_whitespace() || "#=-*_/,;\"".contains(c);
            let words = printable(line.of(text).trim_matches(is_ornament));
            match self.title {
                _ if words.is_empty() => {}
                None if line.start < rows.start => self.title = Some(words),
                _ => self.about.push(words),
            }
        }
    }

    pub fn warn(&mut self, text: &Text, span: Span, message: &str, help: &str) {
        if self.warnings.len() < Warning::MOST {
            let place = Some(Place::new(text, span));
            self.warnings.push(Warning::new(Code::UnknownKey, message, help, place));
        }
    }
}

/// A spreadsheet fills a header line out to the width of the grid.
fn without_empty_cells<'a>(value: &'a str, rows: &str) -> &'a str {
    match value.trim_end().chars().next_back() {
        Some(last @ (',' | ';')) if rows.chars().take(4).any(|c| c == last) => {
            value.trim_end().trim_end_matches(last)
        }
        _ => value,
    }
}

fn check_version(value: Word) -> Result<(), SettingError> {
    match value.text.strip_suffix(".0").unwrap_or(value.text).parse::<u64>() {
        Ok(1) => Ok(()),
        Ok(newer @ 2..) => Err(value.error(
            &format!("this level is written in version {newer} of the level file"),
            "this release reads version 1: a newer trollpath will open it",
        )),
        _ => Err(value.is_not("a version of the level file", "write `version: 1`")),
    }
}

fn parse_under(value: Word) -> Result<(Pos, Tile), SettingError> {
    let (pos, tile) = value.text.split_once('=').ok_or_else(|| {
        value.is_not("a marker's place and tile", "write X,Y=TILE, as in `3,4=swamp`")
    })?;
    let open = [Tile::Floor, Tile::Road, Tile::Swamp, Tile::Water];
    let name = value.part(tile.trim());
    let tile =
        name.priced_tile().unwrap_or_else(|| name.one_of("an open tile", &open, Tile::name))?;
    Ok((value.part(pos.trim()).pos()?, tile))
}
