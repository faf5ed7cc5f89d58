//! JSON into typed data, within the limits, and with errors that have a place.

use std::sync::Arc;

use serde::Deserialize;

use super::limits;
use crate::level::{LevelError, Place};
use crate::text::clipped;

/// The whole of `text`, which is `what`, such as "Tiled map".
pub fn parse<'a, T: Deserialize<'a>>(text: &'a Arc<String>, what: &str) -> Result<T, LevelError> {
    check_limits(text)?;
    serde_json::from_str(text).map_err(|error| explain(text, what, &error))
}

pub fn explain(text: &Arc<String>, what: &str, error: &serde_json::Error) -> LevelError {
    let whole = error.to_string();
    let cause = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(cause, _)| cause);
    let how = if error.is_data() { "can't be read" } else { "is not valid JSON" };
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let at = text.floor_char_boundary(at);
    LevelError::new(format!("this {what} {how}: {}", clipped(cause, 120)))
        .at(Place::of(text, &text[at..at]))
}

fn check_limits(text: &Arc<String>) -> Result<(), LevelError> {
    let (mut depth, mut objects, mut in_string, mut is_escaped) = (0_usize, 0, false, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => {
                depth += 1;
                objects += usize::from(byte == b'{');
                let checked = limits::depth(depth).and(limits::parts(objects));
                checked.map_err(|error| error.at(Place::of(text, &text[at..=at])))?;
            }
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}
