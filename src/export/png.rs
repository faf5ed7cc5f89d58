//! A still, in full colour.

use png::{ColorType, Encoder, EncodingError};
use ratatui::layout::{Position, Rect};
use rustc_hash::FxHashMap;

use super::raster::Raster;
use super::{Font, Picture};

pub fn encode(picture: &Picture, font: &mut Font) -> Result<Vec<u8>, EncodingError> {
    let area = Rect::from((Position::ORIGIN, picture.size));
    let mut raster = Raster::new(area, font.cell, picture.page.0);
    let mut stamps = FxHashMap::default();
    for (at, cell) in picture.cells() {
        let stamp: &Vec<_> = stamps.entry(cell).or_insert_with(|| {
            font.coverage(cell).iter().map(|&amount| cell.ink.over(cell.paper, amount).0).collect()
        });
        raster.stamp(at, stamp);
    }

    let (mut bytes, size) = (Vec::new(), font.cell.pixels(picture.size));
    let mut encoder = Encoder::new(&mut bytes, size.width.into(), size.height.into());
    encoder.set_color(ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(raster.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
