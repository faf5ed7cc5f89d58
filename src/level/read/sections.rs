//! Cutting a file into one section for each level.

use crate::level::source::{Span, Text, first_line};
use crate::level::{LevelError, Settings};

#[derive(Default)]
pub(super) struct Section {
    pub header: Vec<Span>,
    pub rows: Vec<Span>,
}

pub(super) fn split(text: &Text, _flags: &Settings) -> Result<Vec<Section>, LevelError> {
    let (mut sections, mut open) = (Vec::new(), Section::default());
    let (mut rest, mut span) = (Some(text.as_str()), Span { line: 1, start: 0, end: 0 });
    while let Some((line, after)) = rest.map(first_line) {
        (rest, span) = (after, span.locate(text, line));
        let is_row = !(line.is_empty() || line.starts_with(';') || line.contains(':'));
        if !is_row && !open.rows.is_empty() {
            sections.push(std::mem::take(&mut open));
        }
        if is_row {
            open.rows.push(span);
        } else if !line.is_empty() && !line.starts_with(';') {
            open.header.push(span);
        }
    }
    match sections.last_mut() {
        _ if !open.rows.is_empty() => sections.push(open),
        Some(last) => last.header.extend(open.header),
        None => return Err(LevelError::new("the file has no grid")),
    }
    Ok(sections)
}
