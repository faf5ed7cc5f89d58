//! The changes to what stands around a grid: header lines, stated sizes and JSON's members.

use std::ops::Range;

use super::draft::Draft;
use super::rows::{Edit, margin};
use crate::grid::Pos;
use crate::level::source::{Span, line_around, line_end};
use crate::level::{Key, Role, Settings};

/// `keys` are the lines that the draft is to state.
pub(super) fn edits(draft: &Draft, keys: &[Key]) -> Vec<Edit> {
    let (old, frame) = (&draft.reading.level, &draft.reading.frame);
    let (text, mut edits) = (old.source.0.text.as_str(), Vec::new());
    let [was, now] = [old, draft.edited].map(|it| [it.grid.width(), it.grid.height()]);
    for (span, (was, now)) in frame.sides.into_iter().zip(was.into_iter().zip(now)) {
        // Only a number that stated the size rightly is brought up to date.
        let span = span.filter(|span| was != now && span.of(text).parse() == Ok(was));
        edits.extend(span.map(|span| (span.range(), now.to_string())));
    }
    if frame.json.is_some() || !old.format.takes_header() {
        edits.extend(Role::BOTH.into_iter().filter_map(|role| json_edit(draft, role)));
        return edits;
    }

    let top = line_around(text, frame.top.start as usize).start;
    let margin = frame.rows.first().map_or("", |&row| margin(text, row));
    let (indent, end) = (if margin.trim().is_empty() { margin } else { "" }, line_end(text));
    for (key, values) in lines(draft, keys) {
        let (own, mut values) = (old.source.0.values_of(key), values.into_iter());
        if let (Key::Legend, Some(&(_, last))) = (key, own.last()) {
            let after = last.end as usize;
            edits.extend(values.next().map(|more| (after..after, format!(" {more}"))));
        }
        for &(_, old) in own.iter().filter(|_| !matches!(key, Key::Legend | Key::Troll)) {
            let changed = values.next().map(|new| (old.range(), new));
            edits.push(changed.unwrap_or_else(|| (whole_line(text, old), String::new())));
        }
        edits.extend(values.map(|value| (top..top, format!("{indent}{key}: {value}{end}"))));
    }
    edits
}

/// The values of each key that changes. Those of `troll` and `legend` add to the old.
fn lines(draft: &Draft, keys: &[Key]) -> Vec<(Key, Vec<String>)> {
    let (reading, edited) = (draft.reading, draft.edited);
    let (from, from_kinds) = (edited.troll_starts(), edited.start_kinds().clone());
    let mut new =
        Settings { from, from_kinds, legend: draft.legend.clone(), ..Settings::default() };
    new.trolls.clone_from(&edited.settings.trolls);
    new.trolls.retain(|kind| !reading.level.settings.trolls.contains(kind));
    let tile = |at: &Pos| format!("{},{}", at.x, at.y);
    let under = draft.under.iter().map(|(at, under)| format!("{}={under}", tile(at)));
    let values = |key| match key {
        Key::Version if keys.contains(&key) => Some(vec!["1".to_owned()]),
        Key::Format if keys.contains(&key) => Some(vec![reading.dialect.format.to_string()]),
        Key::Under if draft.under != reading.under => Some(under.clone().collect()),
        Key::Troll | Key::Legend => Some(new.values(key)),
        Key::From => draft.moved.get(&key).map(|_| new.values(key)),
        _ => draft.moved.get(&key).map(|starts| starts.iter().map(tile).collect()),
    };
    Key::ALL.into_iter().filter_map(|key| Some((key, values(key)?))).collect()
}

/// Moves, adds or clears the member of a JSON object that gives that start.
fn json_edit(draft: &Draft, role: Role) -> Option<Edit> {
    let (frame, text) = (&draft.reading.frame, draft.reading.level.source.0.text.as_str());
    let (start, inside) = (draft.moved.get(&role.line())?.first(), frame.json?.start as usize + 1);
    let Some((_, old)) = frame.starts[role as usize] else {
        let lead = &text[inside..text.len() - text[inside..].trim_start().len()];
        let member = format!("{lead}\"{}\": [{}, {}],", role.member(), start?.x, start?.y);
        return Some((inside..inside, member));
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
