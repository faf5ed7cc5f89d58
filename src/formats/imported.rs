//! A level from a file of Tiled's or LDtk's, or from an image.

use super::editors::Imports;
use crate::level::build::{Interpretation, build};
use crate::level::cells::Spacing;
use crate::level::header::Header;
use crate::level::sheet::{Meanings, Sheet};
use crate::level::symbols::TOO_MANY_SYMBOLS;
use crate::level::{Level, LevelError, Meaning};

/// Its values are cells like a table's, so a legend can name them.
pub(super) fn read(
    imports: &Imports,
    index: usize,
    mut header: Header,
) -> Result<Level, LevelError> {
    let import = imports.get(index, header.settings.layer.as_deref())?;
    let mut sheet = Sheet::default();
    (sheet.width, sheet.height) = (import.width, import.height);
    let (mut glyphs, mut meanings) = (rustc_hash::FxHashMap::default(), Meanings::new());
    for (value, meaning) in import.meanings {
        let glyph = sheet.symbol(&value.to_string(), Spacing::Aligned);
        let glyph = glyph.ok_or_else(|| LevelError::new(TOO_MANY_SYMBOLS))?;
        glyphs.insert(value, glyph);
        meanings.insert(glyph, meaning);
    }
    sheet.cells =
        import.cells.iter().map(|value| glyphs.get(value).copied().unwrap_or('0')).collect();
    // What the project's text files mean by `T` or `$` has no bearing on an object.
    let mut stated = sheet.resolve(&header.settings.legend, Spacing::Aligned);
    stated.retain(|glyph, _| meanings.contains_key(glyph));
    meanings.extend(&stated);
    for (at, meaning) in import.objects {
        let cell = &mut sheet.cells[at.y as usize * import.width + at.x as usize];
        if let Some(&Meaning::Tile(tile)) = meanings.get(cell).filter(|it| !it.blocks()) {
            header.under.extend(meaning.is_marker().then_some((at, tile)));
        }
        *cell = meaning.usual_glyph();
        meanings.insert(*cell, meaning);
    }
    sheet.count_uses();
    header.title = import.title;
    header.warnings.extend(import.warnings);
    (header.settings.layer, header.settings.format) = (import.layer, None);
    (header.own.layer, header.own.format) = (header.settings.layer.clone(), None);
    header.origins.width = sheet.width;
    build(
        header,
        &sheet,
        &Interpretation { format: import.format, meanings, stated, exceptions: Vec::new() },
    )
}
