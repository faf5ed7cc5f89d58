//! `heat` for a person to read.

use super::Heated;
use super::picture;
use crate::analysis::{HeatMap, Start};
use crate::cli::output::{Out, OutError, PLAIN, STRONG};
use crate::level::Outcome;
use crate::text::count;

pub(super) fn print(out: &mut Out, heated: &Heated) -> Result<(), OutError> {
    let Heated { entry, level, setup, map, worst, .. } = heated;
    let name = match entry.number.filter(|_| entry.levels_in_file > 1) {
        Some(number) => format!("{}, level {number}", entry.name),
        None => entry.name.clone(),
    };
    let mover = setup.mover_of(0).to_string();
    out.styled(&[(STRONG, &format!("{name}: {mover} ")), (PLAIN, &extent(map))])?;
    out.line("")?;
    picture::print(out, level, map)?;
    out.line("")?;

    for (shade, starts) in map.shades() {
        let share = 100.0 * starts as f64 / map.starts().len() as f64;
        let line = format!(" {starts:>5} {share:>5.1}%  {}", shade.meaning());
        let glyph = format!("{} ", shade.glyph());
        out.styled(&[(PLAIN, "  "), (picture::style_of(shade), &glyph), (PLAIN, &line)])?;
    }

    let Some(first) = worst.first() else { return Ok(()) };
    let traps = map.traps().len();
    let of_traps = if traps > worst.len() { format!(", of {traps} traps") } else { String::new() };
    out.line("")?;
    out.styled(&[(STRONG, "  worst starts"), (PLAIN, &of_traps)])?;
    // The traps come first, and in the same order.
    let mut sizes = map.traps().map(|(_, size)| size);
    for start in worst {
        out.line(format_args!("    {:11} {}", start.at.to_string(), fate(start, sizes.next())))?;
    }
    out.line(format_args!("  watch the first: {}", heated.open_command(first)))
}

pub(super) fn extent(map: &HeatMap) -> String {
    let starts = count(map.starts().len(), "start");
    if map.is_sampled() {
        format!("from an even sample of {starts} among {} tiles", map.tiles())
    } else {
        format!("from {starts}")
    }
}

fn fate(start: &Start, trap_size: Option<usize>) -> String {
    let Start { outcome, ticks, .. } = *start;
    let what = match (start.detour, start.trap) {
        (Some(detour), _) => format!("caught on tick {ticks}, at {detour:.1} times the least cost"),
        (_, Some(at)) if outcome == Outcome::Looping => format!("looping through {at}"),
        (_, Some(at)) => format!("{outcome} at {at}"),
        _ => format!("{outcome} on tick {ticks}"),
    };
    match trap_size.unwrap_or(1) - 1 {
        0 => what,
        others => format!("{what}, like {}", count(others, "other start")),
    }
}
