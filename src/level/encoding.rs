//! From a file's bytes to text, and back to the same bytes.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::LevelError;

/// How many bytes are looked at to tell what kind of file this is.
const SAMPLE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_bom: bool,
}

pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding), LevelError> {
    let (charset, bom) = encoding_rs::Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = charset.decode_without_bom_handling_and_without_replacement(&bytes[bom..]);
    match text {
        Some(text) if !is_binary(&text) => {
            Ok((text.into_owned(), Encoding { charset, has_bom: bom > 0 }))
        }
        None if bom > 0 => {
            let message = format!("the file starts as {} text, but is damaged", charset.name());
            Err(LevelError::new(message).with_help("save it again as UTF-8"))
        }
        _ if bytes.starts_with(b"PK\x03\x04") => {
            Err(LevelError::new("this is a binary file: a spreadsheet or a zip archive")
                .with_help("save the sheet as CSV, or unpack the archive"))
        }
        Some(text) if text.matches('\0').take(2).count() == 1 => {
            let line = text.split('\0').next().unwrap_or_default().matches('\n').count() + 1;
            Err(LevelError::new(format!("this is a binary file: line {line} has a NUL byte"))
                .with_help("if it is meant to be text, remove that byte"))
        }
        _ => Err(LevelError::new("this is a binary file, not text")
            .with_help("a level is a grid of characters, such as `#T..P#`")),
    }
}

/// The encoding of a file with no byte-order mark.
fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // In UTF-16, every other byte of an ASCII character, such as a line end, is zero.
    let zeros =
        |first| bytes.iter().take(SAMPLE).skip(first).step_by(2).filter(|&&b| b == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let has = |unit: &[u8]| bytes.chunks(2).any(|pair| pair == unit);
    let is_most = |zeros| zeros * 4 > bytes.len().min(SAMPLE);
    if even + odd > 0 && (is_most(odd) || has(b"\n\0") && !has(b"\0\n") && odd > 1) {
        UTF_16LE
    } else if even + odd > 0 && (is_most(even) || has(b"\0\n") && !has(b"\n\0") && even > 1) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// A stray control character is only an unknown tile, but no text has a NUL or is full of them.
fn is_binary(text: &str) -> bool {
    let is_odd = |&c: &char| c.is_control() && !c.is_whitespace() && c != '\x1b';
    let odd = text.chars().take(SAMPLE).filter(is_odd).count();
    text.contains('\0') || odd > 4 && odd * 16 > text.len().min(SAMPLE)
}

impl Encoding {
    /// The bytes of `text`, unless it has a character that this encoding lacks.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        let units = bom.encode_utf16().chain(text.encode_utf16());
        if self.charset == UTF_16LE {
            Some(units.flat_map(u16::to_le_bytes).collect())
        } else if self.charset == UTF_16BE {
            Some(units.flat_map(u16::to_be_bytes).collect())
        } else {
            let (bytes, _, lacks_one) = self.charset.encode(text);
            (!lacks_one).then(|| [bom.as_bytes(), &bytes].concat())
        }
    }
}
