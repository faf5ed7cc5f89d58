//! From a file's bytes to text, and from changes of that text back to bytes.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Some bytes of a file's text, and what takes their place.
pub(crate) type Edit = (Range<usize>, String);

/// A byte-order mark is honoured, and a byte that is not text becomes U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> String {
    decode_and_check(bytes).0
}

/// The text, and whether the file has any byte that is not text.
pub(crate) fn decode_and_check(bytes: &[u8]) -> (String, bool) {
    let (text, _, has_bad_bytes) = UTF_8.decode(bytes);
    (text.into_owned(), has_bad_bytes)
}

/// The file with those edits of its text made. Every other byte is copied, so that one which could
/// not be decoded is still there.
pub(crate) fn splice(bytes: &[u8], mut edits: Vec<Edit>) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let encode = |text: &str| -> Vec<u8> {
        match encoding {
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    };
    // Each U+FFFD of the text stands for these bytes of a UTF-8 file: itself, or a bad sequence.
    let mut replaced = bytes.utf8_chunks().flat_map(|chunk| {
        let bad = Some(chunk.invalid().len()).filter(|&length| length > 0);
        chunk.valid().matches('\u{fffd}').map(str::len).chain(bad)
    });
    let mut length_in_file = |part: &str| {
        let length = |c: char| match c {
            _ if encoding != UTF_8 => 2 * c.len_utf16(),
            '\u{fffd}' => replaced.next().unwrap_or_default(),
            _ => c.len_utf8(),
        };
        part.chars().map(length).sum::<usize>()
    };

    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (text, mut new) = (decode(bytes), bytes[..mark].to_vec());
    let (mut rest, mut done) = (&bytes[mark..], 0);
    for (range, replacement) in edits {
        let [start, end] = [range.start, range.end].map(|at| at.max(done));
        let [kept, dropped] = [&text[done..start], &text[start..end]].map(&mut length_in_file);
        new.extend(&rest[..kept.min(rest.len())]);
        new.extend(encode(&replacement));
        (rest, done) = (rest.get(kept + dropped..).unwrap_or_default(), end);
    }
    new.extend(rest);
    new
}
