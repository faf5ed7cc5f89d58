//! `--ascii`: a last pass over the finished screen, so that no part of it can forget.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub fn flatten(area: Rect, buf: &mut Buffer) {
    for position in area.positions() {
        if let Some(cell) = buf.cell_mut(position).filter(|cell| !cell.symbol().is_ascii()) {
            let plain = cell.symbol().chars().next().map_or(' ', stand_in);
            cell.set_char(plain);
        }
    }
}

const fn stand_in(c: char) -> char {
    match c {
        '█' => '#',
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
