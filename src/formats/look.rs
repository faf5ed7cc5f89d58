//! What one line looks like, before it is compared with any other.

use crate::level::cells::{Spacing, is_short};
use crate::level::{Key, Legend, Meaning};

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// Nothing in it suggests that it is anything but a row.
    Plain,
    Spaces,
    /// Small numbers, which could be a row, a size or a place.
    Figures,
    /// `---` or `===`.
    Rule,
    Comment,
    /// Words or code.
    Text,
}

impl Look {
    pub fn of(line: &str, legend: &Legend) -> Self {
        // Walls of `1` have floor of spaces, which figures don't.
        let is_drawn =
            line.contains("  ") && !line.contains(|c: char| c.is_ascii_digit() && c != '1');
        let line = glance(line.trim());
        // A legend's letters are tiles, whatever they spell.
        let is_stated = |c| legend.get(c).is_some();
        let is_named =
            |c| is_stated(c) || !" tp".contains(c) && Meaning::in_level_file(c).is_some();
        let is_code = line.chars().all(|c| "[](){},;\"'`\\ ".contains(c))
            && !line.chars().all(|c| SEPARATORS.contains(&c) || c == ' ')
            || (line.contains(" = ") || line.contains(" ./")) && !is_record(line)
            || matches!(line, "/*" | "/**" | "*/" | "//")
            || line.ends_with([';', '{']) && !is_record(line);
        let numbers_columns = line.len() > 4
            && line.starts_with(['0', '1'])
            && line.as_bytes().windows(2).all(|it| it[1] == b'0' + (it[0] % 16 + 1) % 10);
        if line.is_empty() {
            Self::Spaces
        } else if line.starts_with(';') || numbers_columns {
            Self::Comment
        } else if !legend.is_empty() && line.chars().all(is_named) && line.chars().any(is_stated) {
            Self::Plain
        } else if figures(line).is_some() && !is_drawn {
            Self::Figures
        } else if is_solid(line) && line.starts_with(['-', '=']) {
            Self::Rule
        } else if has_word(line) || key_and_value(line).is_some() || is_code {
            Self::Text
        } else {
            Self::Plain
        }
    }
}

/// How many cells a line has, and what sets them apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub cells: usize,
    pub separator: Option<char>,
}

impl Shape {
    pub fn of(line: &str) -> Self {
        // No row is this long.
        let line = &line[..line.floor_char_boundary(1 << 17)];
        let trimmed = line.trim();
        if let Some(separator) = SEPARATORS.into_iter().find(|&c| trimmed.contains(c)) {
            Self { cells: line.matches(separator).count() + 1, separator: Some(separator) }
        } else if trimmed.contains(' ') {
            Self { cells: trimmed.split_whitespace().count(), separator: Some(' ') }
        } else {
            Self { cells: width(line), separator: None }
        }
    }

    /// Spaces don't count, since they may be floor.
    pub fn is_separated(self) -> bool {
        self.separator.is_some_and(|it| it != ' ')
    }

    pub const fn spacing(self) -> Spacing {
        match self.separator {
            None => Spacing::Packed,
            Some(' ') => Spacing::Aligned,
            Some(separator) => Spacing::Separated(separator),
        }
    }
}

/// The start of `line`, which is enough to judge it by.
pub(super) fn glance(line: &str) -> &str {
    &line[..line.floor_char_boundary(512)]
}

pub(super) fn indent(line: &str) -> usize {
    line.chars().take_while(|c| c.is_whitespace()).count()
}

pub(super) fn width(line: &str) -> usize {
    let line = line.trim();
    if line.is_ascii() { line.len() } else { Spacing::Packed.cells(line).count() }
}

/// Whether it is one character, three times or more.
pub(super) fn is_solid(line: &str) -> bool {
    let mut glyphs = line.trim().chars();
    glyphs.next().is_some_and(|first| glyphs.clone().nth(1).is_some() && glyphs.all(|c| c == first))
}

/// Whether it is short cells with something between them.
pub(super) fn is_record(line: &str) -> bool {
    let shape = Shape::of(line);
    shape.separator.is_some() && shape.spacing().texts(line).all(is_short)
}

