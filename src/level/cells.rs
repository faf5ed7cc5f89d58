//! Cutting one row of text into cells, one for each tile.

use std::ops::Range;

/// Stands for a cell that holds a number of several digits, or a word.
pub(super) const LONG_CELL: char = '\u{fffc}';

/// How the cells of a row are set apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Spacing {
    /// `#.#`
    #[default]
    Packed,
    /// `# . #`, where a cell may itself be a space.
    Spaced,
    /// `1  0 10`: any amount of white space.
    Aligned,
    /// `1,0,,"1"`, or the inside of a JSON array.
    Separated(char),
    /// The inside of a JSON string.
    Escaped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    /// A space if the cell is empty.
    pub glyph: char,
    /// Its bytes in the row, without quotes or padding.
    pub span: Range<usize>,
}

impl Spacing {
    pub fn cells(self, row: &str) -> impl Iterator<Item = Cell> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let start = next;
            let (glyph, span, length) = self.first_cell(row.get(start..)?)?;
            next += length;
            Some(Cell { glyph, span: start + span.start..start + span.end })
        })
    }

    /// The first cell of `rest`, its bytes, and where the next cell starts.
    #[inline]
    fn first_cell(self, rest: &str) -> Option<(char, Range<usize>, usize)> {
        match self {
            Self::Packed | Self::Spaced => {
                let glyph = rest.chars().next()?;
                let end = glyph.len_utf8();
                Some((plain(glyph), 0..end, end + usize::from(self == Self::Spaced)))
            }
            Self::Escaped => {
                let (glyph, end) = unescape(rest)?;
                Some((plain(glyph), 0..end, end))
            }
            Self::Aligned => {
                let start = rest.find(|c: char| !c.is_whitespace())?;
                let end = rest[start..].find(char::is_whitespace).map_or(rest.len(), |n| start + n);
                Some((glyph_of(&rest[start..end]), start..end, end))
            }
            Self::Separated(separator) => {
                let (span, end) = field(rest, separator);
                Some((glyph_of(&rest[span.clone()]), span, end + 1))
            }
        }
    }
}

/// Text copied from a web page has no-break spaces.
const fn plain(glyph: char) -> char {
    if glyph == '\u{a0}' { ' ' } else { glyph }
}

/// The content of the first field of `rest`, and where the field ends.
fn field(rest: &str, separator: char) -> (Range<usize>, usize) {
    let end_from = |from: usize| {
        rest.bytes().skip(from).position(|b| b == separator as u8).map_or(rest.len(), |n| from + n)
    };
    let end = end_from(0);
    let content = rest[..end].trim_start();
    let start = end - content.len();
    if content.starts_with('"')
        && let Some(length) = rest[start + 1..].find('"')
    {
        let close = start + 1 + length;
        return (start + 1..close, end_from(close));
    }
    if let Some(quoted) = content.trim_end().strip_prefix('\'').and_then(|c| c.strip_suffix('\'')) {
        return (start + 1..start + 1 + quoted.len(), end);
    }
    // In an empty field, the place for a character is its end.
    (start..start + content.trim_end().len(), end)
}

/// The one character that stands for a cell's text: `1.0` and `true` are both `1`.
fn glyph_of(text: &str) -> char {
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (None, _) => ' ',
        (Some(only), None) => plain(only),
        _ if text.eq_ignore_ascii_case("true") => '1',
        _ if text.eq_ignore_ascii_case("false") => '0',
        _ if text == "null" => ' ',
        _ => match (unescape(text), number(text)) {
            (Some((glyph, length)), _) if length == text.len() => glyph,
            (_, Some(number)) if number.fract() == 0.0 && (0.0..10.0).contains(&number) => {
                char::from(b'0' + number as u8)
            }
            _ => LONG_CELL,
        },
    }
}

/// The value of a cell such as `12`, `-1`, `1.0` or `1,0`.
pub(super) fn number(text: &str) -> Option<f64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    digits.starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok()
}

/// The first character of the inside of a JSON string, and its length in bytes.
fn unescape(rest: &str) -> Option<(char, usize)> {
    let first = rest.chars().next()?;
    if first != '\\' {
        return Some((first, first.len_utf8()));
    }
    // `\n`, `\u2588`, or a surrogate pair.
    let escaped = [2, 6, 12].into_iter().find_map(|length| {
        Some((serde_json::from_str(&format!("\"{}\"", rest.get(..length)?)).ok()?, length))
    });
    escaped.or(Some((first, 1)))
}
