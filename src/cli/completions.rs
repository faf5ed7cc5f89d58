//! `trollpath completions`: a script for a shell.

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;

use super::output::Out;
use super::{Cli, Status};
use crate::level::{Format, PlayerMode};
use crate::movers::Roster;

#[derive(clap::Args, Debug)]
pub struct CompletionsArgs {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

pub fn run(args: &CompletionsArgs) -> anyhow::Result<Status> {
    let mut cli = with_choices(Cli::command()).mut_subcommands(with_choices);
    // The generator panics if it can't write, so it is given something that can't fail.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "trollpath", &mut script);
    let mut out = Out::open();
    out.raw(script)?;
    out.flush()?;
    Ok(Status::Done)
}

/// The settings are plain text to the parser, so their choices are added here for the shell's sake.
fn with_choices(command: clap::Command) -> clap::Command {
    let movers = || Roster::built_in().map(|mover| mover.kind().name);
    command.mut_args(|arg| {
        let choices: Vec<&str> = match arg.get_long() {
            Some("mover") => movers().chain(["all"]).collect(),
            Some("leader") => movers().collect(),
            Some("player") => PlayerMode::ALL.map(PlayerMode::name).into(),
            Some("format") => Format::ALL.map(Format::name).into(),
            Some("moves") => vec!["4", "8"],
            _ => return arg,
        };
        arg.value_parser(PossibleValuesParser::new(choices))
    })
}
