//! What is said about symbols that had to be guessed at.

use super::conventions::Dialect;
use super::sections::MOST_WARNINGS;
use super::sheet::Sheet;
use crate::grid::Pos;
use crate::level::value::quoted;
use crate::level::{
    Code, Format, ItemKind, Legend, Level, LevelError, Meaning, SourceMap, Warning,
};
use crate::text::count;

/// Text in capitals, or source code, has no words to be told by, but few tiles either.
pub(super) fn refuse_prose(sheet: &Sheet, dialect: &Dialect) -> Result<(), LevelError> {
    let cells = |meaning| sheet.count_where(|glyph| dialect.meaning(glyph) == meaning);
    let terrain =
        sheet.count_where(|c| c != ' ' && matches!(dialect.meaning(c), Some(Meaning::Tile(_))));
    let has_markers = cells(Some(Meaning::Troll)) == 1 && cells(Some(Meaning::Player)) == 1;
    let is_motley = dialect.undefined(sheet).len() > 4 && cells(None) > terrain * 4;
    if !has_markers && (terrain == 0 && cells(None) > 0 || is_motley) {
        let help = "if it is one, say what its characters are, as in `legend: x=wall o=floor`";
        return Err(
            LevelError::new("the file has no grid: this reads as text, not a map").with_help(help)
        );
    }
    Ok(())
}

/// Puts the legend that was guessed on record, and warns if `rival` is nearly as good.
pub(super) fn state_guess(level: &mut Level, best: &Dialect, rival: Option<&Dialect>) {
    let legend = |dialect: &Dialect| {
        let guessed = level
            .symbols
            .iter()
            .filter(|&(glyph, it)| !it.is_stated && !dialect.depends_on_place(glyph));
        let meanings = guessed.filter_map(|(glyph, _)| Some((glyph, dialect.meaning(glyph)?)));
        level.symbols.legend(meanings.filter(|&(_, meaning)| meaning != Meaning::Waypoint))
    };
    let (guess, rival) = (legend(best), rival.map(legend));
    if let Some(rival) = rival {
        let message = format!("the map is read as `{guess}`, but `{rival}` fits nearly as well");
        let help =
            "say which with `--legend`, a `legend:` line in the file, or one in `.trollpath`";
        level
            .warnings
            .insert(0, level.source.warning(Pos::new(0, 0), Code::DoubtfulReading, &message, help));
        level.warnings[0].tile = None;
    }
    level.guess = Some(guess).filter(|it| best.format != Format::Trollpath && !it.is_empty());
}

/// One warning for each symbol that means nothing, in the order of their first places.
pub(super) fn warnings(sheet: &Sheet, dialect: &Dialect, source: &SourceMap) -> Vec<Warning> {
    let mut unknown = [dialect.undefined(sheet), dialect.unsure.clone()].concat();
    unknown.sort_by_key(|glyph| sheet.uses[glyph].first);
    let warn = |(&glyph, nth): (&char, usize)| {
        let (uses, name) = (sheet.uses[&glyph], sheet.name(glyph));
        let (taken, other) =
            if dialect.meaning(glyph).is_some() { ("wall", "floor") } else { ("floor", "wall") };
        let item =
            ItemKind::ALL.into_iter().find(|kind| kind.is_goal() && kind.usual_glyph() == glyph);
        let says = |meaning: &str| format!("`legend: {}={meaning}`", name.replace(' ', "space"));
        let mut help = format!(
            "say what it is with {} or {}",
            says(item.map_or(other, ItemKind::name)),
            says(taken)
        );
        let mut called = quoted(&name);
        if glyph == ' ' {
            "a space, or the end of a short row,".clone_into(&mut called);
        } else if !Legend::can_name(&name) || name.len() > 40 {
            "write one of the map's other characters in its place".clone_into(&mut help);
            called =
                name.parse().map_or(called, |c: char| format!("the character U+{:04X}", c as u32));
        } else if glyph.is_ascii_digit() && dialect.format != Format::Costs {
            help += "; if the digits are costs, give `--format costs`";
        }
        let mut message = format!(
            "{called} means nothing here, and is read as {taken} ({})",
            count(uses.count, "tile")
        );
        if nth == MOST_WARNINGS && unknown.len() > nth {
            message +=
                &["; the map has ", &count(unknown.len() - nth, "more such character")].concat();
        }
        source.warning(sheet.pos(uses.first), Code::UnknownTile, &message, &help)
    };
    unknown.iter().zip(1..=MOST_WARNINGS).map(warn).collect()
}
