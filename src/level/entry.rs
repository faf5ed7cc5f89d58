//! What one line of a header was meant to be: a setting, a slip for one, or prose.

use super::Key;
use super::value::same_name;

/// Keys that games and collections use, and that say nothing about a run.
const IGNORED: [&str; 6] = ["author", "date", "id", "name", "comment", "speed"];
/// Ordinary words that happen to be one slip away from a key.
const LOOK_ALIKES: &str = "tile header reader loader cover task mask stars trial players layers \
    goals line link form move versions";

/// A line such as `moves: 4` or `moves = 4`.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

impl<'a> Entry<'a> {
    /// None unless the line has the form of a header line. A row such as `D:#T.#` or `TO==P` hasn't.
    pub fn of(line: &'a str) -> Option<Self> {
        let (name, value) = line.trim().split_once([':', '='])?;
        let entry = Self { name: name.trim_end(), value: value.trim_start() };
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphabetic() || " \t-_".contains(c));
        let is_entry = if line.trim()[name.len()..].starts_with('=') {
            let is_row = !name.ends_with(' ') && !name.contains(char::is_lowercase);
            is_name && !is_row && (entry.key().is_some() || entry.slip(|_| false).is_some())
        } else {
            let is_word = entry.name.chars().any(|c| !name.starts_with(c))
                || value.starts_with(' ') && entry.value.starts_with(char::is_alphanumeric);
            let is_phrase = name.split_whitespace().count() <= 3
                && !(value.is_empty() || value.starts_with("//") || value.ends_with(['[', '{']));
            is_name && (entry.key().is_some() || is_word && is_phrase)
        };
        is_entry.then_some(entry)
    }

    /// The line as it would be with a colon after its first word, if that word is a key.
    pub fn with_colon(line: &'a str) -> Option<Self> {
        let (name, value) = line.trim().split_once([' ', '\t'])?;
        Some(Self { name, value: value.trim_start() }).filter(|entry| entry.key().is_some())
    }

    pub fn key(self) -> Option<Key> {
        Key::named(self.name)
    }

    pub fn is_ignored(self) -> bool {
        IGNORED.iter().any(|key| same_name(self.name, key))
    }

    /// Whether it uses `start` or `goal` in their everyday sense, as `goal: reach the exit` does.
    pub fn is_prose(self) -> bool {
        let numbers = self.value.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        matches!(self.key(), Some(Key::Start | Key::Goal))
            && self.value.contains(char::is_alphabetic)
            && (numbers.count() < 2 || self.value.split_whitespace().count() > 4)
    }

    /// The key that its name is a slip for. A less clear slip counts only if the value `suits` that key.
    pub fn slip(self, suits: impl Fn(Key) -> bool) -> Option<Key> {
        const LONGEST_SLIP: usize = 16;
        let name = self.name.get(..LONGEST_SLIP).unwrap_or(self.name).to_ascii_lowercase();
        let is_ordinary = LOOK_ALIKES.split(' ').any(|word| word == name);
        let is_slip = |&key: &Key| {
            let takes_anything =
                matches!(key, Key::Title | Key::About | Key::Mover | Key::Leader | Key::Layer);
            match (strsim::damerau_levenshtein(&name, key.name()), key.name().len()) {
                (1, 4..) if !is_ordinary => true,
                (1, _) | (2, 6..) => !takes_anything && suits(key),
                _ => false,
            }
        };
        let mut slips = Key::ALL.into_iter().filter(|_| !self.is_ignored()).filter(is_slip);
        slips.clone().find(|&key| suits(key)).or(slips.next())
    }
}
