//! The changes to what stands around a grid: header lines, stated sizes and JSON's members.

use std::ops::Range;

use super::draft::Draft;
use super::rows::{Edit, margin};
use crate::grid::Pos;
use crate::level::source::{Span, line_around, line_end};
use crate::level::{Key, Settings};

pub(super) fn edits(draft: &Draft) -> Vec<Edit> {
    let (old, frame, sheet) = (&draft.reading.level, &draft.reading.frame, &draft.reading.sheet);
    let (text, grid) = (old.source.0.text.as_str(), &draft.edited.grid);
    let sides =
        frame.sides.into_iter().zip([(sheet.width, grid.width()), (sheet.height, grid.height())]);
    // Only a number that stated the size rightly is brought up to date.
    let resized = sides.filter_map(|(span, (was, now))| {
        let span = span.filter(|span| was != now as usize && span.of(text).parse() == Ok(was))?;
        Some((span.range(), now.to_string()))
    });
    let mut edits: Vec<_> = resized.collect();
    if let Some(json) = frame.json {
        let members = [(Key::Start, "start"), (Key::Goal, "end")].into_iter().zip(frame.starts);
        edits.extend(members.filter_map(|((key, name), old)| {
            json_edit(text, json, name, old.map(|it| it.1), draft.moved.get(&key)?.first())
        }));
    }
    if !old.format.takes_header() || frame.json.is_some() {
        return edits;
    }

    let mut added = Vec::new();
    for (key, values) in lines(draft) {
        let (own, mut values) = (old.source.0.values_of(key), values.into_iter());
        match (key, own.last()) {
            (Key::Legend, Some(&(_, last))) => {
                edits.extend(
                    values
                        .by_ref()
                        .map(|more| (last.end as usize..last.end as usize, format!(" {more}"))),
                );
            }
            (Key::Legend | Key::Troll, _) => {}
            _ => edits.extend(own.iter().map(|&(_, old)| {
                values.next().map_or_else(
                    || (whole_line(text, old), String::new()),
                    |new| (old.range(), new),
                )
            })),
        }
        added.extend(values.map(|value| format!("{key}: {value}")));
    }
    let at = line_around(text, frame.top.start as usize).start;
    let indent = frame.rows.first().map(|&row| margin(text, row)).filter(|it| it.trim().is_empty());
    edits.extend(
        added.iter().map(|line| (at..at, [indent.unwrap_or(""), line, line_end(text)].concat())),
    );
    edits
}

/// The values of each key that changes. Those of `troll` and `legend` add to the old.
fn lines(draft: &Draft) -> Vec<(Key, Vec<String>)> {
    let (reading, tile) = (draft.reading, |at: &Pos| format!("{},{}", at.x, at.y));
    let stated = [(Key::Version, "1"), (Key::Format, reading.dialect.format.name())];
    let stated = stated.into_iter().filter(|(key, _)| draft.states.contains(key));
    let mut lines: Vec<_> = stated.map(|(key, value)| (key, vec![value.to_owned()])).collect();
    if draft.under != reading.under {
        lines.push((
            Key::Under,
            draft.under.iter().map(|(at, it)| format!("{}={it}", tile(at))).collect(),
        ));
    }
    let trolls = draft
        .edited
        .settings
        .trolls
        .iter()
        .filter(|it| !reading.level.settings.trolls.contains(it));
    let (from, from_kinds) = (draft.edited.troll_starts(), draft.edited.start_kinds().clone());
    let new = Settings {
        from,
        from_kinds,
        trolls: trolls.cloned().collect(),
        legend: draft.legend.clone(),
        ..Settings::default()
    };
    lines.extend(draft.moved.iter().map(|(&key, starts)| {
        (key, if key == Key::From { new.values(key) } else { starts.iter().map(tile).collect() })
    }));
    lines.extend([Key::Troll, Key::Legend].map(|key| (key, new.values(key))));
    lines
}

/// Moves, adds or clears the member `name` of a JSON object.
fn json_edit(
    text: &str,
    json: Span,
    name: &str,
    old: Option<Span>,
    start: Option<&Pos>,
) -> Option<Edit> {
    let Some(old) = old else {
        let (at, inside) = (start?, json.start as usize + 1);
        let lead = &text[inside..text.len() - text[inside..].trim_start().len()];
        return Some((inside..inside, format!("{lead}\"{name}\": [{}, {}],", at.x, at.y)));
    };
    let gap = if old.of(text).contains(' ') { " " } else { "" };
    let value = match start {
        None => "null".to_owned(),
        Some(at) if old.of(text).starts_with('{') => {
            format!("{{\"x\":{gap}{},{gap}\"y\":{gap}{}}}", at.x, at.y)
        }
        Some(at) => format!("[{},{gap}{}]", at.x, at.y),
    };
    Some((old.range(), value))
}

/// The line that `span` is on, with its line end.
fn whole_line(text: &str, span: Span) -> Range<usize> {
    let line = line_around(text, span.start as usize);
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|end| text[line.end..].starts_with(end));
    line.start..line.end + ending.map_or(0, str::len)
}
