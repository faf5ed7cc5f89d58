//! Guesses about one line, from its own shape and that of the rows beside it.

use crate::level::cells::{LONG_CELL, Spacing, number};

pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// No map is this wide, so a guess need look no further along a line.
const LONGEST_LOOK: usize = 1 << 16;

/// The start of `line`, which is enough to guess from.
pub(super) fn glance(line: &str) -> &str {
    &line[..line.floor_char_boundary(LONGEST_LOOK)]
}

pub(super) fn width(line: &str) -> usize {
    line.trim().chars().count()
}

/// The runs of letters in which three different ones stand.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic()).filter(|run| {
        let mut letters = run.chars().map(|c| c.to_ascii_lowercase());
        let first = letters.next();
        let mut others = letters.filter(|&c| Some(c) != first);
        others.next().is_some_and(|second| others.any(|c| c != second))
    })
}

/// Words that head or end a level, and are words even in capitals.
const HEADINGS: [&str; 8] = ["LEVEL", "MAZE", "MAP", "STAGE", "ROOM", "PUZZLE", "START", "END"];

/// Whether it has a word that isn't all capitals, which markers side by side could be.
pub(super) fn has_word(line: &str) -> bool {
    let is_boolean = |word: &str| ["true", "false"].iter().any(|b| word.eq_ignore_ascii_case(b));
    let is_heading = |word| HEADINGS.contains(&word) && line.trim_start().starts_with(word);
    words(line)
        .any(|word| is_heading(word) || !word.chars().all(char::is_uppercase) && !is_boolean(word))
}

/// Whether it is such as `#12`.
pub(super) fn is_numbering(line: &str) -> bool {
    line.strip_prefix('#').and_then(small_numbers).is_some_and(|numbers| numbers.len() == 1)
}

/// Whether `line` is a rule such as `---`, drawn along the outer wall of a level.
pub(super) fn is_rule_beside(line: &str, row: &str) -> bool {
    let is_all = |text: &str, glyphs: &str| {
        glyphs.chars().any(|glyph| text.len() >= 3 && text.chars().all(|c| c == glyph))
    };
    is_all(line, "-=") && is_all(row.trim(), "#%X1█") && width(line) != width(row)
}

pub(super) fn has_only_bits(text: &str) -> bool {
    !text.contains(|c| ('2'..='9').contains(&c))
}

/// Whether it is nothing but capitals, digits and spaces, such as `LEVEL 2`.
pub(super) fn is_shouted(line: &str) -> bool {
    line.chars().all(|c| c.is_alphanumeric() || c == ' ') && words(line).any(|word| word.len() > 3)
}

/// Whether a line that has a word or a colon in it is a row all the same.
pub(super) fn is_like_rows(line: &str, above: Option<&str>, below: Option<&str>) -> bool {
    let line = line.trim();
    let beside = || above.into_iter().chain(below).map(str::trim);
    if beside().any(|row| has_same_fields(line, row)) {
        return true;
    }
    let mut alphabet: Vec<char> = beside().flat_map(str::chars).collect();
    alphabet.sort_unstable();
    let is_theirs = |c: char| !SEPARATORS.contains(&c) && alphabet.binary_search(&c).is_ok();
    let marks = || line.chars().filter(|c| !c.is_whitespace());
    let (shared, all) = (marks().filter(|&c| is_theirs(c)).count(), marks().count());
    let has_their_ends = line.starts_with(is_theirs) && line.ends_with(is_theirs);
    let has_their_terrain = marks().any(|c| is_theirs(c) && !c.is_alphabetic());
    let is_unbroken = !line.contains(' ');
    let is_between = above.is_some() && below.is_some();
    if beside().any(|row| width(row) == width(line)) {
        shared * 2 >= all
            || has_their_terrain && (has_their_ends || is_unbroken && shared * 4 >= all)
    } else {
        let is_walled = |row: &str| row.chars().next() == line.chars().next();
        has_their_terrain && is_unbroken && shared * 2 >= all
            || is_between && has_their_ends && beside().all(is_walled)
    }
}

/// Whether both have the same number of cells, and most of those of `line` are one character.
fn has_same_fields(line: &str, row: &str) -> bool {
    SEPARATORS.into_iter().any(|separator| {
        let gaps = line.matches(separator).count();
        let single = line.split(separator).filter(|field| width(field) == 1).count();
        gaps > 0 && gaps == row.matches(separator).count() && single * 2 > gaps
    })
}

/// Whether a line that starts with `;` is a row with an empty first cell, rather than a comment.
pub(super) fn is_semicolon_row(line: &str, beside: &str) -> bool {
    let is_record = |row: &str| {
        let mut cells = Spacing::Separated(';').cells(row);
        row.contains(';') && cells.all(|c| c.glyph != LONG_CELL || number(&row[c.span]).is_some())
    };
    let has_several = line.matches(';').count() > 1 || !beside.trim_start().starts_with(';');
    has_several && is_record(line) && is_record(beside)
}

