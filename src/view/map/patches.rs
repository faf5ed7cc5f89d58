//! The map zoomed out: each half of a cell is one patch of tiles.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::grid::{Grid, Pos, Tile};
use crate::view::symbol::{Body, Symbol};
use crate::view::{Ink, Look, Viewport};

pub struct Patches {
    width: usize,
    /// Row by row, two rows to a row of cells.
    halves: Vec<Patch>,
    /// What must stay readable takes a whole cell.
    glyphs: Vec<((u16, u16), char, Style)>,
}

#[derive(Clone, Copy)]
struct Patch {
    ink: Ink,
    blocks: bool,
}

impl Patches {
    pub fn of_terrain(grid: &Grid, viewport: &Viewport) -> Self {
        let width = usize::from(viewport.area.width);
        let mut halves: Vec<Patch> =
            viewport.tiles().map(|middle| sample(grid, middle, viewport.grain())).collect();
        halves.resize(2 * viewport.area.area() as usize, Patch { ink: Ink::Page, blocks: false });
        Self { width, halves, glyphs: Vec::new() }
    }

    pub fn put(&mut self, (column, row): (u16, u16), symbol: Symbol, glyph: &str, look: Look) {
        let is_figure = [Symbol::TROLL, Symbol::PLAYER, Symbol::CATCH]
            .map(|it| it.glyph)
            .contains(&symbol.glyph);
        if is_figure || look.ascii || !look.has_colour() {
            let ground = if symbol.body == Body::Solid { symbol.ink } else { Ink::Floor };
            let style = symbol.style(look).bg(look.colour(ground));
            self.put_glyph((column, row), glyph.chars().next().unwrap_or(' '), style);
        } else if let Some(patch) =
            self.halves.get_mut(usize::from(row) * self.width + usize::from(column))
        {
            patch.ink = symbol.patch();
        }
    }

    pub fn put_glyph(&mut self, slot: (u16, u16), glyph: char, style: Style) {
        self.glyphs.push((slot, glyph, style));
    }

    pub fn draw(&self, area: Rect, look: Look, buf: &mut Buffer) {
        let has_halves = look.has_colour() && !look.ascii;
        for (rows, y) in self.halves.chunks(2 * self.width.max(1)).zip(area.y..) {
            let (tops, bottoms) = rows.split_at(rows.len() / 2);
            for ((top, bottom), x) in tops.iter().zip(bottoms).zip(area.x..) {
                // The glyph covers what blocks, so the map still reads with no colour.
                let (glyph, front, back) = match (top.blocks, bottom.blocks) {
                    (false, true) => ('▄', bottom, top),
                    (true, false) => ('▀', top, bottom),
                    _ if has_halves && top.ink != bottom.ink => ('▀', top, bottom),
                    (true, true) => ('█', top, top),
                    (false, false) => (' ', top, top),
                };
                if let Some(cell) = buf.cell_mut((x, y)) {
                    cell.set_char(glyph)
                        .set_fg(look.colour(front.ink))
                        .set_bg(look.colour(back.ink));
                }
            }
        }
        for &((column, row), glyph, style) in &self.glyphs {
            if let Some(cell) = buf.cell_mut((area.x + column, area.y + row / 2)) {
                paint(cell, Some(glyph), style);
            }
        }
    }
}

/// Judges a patch by up to nine of its tiles, so that a frame costs the same at any zoom.
fn sample(grid: &Grid, middle: Pos, side: i32) -> Patch {
    let offsets = match side {
        1 => &[0][..],
        2 => &[-1, 0],
        _ => &[-side / 3, 0, side / 3],
    };
    let spots = offsets
        .iter()
        .flat_map(|dy| offsets.iter().map(move |dx| Pos::new(middle.x + dx, middle.y + dy)));
    let (mut blocked, mut all) = (0, 0);
    for tile in spots.filter_map(|spot| grid.get(spot)) {
        (blocked, all) = (blocked + u32::from(tile.blocks()), all + 1);
    }
    let ink = match grid.tile(middle) {
        _ if (all..=2 * all).contains(&(3 * blocked)) => Ink::Rubble,
        Tile::Tree if side == 1 => Ink::Tree,
        _ if 2 * blocked > all => Ink::Wall,
        Tile::Wall | Tile::Tree => Ink::Floor,
        open => Symbol::of_tile(open, Look::default()).patch(),
    };
    Patch { ink, blocks: 2 * blocked >= all }
}

/// Restyles a cell without inheriting the bold or the reverse of what was there.
pub fn paint(cell: &mut Cell, glyph: Option<char>, style: Style) {
    // Most cells are blank and stay so, and setting a character is the dearest part of a frame.
    if let Some(glyph) = glyph.filter(|&glyph| glyph != ' ' || cell.symbol() != " ") {
        cell.set_char(glyph);
    }
    cell.modifier = Modifier::empty();
    cell.set_style(style);
}
