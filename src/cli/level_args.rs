//! The arguments of every command that runs levels, and the command that gives them again.

use anyhow::Context;

use super::exec::{CommandLine, Pool};
use super::flags::SettingsFlags;
use super::output;
use super::source::{Entry, MapArgs};
use crate::level::{Key, Level, PlayerMode, Route, Settings, Tick, built_in};
use crate::movers::{MoverSpec, Roster, is_exec};
use crate::platform::Platform;
use crate::sim::{FirstMistake, Setup};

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
    exec: Option<String>,
    /// Whose shell the commands are written for.
    platform: Platform,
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
        let settings = self.settings.parse()?;
        let platform = Platform::HERE;
        let start = |text| {
            let in_shell = match platform {
                Platform::Unix => "write --exec \"sh -c '...'\"",
                Platform::Windows => "write --exec \"cmd /c '...'\"",
            };
            let usual = platform.flag("exec", &format!("{} mine.py", platform.python()));
            Pool::new(CommandLine::parse(text, platform, &usual, in_shell)?, None).started()
        };
        let program = self.exec.as_deref().map(start).transpose().context("--exec")?;
        let roster = program.map(Roster::with_program).unwrap_or_default();
        for mover in &settings.movers {
            roster.parse_several(mover).context("--mover")?;
        }
        if let Some(leader) = &settings.leader {
            roster.parse(leader).context("--leader")?;
        }
        for kind in &settings.trolls {
            roster.parse(&kind.mover).context("--troll")?;
        }
        for expectation in settings.expect.iter().filter(|it| it.of_player().is_none()) {
            roster.parse_several(&expectation.mover).context("--expect")?;
        }
        Ok(Overrides { settings, roster, exec: self.exec.clone(), platform })
    }
}

impl Overrides {
    /// Those settings, with that program as `exec`.
    pub fn with_program(settings: Settings, program: Pool) -> Self {
        let platform = Platform::HERE;
        let exec = Some(program.command(platform));
        Self { settings, roster: Roster::with_program(program), exec, platform }
    }

    /// `--exec` as it would be typed again, after a space; empty if it wasn't given.
    pub(super) fn exec_flag(&self) -> String {
        self.exec
            .as_ref()
            .map(|command| format!(" {}", self.platform.flag("exec", command)))
            .unwrap_or_default()
    }

    /// Says what was ignored in the program's answers.
    pub fn note_answers(&self) {
        self.roster.program_notes().iter().for_each(output::note);
    }

    /// These flags, with the player walking `route` and then standing still.
    pub fn with_route(&self, setup: &Setup, route: Route) -> Self {
        let mut all = self.clone();
        all.settings.route = Some(route).filter(|route| route.end() + setup.route.end() > 0);
        all.settings.player = (setup.player_mode != PlayerMode::Still).then_some(PlayerMode::Still);
        all
    }

    /// What to paste into a shell to see that mover's run of that level: at its first mistake, or
    /// else at its outcome.
    pub fn open_command(
        &self,
        entry: &Entry,
        mover: &MoverSpec,
        mistake: Option<&FirstMistake>,
    ) -> String {
        let moment = match mistake.zip(entry.level.as_ref().ok()) {
            Some((&FirstMistake { tick, troll, ref diagnosis }, level)) => {
                let explain =
                    if troll > 0 { format!("--explain {} ", troll + 1) } else { String::new() };
                explain + &level.flags_for(tick, diagnosis.expansion.map(|nth| nth as Tick))
            }
            None => "--at end".into(),
        };
        self.command(entry, mover, Some(moment))
    }

    /// The same at the `moment` that those flags name, or else at the start.
    pub fn command(&self, entry: &Entry, mover: &MoverSpec, moment: Option<String>) -> String {
        let (map, remark) = match &entry.path {
            Some(path) => (self.platform.map(path), ""),
            None if built_in(&entry.name).is_some() => (entry.name.clone(), ""),
            None => ("-".to_owned(), "  # with the same levels on standard input"),
        };
        let mut words = vec!["trollpath".to_owned(), map];
        if let Some(number) = entry.number_among_several() {
            words.push(format!("--level {number}"));
        }
        // On a level with a goal the player matters more, and a mover that is its own anyway goes unsaid.
        let is_own = |level: &Level| {
            level.has_goal()
                && self.settings.movers.is_empty()
                && level.movers() == [mover.to_string()]
        };
        if !entry.level.as_ref().is_ok_and(is_own) || is_exec(mover.kind().name) {
            words.push(format!("-m {}", self.platform.quote(mover.to_string())));
        }
        for key in Key::ALL.into_iter().filter(|key| ![Key::Mover, Key::Expect].contains(key)) {
            words.extend(
                self.settings.values(key).iter().map(|value| self.platform.flag(key.name(), value)),
            );
        }
        // Where the run has no part for it, `--exec` would only add a pane.
        let others = entry.level.iter().flat_map(|level| {
            level.settings.trolls.iter().map(|kind| &kind.mover).chain(&level.settings.leader)
        });
        if is_exec(mover.kind().name) || others.map(String::as_str).any(is_exec) {
            words.extend(self.exec.iter().map(|command| self.platform.flag("exec", command)));
        }
        words.extend(moment);
        words.join(" ") + remark
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::parse;

    #[test]
    fn a_command_is_written_for_the_shell_of_its_platform() {
        let entry = Entry {
            name: "level".into(),
            path: Some(r"My maps\one.txt".into()),
            number: Some(1),
            levels_in_file: 1,
            bytes: [].into(),
            level: parse("T.P"),
        };
        let program = CommandLine { program: "python".into(), args: vec![r"class\a b.py".into()] };
        let mut flags = Overrides::with_program(Settings::default(), Pool::new(program, None));
        flags.settings.set(Key::To, "2,0").unwrap();
        (flags.platform, flags.exec) = (Platform::Windows, Some(r"python 'class\a b.py'".into()));
        assert_eq!(
            flags.open_command(&entry, &flags.roster.exec().unwrap(), None),
            r#"trollpath "My maps\one.txt" -m exec --to "2,0" --exec "python 'class\a b.py'" --at end"#
        );
    }
}
