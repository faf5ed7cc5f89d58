//! The arguments of every command that runs levels.

use anyhow::Context;

use super::exec::Pool;
use super::settings_flags::SettingsFlags;
use super::source::{Entry, MapArgs};
use crate::level::Settings;
use crate::movers::Roster;

/// The maps, and the flags that go with them.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct LevelArgs {
    #[command(flatten)]
    pub maps: MapArgs,
    #[command(flatten)]
    pub flags: LevelFlags,
}

/// The flags alone, for a command that takes its maps in a way of its own.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct LevelFlags {
    /// Add the mover `exec`, which is this program, as in "python3 mine.py"
    #[arg(long, value_name = "COMMAND")]
    exec: Option<String>,
    #[command(flatten)]
    settings: SettingsFlags,
}

/// What the flags lay down for every level.
#[derive(Clone, Debug)]
pub struct Overrides {
    pub settings: Settings,
    pub roster: Roster,
    /// The command behind `exec`, as it was typed.
    pub(super) exec: Option<String>,
}

impl LevelArgs {
    /// The checked flags, and every level with them laid over it.
    pub fn open(&self) -> anyhow::Result<(Overrides, impl Iterator<Item = Entry> + Send + use<>)> {
        let overrides = self.flags.check()?;
        let entries = self.maps.entries(&overrides.settings);
        Ok((overrides, entries))
    }
}

impl LevelFlags {
    /// Refuses a bad flag here, once, and not again for each level.
    pub fn check(&self) -> anyhow::Result<Overrides> {
        let settings = self.settings.settings()?;
        let program = self.exec.as_deref().map(Pool::start).transpose().context("--exec")?;
        let roster = program.map(Roster::with_program).unwrap_or_default();
        for mover in &settings.movers {
            roster.parse_several(mover).context("--mover")?;
        }
        if let Some(leader) = &settings.leader {
            roster.parse(leader).context("--leader")?;
        }
        for expectation in &settings.expect {
            roster.parse_several(&expectation.mover).context("--expect")?;
        }
        Ok(Overrides { settings, roster, exec: self.exec.clone() })
    }
}
