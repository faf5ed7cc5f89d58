//! The few colours that a GIF may have: each of the theme's exactly, and blends for the edges of letters.

use std::collections::BTreeSet;

use super::picture::{InkedCell, Rgb};

/// The 256th entry is for transparency.
const ROOM: usize = 255;
/// More shades than this between ink and paper make the file larger, and the text no smoother.
const MOST_BLENDS: usize = 7;

pub struct Palette {
    colours: Vec<Rgb>,
    /// How many steps lead from paper to ink.
    steps: usize,
}

impl Palette {
    pub fn of(cells: &[InkedCell]) -> Self {
        let mut colours: BTreeSet<_> =
            cells.iter().flat_map(|cell| [cell.ink, cell.paper]).collect();
        let inked = cells.iter().filter(|cell| cell.ink != cell.paper);
        let pairs: BTreeSet<_> = inked.map(|cell| (cell.ink, cell.paper)).collect();
        let steps = 1 + (ROOM.saturating_sub(colours.len()) / pairs.len().max(1)).min(MOST_BLENDS);
        for (ink, paper) in pairs {
            colours.extend(blends(ink, paper, steps));
        }
        // With no room for blends of its own, an edge still takes the nearest colours there are.
        Self { colours: colours.into_iter().take(ROOM).collect(), steps: steps.max(2) }
    }

    pub const fn transparent(&self) -> u8 {
        self.colours.len() as u8
    }

    /// Red, green and blue for each entry.
    pub fn bytes(&self) -> Vec<u8> {
        self.colours.iter().chain([&Rgb::BLACK]).flat_map(|colour| colour.0).collect()
    }

    /// The entry for each pixel of a cell.
    pub fn entries(&self, cell: &InkedCell, coverage: &[u8]) -> Vec<u8> {
        let ramp: Vec<_> =
            blends(cell.ink, cell.paper, self.steps).map(|blend| self.nearest(blend)).collect();
        coverage
            .iter()
            .map(|&amount| ramp[(usize::from(amount) * self.steps + 127) / 255])
            .collect()
    }

    fn nearest(&self, wanted: Rgb) -> u8 {
        let distance = |colour: &Rgb| -> u32 {
            colour.0.iter().zip(wanted.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
        };
        let nearest =
            |_| (0..self.colours.len()).min_by_key(|&entry| distance(&self.colours[entry]));
        self.colours.binary_search(&wanted).map_or_else(nearest, Some).unwrap_or(0) as u8
    }
}

/// From paper to ink, with both.
fn blends(ink: Rgb, paper: Rgb, steps: usize) -> impl Iterator<Item = Rgb> {
    (0..=steps).map(move |step| ink.over(paper, (255 * step / steps) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inks_and_papers_stay_exact_however_many_pairs_they_make() {
        for count in [2, 9, 40] {
            let colours = || (0..count).map(|n| Rgb([6 * n, 255 - 5 * n, 37_u8.wrapping_mul(n)]));
            let cell = |ink, paper| InkedCell {
                symbol: "a".into(),
                columns: 1,
                ink,
                paper,
                is_bold: false,
            };
            let cells: Vec<_> =
                colours().flat_map(|ink| colours().map(move |paper| cell(ink, paper))).collect();
            let palette = Palette::of(&cells);
            assert!(palette.bytes().len() <= 3 * 256);
            for cell in &cells {
                let entries = palette.entries(cell, &[0, 255]);
                let shown = [0, 1].map(|pixel| palette.colours[usize::from(entries[pixel])]);
                assert_eq!(shown, [cell.paper, cell.ink]);
            }
        }
    }
}
