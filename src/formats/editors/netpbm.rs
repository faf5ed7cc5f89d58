//! Netpbm images, plain and raw: PBM, PGM and PPM. A pixel is a tile, and a dark one is a wall.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::limits;
use super::markers::Warnings;
use super::model::Import;
use crate::level::{Format, LevelError};

/// What red, green and blue each add to a pixel's brightness, in thousandths.
const COLOUR_WEIGHTS: &[u32] = &[299, 587, 114];
const GREY_WEIGHTS: &[u32] = &[1000];

pub struct Image {
    size: [usize; 2],
    is_dark: Vec<bool>,
    has_another: bool,
}

/// How a pixel's numbers are written.
#[derive(Clone, Copy, PartialEq)]
enum Sample {
    Digit,
    Decimal,
    Bit,
    Byte,
    TwoBytes,
}

impl Image {
    /// None if it is some other kind of file.
    pub fn read(bytes: &[u8]) -> Option<Result<Self, LevelError>> {
        let [b'P', kind, gap, ..] = *bytes else { return None };
        (is_blank(gap) || gap == b'#').then_some(())?;
        let mut rest = Rest(&bytes[2..]);
        if kind == b'7' {
            let is_pam = bytes.windows(7).take(4096).any(|word| word == b"\nENDHDR");
            return is_pam.then(|| Err(unread("PAM (P7)")));
        }
        let size = [rest.number()?, rest.number()?];
        let image = match kind {
            b'1'..=b'6' => Self::read_pixels(kind, size, rest),
            b'F' | b'f' => Err(unread("PFM")),
            _ => return None,
        };
        // A grid of digits may start with a player and a wall, and then no size fits its rows.
        (image.is_ok() || !is_table(bytes)).then_some(image)
    }

    fn read_pixels(kind: u8, size: [u32; 2], mut rest: Rest) -> Result<Self, LevelError> {
        let [width, height] = limits::size(size[0].into(), size[1].into())?;
        let is_bitmap = matches!(kind, b'1' | b'4');
        let most = if is_bitmap { Some(1) } else { rest.number() };
        let Some(most @ 1..=65_535) = most else {
            return Err(broken("its size is not followed by a largest value from 1 to 65,535"));
        };
        let weights = if matches!(kind, b'3' | b'6') { COLOUR_WEIGHTS } else { GREY_WEIGHTS };
        let (sample, row_bytes) = match kind {
            b'1' => (Sample::Digit, None),
            b'2' | b'3' => (Sample::Decimal, None),
            b'4' => (Sample::Bit, Some(width.div_ceil(8))),
            _ if most < 256 => (Sample::Byte, Some(width * weights.len())),
            _ => (Sample::TwoBytes, Some(2 * width * weights.len())),
        };
        if let Some(row_bytes) = row_bytes {
            rest.end_header(row_bytes * height);
        }
        let mut is_dark = Vec::new();
        for y in 0..height {
            for x in 0..width {
                let mut brightness = 0;
                for weight in weights {
                    let Some(value) = rest.sample(sample, x, width).filter(|&it| it <= most) else {
                        return Err(broken(&format!(
                            "of its {width}x{height} pixels, the one at ({x},{y}) is missing, \
                             or is not a number from 0 to {most}"
                        )));
                    };
                    // In a bitmap 1 is ink, and in the others it is light.
                    brightness += weight * if is_bitmap { 1 - value } else { value };
                }
                is_dark.push(brightness < 500 * most);
            }
        }
        rest.skip_blanks();
        let has_another = matches!(rest.0, [b'P', b'1'..=b'7', ..]);
        // Words may follow a plain image, and DOS ended a file with Ctrl-Z.
        let is_pixel = |&byte: &u8| byte.is_ascii_digit() || row_bytes.is_some() && byte != 0x1a;
        if !has_another && rest.0.first().is_some_and(is_pixel) {
            return Err(broken(&format!("it has more pixels than its size of {width}x{height}")));
        }
        Ok(Self { size: [width, height], is_dark, has_another })
    }

    pub fn import(&self) -> Result<Import, LevelError> {
        let mut canvas = Canvas::new(self.size[0] as i64, self.size[1] as i64)?;
        for (cell, &is_dark) in canvas.cells.iter_mut().zip(&self.is_dark) {
            *cell = is_dark.into();
        }
        let mut warnings = Warnings::default();
        if self.has_another {
            let message = || "the file has several images, and only the first is read".to_owned();
            warnings.add(None, message, "save each in a file of its own");
        }
        Import::new(Format::Netpbm, canvas, &BTreeMap::new(), Vec::new(), warnings)
    }
}

/// The bytes that are yet to be read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take_while(&mut self, is_taken: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.0.iter().take_while(|&&byte| is_taken(byte)).count();
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    fn byte(&mut self) -> Option<u32> {
        self.0.split_off_first().map(|&byte| byte.into())
    }

    fn skip_comment(&mut self) -> bool {
        self.0.starts_with(b"#") && !self.take_while(|byte| !b"\r\n".contains(&byte)).is_empty()
    }

    fn skip_blanks(&mut self) {
        while !self.take_while(is_blank).is_empty() || self.skip_comment() {}
    }

    fn number(&mut self) -> Option<u32> {
        self.skip_blanks();
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        let is_whole = self.0.first().is_none_or(|&next| is_blank(next) || next == b'#');
        let add =
            |sum: u32, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
        (is_whole && !digits.is_empty()).then(|| digits.iter().fold(0, add))
    }

    /// One blank ends the header of a raw image, since the next byte is a pixel whatever it is.
    fn end_header(&mut self, pixel_bytes: usize) {
        self.skip_comment();
        let is_crlf = self.0.starts_with(b"\r\n") && self.0.len() >= pixel_bytes + 2;
        self.0 = self.0.get(1 + usize::from(is_crlf)..).unwrap_or_default();
    }

    /// The next number of the pixel in column `x`.
    fn sample(&mut self, sample: Sample, x: usize, width: usize) -> Option<u32> {
        match sample {
            Sample::Digit => {
                self.skip_blanks();
                self.byte()?.checked_sub(b'0'.into())
            }
            Sample::Decimal => self.number(),
            Sample::Bit => {
                let ends_byte = x % 8 == 7 || x + 1 == width;
                let byte = if ends_byte { self.byte()? } else { (*self.0.first()?).into() };
                Some(byte >> (7 - x % 8) & 1)
            }
            Sample::Byte => self.byte(),
            Sample::TwoBytes => Some(self.byte()? << 8 | self.byte()?),
        }
    }
}

const fn is_blank(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

/// Whether the file starts with lines of text that are all as long, as an image's header isn't.
fn is_table(bytes: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(bytes) else { return false };
    let rows: Vec<_> = text.lines().take_while(|row| !row.is_empty()).take(8).collect();
    let words = |row: &str| row.split_whitespace().count();
    let is_even =
        |measure: &dyn Fn(&str) -> usize| rows.iter().all(|row| measure(row) == measure(rows[0]));
    rows.len() > 1 && (is_even(&|row| row.chars().count()) || is_even(&words) && words(rows[0]) > 1)
}

fn broken(cause: &str) -> LevelError {
    LevelError::new(format!("this Netpbm image can't be read: {cause}"))
}

fn unread(kind: &str) -> LevelError {
    LevelError::new(format!("this is a {kind} image, which can't be read as a map"))
        .with_help("save it as PBM, PGM or PPM")
}
