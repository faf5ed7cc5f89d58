//! The command line: one file per subcommand.

mod bench;
mod check;
mod completions;
mod export;
mod heat;
mod list;
mod new;
mod run;
mod show;

pub mod diagnostic;
pub mod exec;
pub mod level_args;
pub mod output;
mod reopen;
pub mod settings_flags;
pub mod source;
mod status;
mod usage;
pub mod view_flags;

use std::process::ExitCode;

use clap::Parser;

pub use status::Status;

/// Watch a game character find its way on a tile map, one decision at a time
#[derive(Debug, Parser)]
#[command(name = "trollpath", version, args_conflicts_with_subcommands = true)]
#[command(max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    show: show::ShowArgs,
}

const EXAMPLES: &str = "\
Examples:
  trollpath                            Open the built-in lesson
  trollpath map.txt -m trace -m astar  Watch two movers side by side
  trollpath run the-trap -m all        See how every mover fares, with no screen";

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Run levels with no screen, and print one result for each level and mover
    Run(Box<run::RunArgs>),
    /// Find what is wrong with levels, and verify their `expect` lines
    Check(Box<check::CheckArgs>),
    /// Show how a mover fares from every start tile
    Heat(Box<heat::HeatArgs>),
    /// Print a new level, or a mover to start your own from
    New(new::NewArgs),
    /// Run a Moving AI scenario file, and hold each path to the length that it states
    Bench(bench::BenchArgs),
    /// Draw a run as an animated GIF, or one tick of it as a PNG, an SVG or text
    Export(Box<export::ExportArgs>),
    /// Open a level file, new or old, in the editor
    Edit(Box<show::EditArgs>),
    /// List the movers with their options, and the built-in levels
    List,
    /// Print a script that lets a shell complete trollpath's arguments
    Completions(completions::CompletionsArgs),
}

impl Cli {
    fn run(self) -> anyhow::Result<Status> {
        match self.command {
            None => {
                usage::refuse_mistyped_command()?;
                show::run(&self.show)
            }
            Some(Command::Run(args)) => run::run(&args),
            Some(Command::Check(args)) => check::run(&args),
            Some(Command::Heat(args)) => heat::run(&args),
            Some(Command::New(args)) => new::run(&args),
            Some(Command::Bench(args)) => bench::run(&args),
            Some(Command::Export(args)) => export::run(&args),
            Some(Command::Edit(args)) => show::edit(&args),
            Some(Command::List) => list::run(),
            Some(Command::Completions(args)) => completions::run(&args),
        }
    }
}

/// The whole program.
pub fn main() -> ExitCode {
    let status = match Cli::try_parse().map(Cli::run) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) if output::is_closed_pipe(&error) => Status::Done,
        Ok(Err(error)) => {
            output::error(format_args!("{error:#}"));
            Status::Unusable
        }
        Err(answer) => usage::print(&answer),
    };
    exec::kill_all();
    status.into()
}
