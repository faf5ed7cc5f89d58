//! A frame in two layers: an image of its blocks and backgrounds, and the letters that go over that.
//! Blocks that are drawn as letters leave seams, and one image can't.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use trollpath::internals::view::{Ink, Look, Rgb};

/// Takes the blocks and the backgrounds out of `cells`, and gives them as RGBA, 2x2 pixels to a cell.
pub fn take_paper(cells: &mut Buffer, look: Look) -> Vec<u8> {
    let mut paper = Vec::new();
    for row in cells.content.chunks_mut(cells.area.width.max(1).into()) {
        let quarters: Vec<_> = row.iter_mut().map(|cell| take_quarters(cell, look)).collect();
        for half in [0..2, 2..4] {
            let pixels = quarters.iter().flat_map(|cell| &cell[half.clone()]);
            paper.extend(pixels.flat_map(|&Rgb([red, green, blue])| [red, green, blue, u8::MAX]));
        }
    }
    paper
}

/// In reading order.
fn take_quarters(cell: &mut Cell, look: Look) -> [Rgb; 4] {
    // The page asks for true colour, so any other colour is `mono`'s lack of one.
    let rgb = |colour, usual| match colour {
        Color::Rgb(red, green, blue) => Rgb([red, green, blue]),
        _ => look.rgb(usual),
    };
    let (mut ink, mut paper) = (rgb(cell.fg, Ink::Text), rgb(cell.bg, Ink::Page));
    if cell.modifier.contains(Modifier::REVERSED) {
        (ink, paper) = (paper, ink);
    }
    let quarters = match cell.symbol() {
        " " => [paper; 4],
        "█" => [ink; 4],
        "▀" => [ink, ink, paper, paper],
        "▄" => [paper, paper, ink, ink],
        "▌" => [ink, paper, ink, paper],
        _ => {
            let Rgb([red, green, blue]) = ink;
            (cell.fg, cell.bg) = (Color::Rgb(red, green, blue), Color::Reset);
            return [paper; 4];
        }
    };
    cell.reset();
    quarters
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn blocks_become_pixels_and_letters_stay() {
        let mut cells = Buffer::empty(Rect::new(0, 0, 3, 1));
        let style = Style::new().fg(Color::Rgb(1, 0, 0)).bg(Color::Rgb(2, 0, 0));
        cells.set_string(0, 0, "▀▌", style);
        cells.set_string(2, 0, "T", style.reversed());
        let reds: Vec<_> = take_paper(&mut cells, Look::default()).into_iter().step_by(4).collect();
        assert_eq!(reds, [[1, 1, 1, 2, 1, 1], [2, 2, 1, 2, 1, 1]].concat());
        assert_eq!(cells.content.iter().map(Cell::symbol).collect::<String>(), "  T");
        assert_eq!(cells.content[2].fg, Color::Rgb(2, 0, 0));
    }
}