pub(super) fn is_mostly_digits(row: &str) -> bool {
    let others = row.chars().filter(|&c| !c.is_ascii_digit() && !" ,;\t.".contains(c)).count();
    row.chars().filter(char::is_ascii_digit).count() > others && !row.contains('#')
}

/// Whether two rows of numbers are alike enough to be of one table, and not a level each.
pub(super) fn is_one_table(above: &str, below: &str) -> bool {
    let cells = |row: &str| match row.matches(SEPARATORS).count() {
        0 => width(row),
        gaps => gaps + 1,
    };
    let is_plain = |row: &&str| is_mostly_digits(row) && small_numbers(row).is_none();
    let has_pair = |row: &&str| row.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let rows = [above, below].map(glance);
    rows.iter().all(is_plain) && cells(rows[0]) == cells(rows[1]) && !rows.iter().all(has_pair)
}

/// Whether two rows, each alone between blank lines, are of one drawing that is double-spaced.
pub(super) fn is_one_drawing(above: &str, below: &str) -> bool {
    let rows = [above, below].map(glance);
    let is_marker = |c: &char| "TPtp@SEGFAB".contains(*c);
    let has_pair = |row: &&str| row.chars().filter(is_marker).count() > 1;
    let is_drawn = |row: &&str| {
        !row.contains(|c: char| c.is_ascii_digit())
            && words(row).next().is_none()
            && !row.trim().chars().all(|c| "-=_".contains(c))
    };
    width(rows[0]) == width(rows[1])
        && width(rows[0]) >= 3
        && rows.iter().all(is_drawn)
        && !rows.iter().all(has_pair)
        && !rows[0].chars().filter(is_marker).any(|marker| rows[1].contains(marker))
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ',', ';', '\t', 'x', 'X', '×']).filter(|field| !field.is_empty())
}

/// The numbers of a line that is just one or two small ones, such as `5 5` or `39x21`.
pub(super) fn small_numbers(line: &str) -> Option<Vec<&str>> {
    line.trim_start().starts_with(|c: char| c.is_ascii_digit()).then_some(())?;
    let numbers: Vec<_> = fields(line).take(3).collect();
    let is_small = |n: &&str| n.len() <= 4 && n.bytes().all(|byte| byte.is_ascii_digit());
    (numbers.len() <= 2 && numbers.iter().all(is_small)).then_some(numbers)
}

/// Whether `line`, of one or two `numbers`, gives the size of the grid that `row` is part of.
pub(super) fn is_size(line: &str, numbers: &[&str], row: &str, is_first: bool) -> bool {
    let is_as_wide = width(line) == width(row);
    if !row.contains(|c: char| c.is_ascii_digit()) {
        let has_terrain = row.contains(|c: char| !c.is_alphabetic() && !" ,;\t".contains(c));
        return !is_as_wide || is_first && numbers.len() == 2 && has_terrain;
    }
    let stands_out = !has_only_bits(line) && has_only_bits(row);
    is_first
        && numbers.iter().all(|&number| !number.starts_with('0') && number != "1")
        && match (numbers, fields(row).count()) {
            ([only], 1) => !is_as_wide && (stands_out || only.parse() == Ok(width(row))),
            ([_, _], 2) => stands_out,
            _ => true,
        }
}

/// Whether it is such as `7 6 1 1`, `(1,4)`, `6 by 7` or `N=6`.
pub(super) fn is_figures(line: &str) -> bool {
    let is_figure = |field: &str| {
        let value = field.split_once('=').map_or(field, |(_, value)| value);
        value == "by" || value.len() <= 4 && value.bytes().all(|byte| byte.is_ascii_digit())
    };
    line.contains(|c: char| c.is_ascii_digit())
        && (!has_only_bits(line) || line.contains(['(', '=']))
        && !line.contains(['#', '.'])
        && line.split([' ', '\t', ',', '(', ')', '*']).all(is_figure)
}

/// Whether `figures` above `row` are about its grid, and not a part of it.
pub(super) fn is_preamble(figures: &str, row: &str) -> bool {
    if !row.contains(|c: char| c.is_ascii_digit()) {
        return width(figures) != width(row) || row.contains('#');
    }
    let cells = match fields(row).count() {
        1 => width(row),
        several => several,
    };
    let states_width =
        || fields(figures).count() != cells && fields(figures).any(|n| n.parse() == Ok(cells));
    has_only_bits(row) && (figures.contains(['(', '=', '*']) || states_width())
}

/// Whether a row that stands alone is more likely a rule, a number or a heading than a map.
pub(super) fn is_label(row: &str) -> bool {
    if words(row).next().is_some() && !row.contains(['.', '#']) || small_numbers(row).is_some() {
        return true;
    }
    let has_digit = row.contains(|c: char| c.is_ascii_digit());
    let has_markers =
        row.contains(['T', 'P', '@']) || row.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let has_terrain = row.contains('.') && row.trim().contains(|c| c != '.');
    if has_digit {
        !is_mostly_digits(row) && !row.contains(['T', 'P'])
    } else {
        !has_markers && !has_terrain
    }
}
