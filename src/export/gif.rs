//! An animation that loops. After the first frame, each holds only the cells that changed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use ratatui::layout::{Position, Rect, Size};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::picture::InkedCell;
use super::raster::Raster;
use super::{CellSize, Font, Picture};
use crate::level::Tick;
use crate::view::Rgb;

/// Time to take the map in or to read a new text, and to read the outcome, in hundredths of a second.
const FIRST_DELAY: u16 = 150;
const LAST_DELAY: u16 = 300;

/// The ticks from 0 to `last`; if there are over `most`, that many, evenly spread, with both ends.
pub fn thinned_ticks(last: Tick, most: u16) -> Vec<Tick> {
    let gaps = u64::from(last).min(most.saturating_sub(1).into());
    let tick =
        |frame: u64| (frame * u64::from(last)).checked_div(gaps).map_or(last, |tick| tick as Tick);
    (0..=gaps).map(tick).collect()
}

/// The frames of an animation, kept as what changes from each to the next.
#[derive(Debug, Default)]
pub struct Reel {
    /// Each different cell, once.
    cells: Vec<InkedCell>,
    /// For each frame, the places that change, and the index in `cells` of what they become.
    frames: Vec<Vec<(Position, usize)>>,
    indices: FxHashMap<InkedCell, usize>,
    latest: Option<Picture>,
}

impl Reel {
    fn index_of(&mut self, cell: &InkedCell) -> usize {
        *self.indices.entry(cell.clone()).or_insert_with(|| {
            self.cells.push(cell.clone());
            self.cells.len() - 1
        })
    }
}

/// The pictures must be of one size.
impl FromIterator<Picture> for Reel {
    fn from_iter<I: IntoIterator<Item = Picture>>(pictures: I) -> Self {
        let mut reel = Self::default();
        for picture in pictures {
            let before = reel.latest.take();
            let changes = picture
                .cells()
                .filter(|&(at, cell)| before.as_ref().and_then(|old| old.cell(at)) != Some(cell))
                .map(|(at, cell)| (at, reel.index_of(cell)))
                .collect();
            reel.frames.push(changes);
            reel.latest = Some(picture);
        }
        reel
    }
}

/// `pauses` are the frames on which there is something new to read.
pub fn encode(
    reel: &Reel,
    font: &mut Font,
    per_second: f64,
    pauses: &[usize],
) -> Result<Vec<u8>, EncodingError> {
    let palette = Palette::of(&reel.cells);
    let stamps =
        reel.cells.iter().map(|cell| palette.entries(cell, &font.coverage(cell))).collect();
    let painter = Painter { reel, stamps, cell: font.cell, transparent: palette.transparent() };
    let mut frames: Vec<_> = reel.frames.par_iter().map(|changes| painter.frame(changes)).collect();

    let delay = (100.0 / per_second).round() as u16;
    let last = frames.len().saturating_sub(1);
    for (index, frame) in frames.iter_mut().enumerate() {
        frame.delay = match index {
            _ if index == last => delay.max(LAST_DELAY),
            _ if index == 0 || pauses.contains(&index) => delay.max(FIRST_DELAY),
            _ => delay,
        };
    }

    let size = font.cell.pixels(reel.latest.as_ref().map_or(Size::ZERO, |picture| picture.size));
    let mut encoder = Encoder::new(Vec::new(), size.width, size.height, &palette.bytes())?;
    encoder.set_repeat(Repeat::Infinite)?;
    for frame in &frames {
        encoder.write_lzw_pre_encoded_frame(frame)?;
    }
    encoder.into_inner()
}

struct Painter<'a> {
    reel: &'a Reel,
    /// The pixels of each of the reel's cells.
    stamps: Vec<Vec<u8>>,
    cell: CellSize,
    transparent: u8,
}

impl Painter<'_> {
    /// The rectangle round the changes, compressed. The frame before shows through the rest of it.
    fn frame(&self, changes: &[(Position, usize)]) -> Frame<'static> {
        let place = |&(at, index): &(Position, usize)| {
            Rect::new(at.x, at.y, self.reel.cells[index].columns, 1)
        };
        let area = changes.iter().map(place).reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
        let mut raster = Raster::new(area, self.cell, self.transparent);
        for &(at, index) in changes {
            raster.stamp(at, &self.stamps[index]);
        }
        let (corner, size) =
            (self.cell.corner(area.as_position()), self.cell.pixels(area.as_size()));
        let mut frame = Frame {
            left: corner.x,
            top: corner.y,
            width: size.width,
            height: size.height,
            dispose: DisposalMethod::Keep,
            transparent: Some(self.transparent),
            buffer: raster.pixels.into(),
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        // The compressor sets room aside by the number of pixels, and every frame is held at once.
        frame.buffer.to_mut().shrink_to_fit();
        frame
    }
}

/// The 256th entry is for transparency.
const ROOM: usize = 255;
/// More shades than this between ink and paper make the file larger, and the text no smoother.
const MOST_BLENDS: usize = 7;

/// The few colours that a GIF may have: each of the theme's exactly, and blends for the edges of letters.
struct Palette {
    colours: Vec<Rgb>,
    /// How many steps lead from paper to ink.
    steps: usize,
}

impl Palette {
    fn of(cells: &[InkedCell]) -> Self {
        let mut uses = BTreeMap::<Rgb, usize>::new();
        for colour in cells.iter().flat_map(|cell| [cell.ink, cell.paper]) {
            *uses.entry(colour).or_default() += 1;
        }
        // Tints on tints can make more colours than there is room for. The rarest take their nearest.
        let mut commonest: Vec<_> = uses.into_iter().collect();
        commonest.sort_by_key(|&(_, uses)| Reverse(uses));
        let mut colours: BTreeSet<_> =
            commonest.into_iter().map(|(colour, _)| colour).take(ROOM).collect();

        let has_edges = |cell: &&InkedCell| cell.ink != cell.paper && cell.symbol != "▀";
        let pairs: BTreeSet<_> =
            cells.iter().filter(has_edges).map(|it| (it.ink, it.paper)).collect();
        let steps = 1 + ((ROOM - colours.len()) / pairs.len().max(1)).min(MOST_BLENDS);
        for (ink, paper) in pairs.into_iter().filter(|_| steps > 1) {
            colours.extend(blends(ink, paper, steps));
        }
        // With no room for blends of its own, an edge still takes the nearest colours there are.
        Self { colours: colours.into_iter().collect(), steps: steps.max(2) }
    }

    const fn transparent(&self) -> u8 {
        self.colours.len() as u8
    }

    /// Red, green and blue for each entry.
    fn bytes(&self) -> Vec<u8> {
        self.colours.iter().chain([&Rgb::BLACK]).flat_map(|colour| colour.0).collect()
    }

    /// The entry for each pixel of a cell.
    fn entries(&self, cell: &InkedCell, coverage: &[u8]) -> Vec<u8> {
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
    fn only_a_run_with_too_many_ticks_is_thinned() {
        assert_eq!(thinned_ticks(0, 5), [0]);
        assert_eq!(thinned_ticks(4, 5), [0, 1, 2, 3, 4]);
        assert_eq!(thinned_ticks(5, 5), [0, 1, 2, 3, 5]);
        assert_eq!(thinned_ticks(Tick::MAX, 3), [0, Tick::MAX / 2, Tick::MAX]);
    }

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
