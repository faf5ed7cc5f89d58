//! Putting symbols on tiles, at any scale.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::patches::{Patches, paint};
use crate::grid::{Grid, Pos, Tile};

use crate::view::symbol::{Body, Legend, Symbol};
use crate::view::{Ink, Look, Scale, Theme, Viewport};

pub struct Canvas<'a> {
    pub viewport: Viewport,
    grid: &'a Grid,
    look: Look,
    buf: &'a mut Buffer,
    legend: &'a mut Legend,
    /// Zoomed out, two patches share a cell, so they are gathered here and drawn at the end.
    patches: Option<Patches>,
}

impl<'a> Canvas<'a> {
    /// A canvas with the terrain already on it.
    pub fn new(
        grid: &'a Grid,
        viewport: Viewport,
        look: Look,
        buf: &'a mut Buffer,
        legend: &'a mut Legend,
    ) -> Self {
        let patches = viewport.is_zoomed_out().then(|| Patches::of_terrain(grid, &viewport));
        let mut canvas = Self { viewport, grid, look, buf, legend, patches };
        if canvas.patches.is_none() {
            canvas.draw_terrain();
        }
        canvas
    }

    pub fn finish(self) {
        if let Some(patches) = self.patches {
            patches.draw(self.viewport.area, self.look, self.buf);
        }
    }

    /// Whether tiles have a row to spare for a label.
    pub const fn has_labels(&self) -> bool {
        matches!(self.viewport.scale, Scale::Tiles(2..))
    }

    pub const fn is_zoomed_out(&self) -> bool {
        self.patches.is_some()
    }

    pub fn put(&mut self, tile: Pos, symbol: Symbol) {
        self.put_as(tile, symbol, symbol.glyph);
    }

    /// Draws `symbol` with another glyph, such as a waypoint's own letter.
    pub fn put_as(&mut self, tile: Pos, symbol: Symbol, glyph: &str) {
        let Some(slot) = self.viewport.slot(tile) else { return };
        self.legend.add(symbol);
        match &mut self.patches {
            Some(patches) => patches.put(slot, symbol, glyph, self.look),
            // A tree is only a glyph, so a mark in its place would hide the very thing in the way.
            None if symbol.body == Body::Clear && self.grid.tile(tile) == Tile::Tree => {
                self.draw_tree(self.cells_of(slot), symbol.style(self.look));
            }
            // Half of a wall is left showing, for where there is no colour to tell it by.
            None if symbol.body == Body::Clear && self.grid.tile(tile) == Tile::Wall => {
                // A light theme's inks are dark, and so are its walls.
                let ink = if self.look.theme == Theme::Dark { symbol.ink } else { Ink::OnChip };
                self.stamp(self.cells_of(slot), Symbol { ink, ..symbol }, glyph.trim_end());
            }
            None => self.stamp(self.cells_of(slot), symbol, glyph),
        }
    }

    /// Writes on the bottom row of a tile, if it has one to spare and the text fits.
    pub fn label(&mut self, tile: Pos, text: &str, ink: Ink) {
        if let Some(cells) =
            self.viewport.slot(tile).filter(|_| self.has_labels()).map(|slot| self.cells_of(slot))
            && text.chars().count() <= usize::from(cells.width)
        {
            self.write(cells, cells.height - 1, text, self.look.text(ink));
        }
    }

    /// Brackets a tile, and leaves what it can of what is on it.
    pub fn cursor(&mut self, tile: Pos) {
        let Some(slot) = self.viewport.slot(tile) else { return };
        let style = self.look.chip(Ink::Text);
        if let Some(patches) = &mut self.patches {
            return patches.put_glyph(slot, '+', style);
        }
        let cells = self.cells_of(slot);
        for y in cells.top()..cells.bottom() {
            for (x, bracket) in [(cells.left(), '['), (cells.right() - 1, ']')] {
                if let Some(cell) = self.buf.cell_mut((x, y)) {
                    let is_letter = cell.symbol().chars().all(char::is_alphabetic);
                    paint(cell, if is_letter { None } else { Some(bracket) }, style);
                }
            }
        }
    }

    fn draw_terrain(&mut self) {
        let mut is_shown = [false; Tile::ALL.len()];
        let origin = self.viewport.origin;
        for pos in self.viewport.tiles() {
            let tile = self.grid.tile(pos);
            let cells = self.cells_of(((pos.x - origin.x) as u16, (pos.y - origin.y) as u16));
            let mut symbol = Symbol::of_tile(tile, self.look);
            is_shown[tile as usize] = true;
            match tile {
                // A faint chequer lets the eye count tiles.
                Tile::Floor if (pos.x + pos.y) % 2 == 1 => {
                    symbol.body = Body::Tinted(Ink::OtherFloor);
                }
                Tile::Tree if cells.height > 1 => {
                    self.stamp(cells, symbol, "");
                    self.draw_tree(cells, symbol.style(self.look));
                    continue;
                }
                _ => {}
            }
            self.stamp(cells, symbol, symbol.glyph);
        }
        for tile in Tile::ALL.into_iter().filter(|&tile| is_shown[tile as usize]) {
            self.legend.add_terrain(Symbol::of_tile(tile, self.look));
        }
    }

    fn draw_tree(&mut self, cells: Rect, style: Style) {
        for row in 0..cells.height {
            let inside =
                if row + 1 == cells.height { "_" } else { " " }.repeat(2 * usize::from(row));
            self.write(cells, row, &format!("/{inside}\\"), style);
        }
    }

    fn stamp(&mut self, cells: Rect, symbol: Symbol, glyph: &str) {
        let style = symbol.style(self.look);
        // On a tile of one row, a glyph covers it just as a texture does.
        let is_textured = match symbol.body {
            Body::Clear => false,
            Body::Textured(_) => true,
            _ => cells.height == 1,
        };
        if symbol.body != Body::Clear {
            let mut chars = glyph.chars().filter(|_| is_textured);
            let texture = [chars.next().unwrap_or(' '), chars.next().unwrap_or(' ')];
            for row in 0..cells.height {
                for column in 0..cells.width {
                    if let Some(cell) = self.buf.cell_mut((cells.x + column, cells.y + row)) {
                        paint(cell, Some(texture[usize::from(row + column) % 2]), style);
                    }
                }
            }
        }
        if !is_textured && glyph != "  " {
            self.write(cells, (cells.height - 1) / 2, glyph, style);
        }
    }

    /// Centres `text`, whose characters are each one column wide, on one row of a tile.
    fn write(&mut self, cells: Rect, row: u16, text: &str, style: Style) {
        let left = cells.x + cells.width.saturating_sub(text.chars().count() as u16) / 2;
        for (x, c) in (left..cells.right()).zip(text.chars()) {
            if let Some(cell) = self.buf.cell_mut((x, cells.y + row)) {
                paint(cell, Some(c), style);
            }
        }
    }

    fn cells_of(&self, (column, row): (u16, u16)) -> Rect {
        let (Scale::Tiles(height), area) = (self.viewport.scale, self.viewport.area) else {
            return Rect::ZERO;
        };
        Rect {
            x: area.x + 2 * height * column,
            y: area.y + height * row,
            width: 2 * height,
            height,
        }
    }
}
