//! Putting symbols on tiles, at any scale. With no pixels, each falls back on its glyph.

use super::pixels::{Face, Glyph, Pixels, Square};
use super::sprites::{self, Sprite};
use crate::grid::{Grid, Pos, Tile};
use crate::view::legend::Legend;
use crate::view::symbol::{Body, Symbol};
use crate::view::{Ink, Look, Rgb, Viewport};

pub struct Canvas<'a> {
    pub viewport: Viewport,
    pub grid: &'a Grid,
    pub look: Look,
    pub pixels: Pixels,
    pub legend: &'a mut Legend,
}

impl<'a> Canvas<'a> {
    pub fn new(grid: &'a Grid, viewport: Viewport, look: Look, legend: &'a mut Legend) -> Self {
        Self { viewport, grid, look, pixels: Pixels::new(viewport.area, look), legend }
    }

    /// The pixels a side of a tile.
    pub const fn side(&self) -> i32 {
        self.viewport.scale.ratio().0
    }

    pub const fn square(&self, tile: Pos) -> Square {
        let (x, y) = self.viewport.corner(tile);
        Square { x, y, side: self.side() }
    }

    /// Whether a tile has two rows, one for a sign and one for a figure.
    pub const fn has_labels(&self) -> bool {
        self.side() >= 4
    }

    pub const fn has_sprites(&self) -> bool {
        self.side() >= sprites::SMALLEST && self.look.has_pixels()
    }

    /// Whether a figure fits a tile, with a gap before the next.
    pub fn fits(&self, figure: &str) -> bool {
        self.has_labels() && (figure.chars().count() as i32) < self.side()
    }

    pub fn put(&mut self, tile: Pos, symbol: Symbol) {
        self.put_as(tile, symbol, symbol.glyph);
    }

    /// Draws `symbol` with another glyph, such as a waypoint's own letter.
    pub fn put_as(&mut self, tile: Pos, symbol: Symbol, glyph: &str) {
        self.put_in(tile, symbol, glyph, self.look.rgb(symbol.ink));
    }

    /// The same in another colour, such as one along a ramp.
    pub fn put_in(&mut self, tile: Pos, symbol: Symbol, glyph: &str, colour: Rgb) {
        if !self.viewport.shows(tile) {
            return;
        }
        self.legend.add(symbol);
        let (square, text) = (self.square(tile), self.look.rgb(Ink::Text));
        match symbol.body {
            // A pixel has no room for a glyph.
            Body::Clear | Body::Solid
                if self.viewport.is_zoomed_out() && self.look.has_pixels() =>
            {
                self.pixels.fill(square, colour);
            }
            Body::Solid => self.chip(tile, glyph, colour),
            Body::Tint | Body::Marked => {
                self.pixels.tint(square, colour, self.strength(tile));
                let is_marked = symbol.body == Body::Marked && !self.viewport.is_zoomed_out();
                if is_marked || !self.look.has_pixels() {
                    self.sign(tile, glyph, text, Face::Text);
                }
            }
            Body::Clear | Body::Line(_) | Body::Ground(_) => {
                self.sign(tile, glyph, colour, Face::Bold)
            }
        }
    }

    /// How much of a tile's colour a tint takes the place of. Terrain that has a colour keeps more.
    pub fn strength(&self, tile: Pos) -> u8 {
        match (self.grid.tile(tile), self.look.true_colour) {
            (Tile::Floor, true) => 195,
            // Of 256 colours, a mixture with the chequer would come out in blotches.
            (Tile::Floor, false) => 255,
            _ => 135,
        }
    }

    /// A troll or the player: a sprite if there is room, and never less than a whole cell.
    pub fn figure(&mut self, tile: Pos, symbol: Symbol, glyph: &str, sprite: &Sprite) {
        if !self.viewport.shows(tile) {
            return;
        }
        self.legend.add(symbol);
        let (square, colour) = (self.square(tile), self.look.rgb(symbol.ink));
        if symbol.body != Body::Solid {
            self.sign(tile, glyph, colour, Face::Bold);
        } else if self.has_sprites() {
            self.clear_text(tile);
            sprite.draw(square, colour, self.look, &mut self.pixels);
        } else {
            self.chip(tile, glyph, colour);
        }
    }

