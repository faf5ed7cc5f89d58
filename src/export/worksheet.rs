//! A level as a question on paper: a ruled grid with room to write, in black and white alone.

use std::fmt::{self, Formatter};

use super::svg::write_escaped;
use crate::grid::{Moves, Pos, Tile};
use crate::level::Level;
use crate::text::{clipped, printable_char};

/// On one sheet, the tiles of a larger map would be too small to write in.
pub const MOST_TILES_A_SIDE: i32 = 100;

const TILE: i32 = 48;
/// Of the grid's top left corner. The title and the axes go round it.
const ORIGIN: (i32, i32) = (44, 76);
const LINE: i32 = 22;
/// Room for the longest line of the key.
const LEAST_WIDTH: i32 = 680;
const LONGEST_TITLE: usize = 60;

pub fn encode(level: &Level) -> String {
    fmt::from_fn(|f| write_document(level, f)).to_string()
}

fn write_document(level: &Level, f: &mut Formatter) -> fmt::Result {
    let (grid, key) = (&level.grid, key(level));
    let (right, bottom) = corner(Pos::new(grid.width(), grid.height()));
    let (width, height) = (LEAST_WIDTH.max(right + 20), bottom + LINE * (key.len() as i32 + 1) + 8);
    writeln!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, 'DejaVu Sans', sans-serif">"#
    )?;
    writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
    let title = clipped(level.title.as_deref().unwrap_or_default(), LONGEST_TITLE);
    write_text((ORIGIN.0, 32), r#"font-size="20" font-weight="bold""#, &title, f)?;

    grid.positions().try_for_each(|at| write_tile(at, grid.tile(at), f))?;
    write_rules(level, f)?;
    let waypoints = level.waypoints.iter().map(|it| (it.at, it.letter.unwrap_or('*')));
    let trolls = level.troll_starts().into_iter().map(|at| (at, 'T'));
    let items = level.items.iter().map(|item| (item.at, printable_char(item.glyph)));
    for (at, letter) in
        items.chain(waypoints).chain(trolls).chain(level.player_start().map(|at| (at, 'P')))
    {
        let (x, y) = corner(at);
        let (x, y) = (x + 13, y + 13);
        writeln!(
            f,
            r#"<circle cx="{x}" cy="{y}" r="11" fill="white" stroke="black" stroke-width="2"/>"#
        )?;
        let style = r#"font-size="16" font-weight="bold" text-anchor="middle""#;
        write_text((x, y + 6), style, &letter.to_string(), f)?;
    }
    for (line, nth) in key.iter().zip(1..) {
        write_text((ORIGIN.0, bottom + 8 + LINE * nth), r#"font-size="14""#, line, f)?;
    }
    writeln!(f, "</svg>")
}

const fn corner(at: Pos) -> (i32, i32) {
    (ORIGIN.0 + TILE * at.x, ORIGIN.1 + TILE * at.y)
}

/// Open ground is marked only along its bottom edge, which leaves the rest for the answer.
fn write_tile(at: Pos, tile: Tile, f: &mut Formatter) -> fmt::Result {
    let (x, y) = corner(at);
    let sign = match tile {
        Tile::Wall | Tile::Tree => {
            return writeln!(f, r#"<rect x="{x}" y="{y}" width="{TILE}" height="{TILE}"/>"#);
        }
        Tile::Water => "≈".to_owned(),
        _ if tile.cost_factor() > 1 => format!("×{}", tile.cost_factor()),
        _ => return Ok(()),
    };
    // Each further digit takes the room of one stroke.
    let hatching = "l6 -12m1 12".repeat(3 - sign.chars().skip(2).count());
    writeln!(f, r#"<path d="M{} {}{hatching}" fill="none" stroke="black"/>"#, x + 2, y + TILE)?;
    write_text((x + TILE - 3, y + TILE - 3), r#"font-size="14" text-anchor="end""#, &sign, f)
}

/// The lines between the tiles, and the numbers of the columns and the rows.
fn write_rules(level: &Level, f: &mut Formatter) -> fmt::Result {
    let (columns, rows) = (level.grid.width(), level.grid.height());
    let ((left, top), (right, bottom)) = (ORIGIN, corner(Pos::new(columns, rows)));
    write!(f, r#"<path fill="none" stroke="black" d=""#)?;
    (0..=columns).try_for_each(|x| write!(f, "M{} {top}V{bottom}", left + TILE * x))?;
    (0..=rows).try_for_each(|y| write!(f, "M{left} {}H{right}", top + TILE * y))?;
    writeln!(f, r#""/>"#)?;

    let across = (0..columns).map(|x| (x, (left + TILE * x + TILE / 2, top - 8)));
    let down = (0..rows).map(|y| (y, (left - 16, top + TILE * y + TILE / 2 + 5)));
    let style = r#"font-size="15" text-anchor="middle""#;
    across.chain(down).try_for_each(|(number, at)| write_text(at, style, &number.to_string(), f))
}

/// The rules that someone needs in order to search this map by hand.
fn key(level: &Level) -> Vec<&'static str> {
    let has = |is_so: fn(&Tile) -> bool| level.grid.tiles().iter().any(is_so);
    let is_eight = level.settings.moves.unwrap_or_default() == Moves::Eight;
    let lines = [
        ("T is the start, and P the goal. Tile (x,y) is in column x and row y.", true),
        ("A step N, E, S or W costs 1. Neighbours are tried in that order.", !is_eight),
        (
            "A step costs 1, and a diagonal √2, about 1.4. A diagonal may not cut a corner.",
            is_eight,
        ),
        ("Neighbours are tried in the order N, E, S, W, NE, SE, SW, NW.", is_eight),
        ("Black tiles block the way.", has(|tile| tile.blocks())),
        (
            "× and a number: a step onto that tile costs so many times as much.",
            has(|tile| tile.cost_factor() > 1),
        ),
        ("≈ is water. No step leads between water and land.", has(|&tile| tile == Tile::Water)),
    ];
    lines.into_iter().filter(|&(_, applies)| applies).map(|(line, _)| line).collect()
}

fn write_text((x, y): (i32, i32), style: &str, text: &str, f: &mut Formatter) -> fmt::Result {
    write!(f, r#"<text x="{x}" y="{y}" {style}>"#)?;
    write_escaped(text, f)?;
    writeln!(f, "</text>")
}
