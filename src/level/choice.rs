//! One answer to the question of how a file is to be read.

use super::{Key, Settings};
use crate::platform::Platform;
use crate::text::printable;

/// The settings that state one reading of a file. They give a level with no further question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The reading in a few everyday words, such as "numbers are costs".
    pub summary: String,
    /// Each as a flag or a header line would give it.
    pub settings: Vec<(Key, String)>,
}

impl Choice {
    /// A question offers no more choices than this.
    pub const MOST: usize = 6;

    pub(crate) fn new(summary: impl AsRef<str>) -> Self {
        Self { summary: printable(summary.as_ref()), settings: Vec::new() }
    }

    pub(crate) fn with(mut self, key: Key, value: impl std::fmt::Display) -> Self {
        self.settings.push((key, value.to_string()));
        self
    }

    /// The arguments to add to a command, unquoted.
    pub fn arguments(&self) -> Vec<String> {
        self.settings.iter().flat_map(|(key, value)| [format!("--{key}"), value.clone()]).collect()
    }

    /// The same as one line, quoted for this system's shell.
    pub fn flags(&self) -> String {
        let flags = self.settings.iter().map(|(key, value)| Platform::HERE.flag(key.name(), value));
        printable(&flags.collect::<Vec<_>>().join(" "))
    }

    /// `flags`, as they are once these arguments have been added to them.
    pub fn added_to(&self, flags: &Settings) -> Settings {
        let mut all = flags.clone();
        for (key, value) in &self.settings {
            // The reader wrote each value, so it can read it. One that is refused changes nothing.
            all.set(*key, value).ok();
        }
        all
    }
}
