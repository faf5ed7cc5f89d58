//! `trollpath heat`: how a mover fares from every start tile.

mod picture;
mod report;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Status;
use super::diagnostic::Diagnostic;
use super::level_args::{LevelArgs, Overrides};
use super::output::{self, Out};
use super::run::notes::Notes;
use super::source::Entry;
use crate::analysis::{HeatMap, Progress, Start, heat};
use crate::cancel::Cancel;
use crate::level::{Key, Level, LevelError, Settings, Tick};
use crate::search::Atlas;
use crate::sim::Setup;

#[derive(clap::Args, Debug)]
#[command(mut_arg("maps", |maps| maps.required(true).help(super::check::PATH_HELP)))]
pub struct HeatArgs {
    /// Print one JSON object for each level and mover
    #[arg(long)]
    json: bool,
    /// How many of the worst starts to name
    #[arg(long, value_name = "N", default_value_t = 5)]
    worst: usize,
    #[command(flatten)]
    levels: LevelArgs,
}

/// One mover's heat map of one level.
struct Heated<'a> {
    entry: &'a Entry,
    level: &'a Level,
    setup: &'a Setup,
    map: &'a HeatMap,
    worst: Vec<&'a Start>,
    overrides: &'a Overrides,
}

pub fn run(args: &HeatArgs) -> anyhow::Result<Status> {
    let (overrides, entries) = args.levels.open()?;
    for key in [Key::From, Key::Expect].into_iter().filter(|&key| overrides.settings.has(key)) {
        output::warning(format_args!("--{key} is about one run, and `heat` tries every start"));
    }
    let (mut out, mut status) = (Out::open(), Status::Done);
    let (mut notes, mut gap) = (Notes::new(&Settings::default()), "");
    for entry in entries {
        let (level, cast) = match entry.cast(&overrides.roster) {
            Ok(checked) => checked,
            Err(error) => {
                status.worsen(Status::Unusable);
                Diagnostic::error(&entry.name, &error).print();
                if args.json {
                    out.json(&entry.error_line(&error))?;
                }
                continue;
            }
        };
        let atlas = Arc::new(Atlas::new(level));
        notes.level(&entry, level, &atlas, &cast);
        if let Some(leader) = &cast.leader {
            let file = &entry.name;
            output::note(format_args!("{file}: a lone troll is the leader, so it runs `{leader}`"));
        }
        for setup in cast.setups(level, &atlas) {
            let setup = &setup;
            let map = &heat_with_bar(level, setup).context("the runs were stopped")?;
            let (entry, overrides, worst) = (&entry, &overrides, map.worst(args.worst));
            let heated = Heated { entry, level, setup, map, worst, overrides };
            if args.json {
                out.json(&heated.json())?;
            } else if map.fault().is_none() {
                out.raw(std::mem::replace(&mut gap, "\n"))?;
                report::print(&mut out, &heated)?;
            }
            out.flush()?;
            if map.is_sampled() && args.json {
                output::note(format_args!("{}: {}", entry.name, report::extent(map)));
            }
            if let Some((start, fault)) = map.fault() {
                let (at, tick, mover) = (start.at, start.ticks, &setup.mover);
                let message =
                    format!("`{mover}` broke on tick {tick} from {at}, so `heat` stopped");
                let help = format!("watch it: {}", heated.open_command(start));
                Diagnostic::error(&entry.name, &LevelError::new(message).with_help(help)).print();
                fault.lines().for_each(output::note);
                status.worsen(Status::Failed);
            }
        }
    }
    out.flush()?;
    Ok(status)
}

/// The bar is drawn only on a terminal, and only once the work has taken a moment.
fn heat_with_bar(level: &Level, setup: &Setup) -> Option<HeatMap> {
    const REDRAW: Duration = Duration::from_millis(150);
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {pos} of {len} starts, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style).with_prefix(setup.mover.to_string());
    let (progress, (sender, result)) = (&Progress::default(), mpsc::channel());
    thread::scope(|scope| {
        scope.spawn(move || sender.send(heat(level, setup, progress, &Cancel::default())).ok());
        loop {
            match result.recv_timeout(REDRAW) {
                Err(RecvTimeoutError::Timeout) => bar.update(|bar| {
                    bar.set_len(progress.total().max(1) as u64);
                    bar.set_pos(progress.done() as u64);
                }),
                map => {
                    bar.finish_and_clear();
                    return map.ok().flatten();
                }
            }
        }
    })
}

/// Scripts rely on the names of these fields.
#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    level: Option<usize>,
    mover: String,
    starts: usize,
    outcomes: BTreeMap<&'a str, usize>,
    sampled: bool,
    tiles: usize,
    worst: Vec<JsonStart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonStart {
    at: [i32; 2],
    outcome: &'static str,
    ticks: Tick,
    detour: Option<f64>,
    open: String,
}

impl Heated<'_> {
    fn json(&self) -> JsonLine<'_> {
        let counts = self.map.counts().into_iter();
        let start = |start: &&Start| JsonStart {
            at: start.at.pair(),
            outcome: start.outcome.name(),
            ticks: start.ticks,
            detour: start.detour,
            open: self.open_command(start),
        };
        JsonLine {
            file: &self.entry.name,
            level: self.entry.number,
            mover: self.setup.mover.to_string(),
            starts: self.map.starts().len(),
            outcomes: counts.map(|(outcome, count)| (outcome.name(), count)).collect(),
            sampled: self.map.is_sampled(),
            tiles: self.map.tiles(),
            worst: self.worst.iter().map(start).collect(),
            error: self.map.fault().map(|(_, fault)| fault),
        }
    }

    fn open_command(&self, start: &Start) -> String {
        let mut overrides = self.overrides.clone();
        overrides.settings.from = vec![start.at];
        // A player that the file lacks is placed far from the troll, and so would move with it.
        if self.level.source.player_was_placed() {
            overrides.settings.to = self.setup.player;
        }
        overrides.open_command(self.entry, &self.setup.mover)
    }
}
