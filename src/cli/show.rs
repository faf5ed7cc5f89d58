//! `trollpath [MAP...]`: the visualizer.

use super::Status;
use super::level_args::LevelArgs;

#[derive(clap::Args, Debug)]
pub struct ShowArgs {
    #[command(flatten)]
    levels: LevelArgs,
}

pub fn run(args: &ShowArgs) -> anyhow::Result<Status> {
    args.levels.flags.check()?;
    anyhow::bail!("this build has no screen; `trollpath run` works without one")
}
