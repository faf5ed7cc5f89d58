//! Questions whose every choice gives a level.
//!
//! A reader stops at its first doubt, and its choices settle only that one. Here each is tried, and
//! is made whole with the answers to the questions that follow it.

use super::model::Import;
use crate::level::{Choice, Key, LevelError, Meaning, Settings};

/// A choice that still leads to a question after this many is dropped.
const MOST_QUESTIONS: usize = 6;

type Reader<'a> = &'a dyn Fn(&Settings) -> Result<Import, LevelError>;

/// The choice that gives each name its meaning.
pub fn naming<N: ToString>(
    summary: impl AsRef<str>,
    entries: impl IntoIterator<Item = (N, Meaning)>,
) -> Choice {
    let entry = |(name, meaning): (N, Meaning)| format!("{}={}", name.to_string(), meaning.name());
    let entries: Vec<_> = entries.into_iter().map(entry).collect();
    Choice::new(summary).with(Key::Legend, entries.join(" "))
}

pub fn read_or_ask(read: Reader, settings: &Settings) -> Result<Import, LevelError> {
    read(settings).map_err(|error| {
        let (mut whole, mut longer) = (Vec::new(), Vec::new());
        for choice in &error.choices {
            match read(&choice.added_to(settings)) {
                Ok(import) => whole.extend(import.has_open_tile().then(|| choice.clone())),
                Err(next) => {
                    longer.extend(next.choices.iter().map(|it| joined(choice, it)).enumerate());
                }
            }
        }
        // A choice that raised no further doubt is likelier than one that did.
        longer.sort_by_key(|&(rank, _)| rank);
        let longer = longer.into_iter().filter_map(|(_, it)| completed(read, settings, it));
        error.with_choices(whole.into_iter().chain(longer))
    })
}

/// `choice`, with the likeliest answer to each question that it leaves.
fn completed(read: Reader, settings: &Settings, mut choice: Choice) -> Option<Choice> {
    for _ in 0..MOST_QUESTIONS {
        match read(&choice.added_to(settings)) {
            Ok(import) => return import.has_open_tile().then_some(choice),
            Err(next) => choice = joined(&choice, next.choices.first()?),
        }
    }
    None
}

fn joined(first: &Choice, second: &Choice) -> Choice {
    Choice {
        summary: format!("{}; {}", first.summary, second.summary),
        settings: [&first.settings[..], &second.settings].concat(),
    }
}
