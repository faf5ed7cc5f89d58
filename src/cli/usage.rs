//! What to say when the arguments ask for help, or make no sense.

use std::env;
use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;
use clap::CommandFactory;

use super::{Cli, Status};
use crate::level::built_in;
use crate::text::{printable, printable_char};

/// Prints the help, the version or the complaint that parsing the arguments gave.
pub fn print(answer: &clap::Error) -> Status {
    let is_tame = |c| printable_char(c) == c;
    // A complaint quotes the argument as it was typed.
    if answer.use_stderr() && !env::args_os().all(|arg| arg.to_string_lossy().chars().all(is_tame))
    {
        for line in answer.to_string().lines() {
            writeln!(io::stderr(), "{}", printable(line)).ok();
        }
    } else {
        answer.print().ok();
    }
    if answer.use_stderr() { Status::Unusable } else { Status::Done }
}

/// Any word may be a MAP, so the parser takes `trollpath rnu 4` for two of them.
pub fn refuse_mistyped_command() -> anyhow::Result<()> {
    let cli = Cli::command();
    let matches = cli.clone().try_get_matches()?;
    let first = matches.try_get_raw("maps").ok().flatten().and_then(|mut maps| maps.next());
    let is_no_map = |word: &&str| !Path::new(word).exists() && built_in(word).is_none();
    let Some(word) = first.and_then(|map| map.to_str()).filter(is_no_map) else { return Ok(()) };
    for name in cli.get_subcommands().map(clap::Command::get_name) {
        match strsim::damerau_levenshtein(word, name) {
            0 => bail!("the command comes before its flags, as in `trollpath {name} ...`"),
            1 => bail!("there is no command or level `{word}`; did you mean `trollpath {name}`?"),
            _ => {}
        }
    }
    Ok(())
}
