//! An animation that loops. After the first frame, each holds only the cells that changed.

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use ratatui::layout::{Position, Rect, Size};
use rayon::prelude::*;

use super::palette::Palette;
use super::raster::Raster;
use super::{CellSize, Font, Reel};

/// Time to take the map in, and to read the outcome, in hundredths of a second.
const FIRST_DELAY: u16 = 150;
const LAST_DELAY: u16 = 300;

pub fn encode(reel: &Reel, font: &mut Font, per_second: f64) -> Result<Vec<u8>, EncodingError> {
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
            0 => delay.max(FIRST_DELAY),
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
