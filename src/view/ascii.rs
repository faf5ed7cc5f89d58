//! `--ascii`: a last pass over the finished screen, so that no part of it can forget.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

pub fn flatten(area: Rect, buf: &mut Buffer) {
    for position in area.positions() {
        let Some(cell) = buf.cell_mut(position).filter(|cell| !cell.symbol().is_ascii()) else {
            continue;
        };
        let is_wide = cell.symbol().width() > 1;
        let plain = cell.set_char(cell.symbol().chars().next().map_or(' ', stand_in)).clone();
        // A wide character hid the cell after it, which has no colours of its own.
        if let Some(hidden) = buf.cell_mut((position.x + 1, position.y)).filter(|_| is_wide) {
            *hidden = plain;
        }
    }
}

const fn stand_in(c: char) -> char {
    match c {
        '█' | '▒' => '#',
        '▀' => '"',
        '▄' => ',',
        '░' | '━' => '=',
        '≈' => 'w',
        '─' | '–' => '-',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' | '├' | '┤' | '┼' | '┿' => '+',
        '●' => 'O',
        '•' | '◆' => '*',
        '·' | '…' => '.',
        '°' => '\'',
        '×' => 'x',
        '↑' => '^',
        '↓' => 'v',
        '→' | '▸' => '>',
        '←' => '<',
        '↗' | '↙' => '/',
        '↘' | '↖' => '\\',
        c if c.is_ascii() => c,
        _ => '?',
    }
}
