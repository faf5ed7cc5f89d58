//! A level's rows as a rectangle of characters, before they mean anything.

use std::collections::BTreeMap;

use crate::grid::{Grid, Pos};
use crate::level::LevelError;
use crate::level::cells::Spacing;
use crate::level::source::{Place, Span, Text};

pub(super) const MAX_SIDE: usize = Grid::MAX_SIDE as usize;

pub(in crate::level) struct Sheet {
    pub width: usize,
    pub height: usize,
    /// In reading order, with short rows padded by spaces.
    pub cells: Vec<char>,
    /// The characters that occur.
    pub uses: BTreeMap<char, Uses>,
}

#[derive(Clone, Copy, Default)]
pub(in crate::level) struct Uses {
    pub count: usize,
    pub on_border: usize,
    /// The index of the first.
    pub first: usize,
}

pub(super) fn too_big(how: &str, place: Place) -> LevelError {
    LevelError::new(format!("the map is {how} than the limit of 4,096 tiles a side")).at(place)
}

impl Sheet {
    pub fn new(text: &Text, rows: &[Span], spacing: Spacing) -> Result<Self, LevelError> {
        if let Some(&row) = rows.get(MAX_SIDE) {
            return Err(too_big("taller", Place::new(text, row)));
        }
        let mut width = 0;
        for row in rows {
            let mut cells = spacing.cells(row.of(text));
            width = width.max(cells.by_ref().take(MAX_SIDE).count());
            if let Some(cell) = cells.next() {
                let extra = row.locate(text, &row.of(text)[cell.span]);
                return Err(too_big("wider", Place::new(text, extra)));
            }
        }
        let mut cells = Vec::with_capacity(width * rows.len());
        for (y, row) in rows.iter().enumerate() {
            cells.extend(spacing.cells(row.of(text)).map(|cell| cell.glyph));
            cells.resize((y + 1) * width, ' ');
        }
        let mut sheet = Self { width, height: rows.len(), cells, uses: BTreeMap::new() };
        sheet.uses = sheet.census();
        Ok(sheet)
    }

    fn census(&self) -> BTreeMap<char, Uses> {
        // A table for ASCII keeps the loop over every cell free of look-ups.
        let (mut ascii, mut all) = ([Uses::default(); 128], BTreeMap::new());
        let mut count = |index: usize, on_border: bool| {
            let glyph = self.cells[index];
            let uses =
                ascii.get_mut(glyph as usize).unwrap_or_else(|| all.entry(glyph).or_default());
            if uses.count == 0 {
                uses.first = index;
            }
            uses.count += 1;
            uses.on_border += usize::from(on_border);
        };
        for y in 0..self.height {
            let is_edge = y == 0 || y + 1 == self.height;
            for x in 0..self.width {
                count(y * self.width + x, is_edge || x == 0 || x + 1 == self.width);
            }
        }
        all.extend(('\0'..='\x7f').zip(ascii).filter(|(_, uses)| uses.count > 0));
        all
    }

    pub fn count(&self, glyph: char) -> usize {
        self.uses.get(&glyph).map_or(0, |uses| uses.count)
    }

    pub fn has(&self, glyph: char) -> bool {
        self.uses.contains_key(&glyph)
    }

    /// How many cells hold a character that passes `test`.
    pub fn count_where(&self, test: impl Fn(char) -> bool) -> usize {
        self.uses.iter().filter(|(glyph, _)| test(**glyph)).map(|(_, uses)| uses.count).sum()
    }

    /// Whether `glyph` fills at least that many quarters of the border.
    pub fn fills_border(&self, glyph: char, quarters: usize) -> bool {
        let inner = self.width.saturating_sub(2) * self.height.saturating_sub(2);
        let border = self.cells.len() - inner;
        self.uses.get(&glyph).is_some_and(|uses| uses.on_border * 4 >= border * quarters)
    }

    pub const fn pos(&self, index: usize) -> Pos {
        Pos::new((index % self.width) as i32, (index / self.width) as i32)
    }
}
