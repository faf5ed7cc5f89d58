//! The command that opens a run on screen.

use std::ffi::OsStr;
use std::path::Path;

use clap::CommandFactory;

use super::Cli;
use super::level_args::Overrides;
use super::source::Entry;
use crate::level::{Key, built_in};
use crate::movers::{MoverSpec, is_exec};
use crate::text::printable;

impl Overrides {
    /// `--exec` as it would be typed again, after a space; empty if it wasn't given.
    pub(super) fn exec_flag(&self) -> String {
        self.exec.as_ref().map(|command| format!(" {}", flag("exec", command))).unwrap_or_default()
    }

    /// What to paste into a shell to see the outcome of that mover's run of that level.
    pub fn open_command(&self, entry: &Entry, mover: &MoverSpec) -> String {
        let (map, remark) = match &entry.path {
            Some(path) => (as_map(path), ""),
            None if built_in(&entry.name).is_some() => (entry.name.clone(), ""),
            None => ("-".to_owned(), "  # with the same levels on standard input"),
        };
        let mut words = vec!["trollpath".to_owned(), map];
        if let Some(number) = entry.number.filter(|_| entry.levels_in_file > 1) {
            words.push(format!("--level {number}"));
        }
        words.push(format!("-m {}", quoted(mover.to_string())));
        for key in Key::ALL.into_iter().filter(|key| ![Key::Mover, Key::Expect].contains(key)) {
            words.extend(self.settings.values(key).iter().map(|value| flag(key.name(), value)));
        }
        // Where the run has no part for it, `--exec` would only add a pane.
        let leader = entry.level.as_ref().ok().and_then(|level| level.settings.leader.as_deref());
        if is_exec(mover.kind().name) || leader.is_some_and(is_exec) {
            words.extend(self.exec.iter().map(|command| flag("exec", command)));
        }
        format!("{} --at end{remark}", words.join(" "))
    }
}

/// The path, written so that it can't be taken for a flag or a command.
fn as_map(path: &Path) -> String {
    let is_mistakable =
        path.to_string_lossy().starts_with('-') || Cli::command().find_subcommand(path).is_some();
    if is_mistakable { quoted(Path::new(".").join(path)) } else { quoted(path) }
}

fn flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value))
}

/// One word for a shell, with no control character in it.
fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+./,:=@".contains(c);
    match word.to_str().filter(|&text| printable(text) == text) {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_each_word_back_as_it_was() {
        for word in ["trace:hand=left", "", "it's $HOME", "a b\\\"", "~≈*"] {
            assert_eq!(shlex::split(&quoted(word)).unwrap(), [word]);
        }
        assert_eq!(quoted("a\x1b'\n"), r"$'a\x1b\'\n'");
    }

    #[test]
    fn a_file_is_never_taken_for_a_command_or_a_flag() {
        let maps = ["run", "-m", "runs"].map(|name| as_map(Path::new(name)));
        assert_eq!(maps, ["./run", "./-m", "runs"]);
    }
}