    fn clear_text(&mut self, tile: Pos) {
        let square = self.square(tile);
        for row in square.rows() {
            for x in square.x..square.x + square.side {
                self.pixels.glyph_mut(x, row).and_then(Option::take);
            }
        }
    }

    fn chip(&mut self, tile: Pos, glyph: &str, colour: Rgb) {
        let mut square = self.square(tile);
        if self.viewport.is_zoomed_out() {
            square.y = square.y / 2 * 2;
            self.pixels.cover(Square { y: square.y + 1, ..square }, colour);
        }
        self.pixels.cover(square, colour);
        let blank = Glyph { symbol: ' ', ink: colour, face: Face::Chip };
        for row in square.rows().filter(|_| !self.look.has_colour()) {
            (square.x..square.x + square.side).for_each(|x| self.pixels.put(x, row, blank));
        }
        self.sign(tile, glyph, colour, Face::Chip);
    }

    /// Writes in the middle of a tile.
    pub fn sign(&mut self, tile: Pos, glyph: &str, ink: Rgb, face: Face) {
        let glyph = if self.side() == 2 { glyph } else { glyph.trim() };
        self.write(tile, self.viewport.cell_of(tile).1, glyph, ink, face);
    }

    /// Writes on the upper of a tile's two rows, or with `is_figure` on the lower.
    pub fn label(&mut self, tile: Pos, is_figure: bool, text: &str, ink: Ink) {
        if self.viewport.shows(tile) && self.fits(text) {
            let lower = self.viewport.cell_of(tile).1.max(self.square(tile).rows().start + 1);
            self.write(tile, lower - i32::from(!is_figure), text, self.look.rgb(ink), Face::Text);
        }
    }

    /// Centres `text`, whose characters are each one column wide, on one row of a tile.
    fn write(&mut self, tile: Pos, row: i32, text: &str, ink: Rgb, face: Face) {
        let Square { x, side, .. } = self.square(tile);
        // With no colour, half of a small tile's texture is left to tell the terrain by.
        let is_textured = !self.look.has_colour() && self.grid.tile(tile) != Tile::Floor;
        let (left, text) = if is_textured && side == 2 && matches!(face, Face::Text | Face::Mark) {
            (x + 1, text.trim())
        } else {
            (x + (side - text.chars().count() as i32).max(0) / 2, text)
        };
        for (x, symbol) in (left..x + side).zip(text.chars()).filter(|&(_, symbol)| symbol != ' ') {
            if let Some(cell) = self.pixels.glyph_mut(x, row) {
                let is_on_chip = cell.is_some_and(|old| old.face == Face::Chip);
                *cell =
                    Some(Glyph { symbol, ink, face: if is_on_chip { Face::Chip } else { face } });
            }
        }
    }

    /// Brackets a tile, and leaves what it can of what is on it.
    pub fn cursor(&mut self, tile: Pos) {
        let (square, ink) = (self.square(tile), self.look.rgb(Ink::Text));
        if !self.viewport.shows(tile) {
            return;
        }
        self.legend.add(Symbol::new("cursor", "[]", Ink::Text, Body::Solid));
        if self.viewport.is_zoomed_out() {
            return self.chip(tile, "+", ink);
        }
        for row in square.rows() {
            for (x, bracket) in [(square.x, '['), (square.x + square.side - 1, ']')] {
                let old = self.pixels.glyph_mut(x, row).and_then(|old| Some(old.as_ref()?.symbol));
                let symbol = old.filter(|old| old.is_alphabetic()).unwrap_or(bracket);
                (2 * row..2 * row + 2)
                    .for_each(|y| self.pixels.fill(Square { x, y, side: 1 }, ink));
                self.pixels.put(x, row, Glyph { symbol, ink, face: Face::Chip });
            }
        }
    }
}
