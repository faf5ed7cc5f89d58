//! What is said about symbols that had to be guessed at.

use super::conventions::Dialect;
use crate::grid::Pos;
use crate::level::sheet::{Meanings, Sheet};
use crate::level::value::quoted;
use crate::level::{Code, ItemKind, Legend, Level, LevelError, Meaning, Warning};
use crate::text::count;

/// A longer legend would be of no use to paste.
const MOST_NAMED: usize = 500;

/// Text in capitals, or source code, has no words to be told by, but few tiles either.
pub(super) fn refuse_prose(sheet: &Sheet, dialect: &Dialect) -> Result<(), LevelError> {
    let cells = |meaning| sheet.count_where(|glyph| dialect.meaning(glyph) == meaning);
    let terrain =
        sheet.count_where(|c| c != ' ' && matches!(dialect.meaning(c), Some(Meaning::Tile(_))));
    let has_markers = cells(Some(Meaning::Troll)) == 1 && cells(Some(Meaning::Player)) == 1;
    let is_noise = |c| {
        dialect.meaning(c).is_none_or(|it| it == Meaning::Waypoint)
            || dialect.unsure.binary_search(&c).is_ok()
    };
    let (kinds, noise) =
        (dialect.undefined(sheet).len() + dialect.unsure.len(), sheet.count_where(is_noise));
    let is_varied =
        sheet.uses.len() * 5 > sheet.cells.len() - sheet.count(' ') && dialect.stated.is_empty();
    let is_motley = kinds > 4 && cells(None) > terrain * 4
        || kinds > 2 && noise * 3 > sheet.cells.len() && is_varied;
    if !has_markers && (terrain == 0 && cells(None) > 0 || is_motley) {
        let help = "if it is one, say what its characters are, as in `legend: x=wall o=floor`";
        let error = LevelError::new("the file has no grid: this reads as text, not a map");
        return Err(error.with_help(help));
    }
    Ok(())
}

/// Puts a guessed legend on record, and warns of its rival and of symbols that mean nothing.
pub(super) fn report(level: &mut Level, sheet: &Sheet, dialect: &Dialect) {
    let legend = |meanings: &Meanings| {
        let guessed = sheet.glyphs().filter(|it| !dialect.stated.contains_key(it));
        let known = guessed.filter(|&it| !dialect.depends_on_place(it));
        let entries = known.filter_map(|glyph| Some((glyph, *meanings.get(&glyph)?)));
        level
            .symbols
            .legend(entries.filter(|&(_, meaning)| meaning != Meaning::Waypoint).take(MOST_NAMED))
    };
    let guess = legend(&dialect.meanings);
    if let Some(rival) = dialect.rival.as_ref().map(legend) {
        let message = format!("the map is read as `{guess}`, but `{rival}` fits nearly as well");
        let help = "say which with `--legend`, or a `legend:` line here or in `.trollpath`";
        let place = level.source.tile(Pos::new(0, 0));
        level.warnings.push(Warning::new(Code::DoubtfulReading, &message, help, place));
    }
    level.assumed_legend = Some(guess).filter(|it| dialect.is_guess && !it.is_empty());

    let mut unknown = [dialect.undefined(sheet), dialect.unsure.clone()].concat();
    unknown.sort_by_key(|glyph| sheet.uses[glyph].first.reading_order());
    for (&glyph, nth) in unknown.iter().zip(1..=Warning::MOST) {
        let (mut message, help) = describe(glyph, sheet, dialect);
        if nth == Warning::MOST && unknown.len() > nth {
            message += "; the map has ";
            message += &count(unknown.len() - nth, "more such character");
        }
        let first = sheet.uses[&glyph].first;
        level.warnings.push(level.source.warning(first, Code::UnknownTile, &message, &help));
    }
}

/// The message about a symbol that means nothing, and its help.
fn describe(glyph: char, sheet: &Sheet, dialect: &Dialect) -> (String, String) {
    let (name, is_wall) = (sheet.name(glyph), dialect.meaning(glyph).is_some());
    let (taken, other) = if is_wall { ("wall", "floor") } else { ("floor", "wall") };
    let item = ItemKind::ALL.into_iter().find(|it| it.is_goal() && it.usual_glyph() == glyph);
    let (word, other) = (name.replace(' ', "space"), item.map_or(other, ItemKind::name));
    let say = format!("say what it is with `legend: {word}={other}` or `legend: {word}={taken}`");
    let replace = "write one of the map's other characters in its place".to_owned();
    let (called, help) = match name.parse::<char>() {
        Ok(' ') => ("a space, or the end of a short row,".to_owned(), say),
        Ok('2'..='9') => (quoted(&name), say + "; if digits are costs, give `--format costs`"),
        _ if Legend::can_name(&name) && name.len() <= 40 => (quoted(&name), say),
        Ok(odd) => (format!("the character U+{:04X}", odd as u32), replace),
        Err(_) => (quoted(&name), replace),
    };
    let tiles = count(sheet.count(glyph), "tile");
    (format!("{called} means nothing here, and is read as {taken} ({tiles})"), help)
}