/// Whether three different letters stand together. Capitals among terrain are likelier markers.
pub(super) fn has_word(line: &str) -> bool {
    let line = glance(line.trim());
    line.split(|c: char| !c.is_alphabetic()).any(|run| {
        let mut letters = run.chars().map(|c| c.to_ascii_lowercase());
        let first = letters.next();
        let mut others = letters.filter(|&c| Some(c) != first);
        let stands_alone = || line.split_whitespace().any(|word| word == run);
        others.next().is_some_and(|second| others.any(|c| c != second))
            && !is_short(run)
            && (!run.chars().all(char::is_uppercase)
                || !line.contains(['#', '.', '=', '~', '^'])
                || stands_alone())
    })
}

/// Whether it is capitals that could be markers side by side, and no word that heads or ends a map.
pub(super) fn is_markers(line: &str) -> bool {
    let words = ["BEGIN", "END", "EOF", "GRID", "LEVEL", "MAP", "MAZE", "ROOM", "STAGE", "START"];
    line.chars().all(char::is_uppercase) && !words.iter().any(|word| line.contains(word))
}

/// The numbers of a line such as `5 5`, `39x21`, `(1,4)`, `N=6`, `#12` or `F 90,60,30`.
pub(super) fn figures(line: &str) -> Option<Vec<&str>> {
    let fields = without_label(line).split([' ', '\t', ',', ';', '(', ')', '*', 'x', 'X', '×']);
    let numbers = fields.filter(|&field| !field.is_empty() && field != "by").map(|field| {
        let named = field.split_once(['=', ':']).filter(|it| it.0.starts_with(char::is_alphabetic));
        let value = named.map_or(field, |(_, value)| value);
        (matches!(value.len(), 1..=4) && value.bytes().all(|b| b.is_ascii_digit())).then_some(value)
    });
    let numbers: Vec<_> = numbers.collect::<Option<_>>()?;
    // `X` and `*` are walls too, but only between two numbers are they a size.
    let crosses = line.matches(['x', 'X', '*']).count();
    (!numbers.is_empty() && (crosses == 0 || crosses == 1 && numbers.len() == 2)).then_some(numbers)
}

/// A line of figures without the `#` or the letter that it starts with.
fn without_label(line: &str) -> &str {
    match line.trim().as_bytes() {
        [b'#', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => &line.trim()[1..],
        [letter, b' ', ..] if letter.is_ascii_alphabetic() => &line.trim()[2..],
        _ => line.trim(),
    }
}

/// The two sides of what could be a header line.
pub(super) fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().split_once(':')?;
    let is_key = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphabetic() || " \t-_".contains(c))
        && (name.trim_end().chars().any(|c| !name.starts_with(c))
            || value.strip_prefix(' ').is_some_and(|it| it.starts_with(char::is_alphanumeric)))
        && (name.split_whitespace().count() <= 3 && !value.ends_with(['[', '{'])
            || Key::named(name).is_some());
    is_key.then_some((name, value))
}

/// Cuts off a prefix that every row might have, such as `D:`, `row3 =`, `12 |` or `//`. It is
/// given without its digits, which count the rows.
pub(super) fn split_prefix(line: &str) -> Option<(String, &str)> {
    let line = line.trim_start();
    let end = glance(line).find(|c: char| !c.is_ascii_alphanumeric() && !" _".contains(c))?;
    let (name, rest) = line.split_at(end);
    let mark = match rest.as_bytes() {
        [b'/', b'/', next, ..] if name.is_empty() && *next != b'/' => 2,
        [b'>', b' ', ..] if name.is_empty() => 2,
        // The mark of a comment, before a row that has another way to write floor.
        [b'#' | b'*' | b'%', b' ', row @ ..]
            if name.is_empty() && row.len() > 3 && !row.contains(&b' ') =>
        {
            2
        }
        [b':', ..] if !name.is_empty() => 1,
        [b'|', ..] if name.trim().parse::<u32>().is_ok() => 1,
        [b'=', ..] if has_word(name) => 1,
        _ => return None,
    };
    let prefix = line[..end + mark].replace(|c: char| c.is_ascii_digit() || c == ' ', "");
    Some((prefix, &rest[mark..]))
}

/// A row without the code that opens or closes a string of many lines on it.
pub(super) fn unquoted(line: &str) -> &str {
    let cut = line.split_once("\"\"\"").or_else(|| line.split_once("'''"));
    match cut.filter(|(_, after)| !after.contains(['"', '\''])) {
        Some((code, row)) if code.contains('=') && !row.trim_end_matches('\\').is_empty() => row,
        Some((row, code))
            if !row.contains(" =") && code.trim_end_matches([')', ';']).is_empty() =>
        {
            if row.trim().is_empty() { line } else { row }
        }
        _ => line,
    }
}
