//! `trollpath check`: everything that is wrong with some levels.

mod drawing;
mod json;
mod tally;

use std::sync::Arc;

use super::Status;
use super::level_args::{LevelArgs, Overrides};
use super::output::{self, BAD, GOOD, Out, OutError, PLAIN, STRONG};
use super::source::Entry;
use crate::analysis::expectations::Expectations;
use crate::analysis::{Finding, findings};
use crate::grid::Pos;
use crate::search::Atlas;
use crate::sim::Tools;
use crate::text::count;
use tally::{FileTally, Tally};

#[derive(clap::Args, Debug)]
#[command(mut_arg("maps", |maps| maps.required(true).value_name("PATH").help(PATH_HELP)))]
pub struct CheckArgs {
    /// Print one line for each finding, as editors and CI read them
    #[arg(long, conflicts_with = "json")]
    short: bool,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    levels: LevelArgs,
}

pub(super) const PATH_HELP: &str =
    "A level file, a folder of them, `-` for standard input, or a built-in level";

/// A finding, with the command that shows it if it is about a run.
struct Shown {
    finding: Finding,
    open: Option<String>,
}

pub fn run(args: &CheckArgs) -> anyhow::Result<Status> {
    let (overrides, entries) = args.levels.open()?;
    let (mut out, mut tools) = (Out::open(), Tools::default());
    let (mut total, mut file) = (Tally::default(), FileTally::default());
    let (mut status, mut skipped) = (Status::Done, 0);
    for entry in entries {
        if entry.is_absent() {
            status.worsen(Status::Unusable);
        }
        let mut shown = examine(&entry, &overrides, &mut tools);
        total.add(&entry, &shown);
        file.add(&entry, &shown);
        if !args.json {
            shown.retain(|one| !file.repeats(&entry, &one.finding));
        }
        args.print(&mut out, &entry, &shown)?;
        let level = entry.level.as_ref().ok();
        let lines = level.and_then(|level| Expectations::of(level, &overrides.roster).ok());
        skipped += lines.map_or(0, |lines| lines.skipped);

        let is_last = entry.number.is_none_or(|number| number == entry.levels_in_file);
        if is_last || args.levels.maps.level.is_some() {
            args.close_file(&mut out, &entry, &std::mem::take(&mut file))?;
        }
    }
    if total.fails(args.strict) {
        status.worsen(Status::Failed);
    }
    if skipped > 0 {
        let lines = count(skipped, "`expect` line");
        output::note(format_args!("{lines} about `exec` went unchecked; --exec gives the program"));
    }
    let summary = total.summary(args.strict);
    if args.is_for_people() {
        out.styled(&[(STRONG, &summary)])?;
        out.flush()?;
    } else {
        output::note(summary);
    }
    Ok(status)
}

fn examine(entry: &Entry, overrides: &Overrides, tools: &mut Tools) -> Vec<Shown> {
    let found = match &entry.level {
        Ok(level) => findings(level, &Arc::new(Atlas::new(level)), &overrides.roster, tools),
        Err(error) => vec![error.clone().into()],
    };
    let show = |finding: Finding| {
        let open = finding.mover.as_ref().map(|mover| overrides.open_command(entry, mover));
        Shown { finding, open }
    };
    found.into_iter().map(show).collect()
}

impl CheckArgs {
    const fn is_for_people(&self) -> bool {
        !self.short && !self.json
    }

    fn print(&self, out: &mut Out, entry: &Entry, shown: &[Shown]) -> Result<(), OutError> {
        if self.json {
            return out.json(&json::LevelLine::of(entry, shown));
        }
        for one in shown {
            if self.short {
                out.line(short_line(entry, one))?;
            } else {
                out.raw(drawing::draw(entry, one, out.has_colour()) + "\n\n")?;
            }
        }
        Ok(())
    }

    fn close_file(&self, out: &mut Out, entry: &Entry, file: &FileTally) -> Result<(), OutError> {
        if let repeats @ 1.. = file.trolls_placed.saturating_sub(1) {
            out.flush()?;
            let (name, levels) = (&entry.name, count(repeats, "more level"));
            output::note(format_args!(
                "{name}: Sokoban has no trolls, so one is placed in {levels} too; \
                 `--allow missing-marker` accepts that"
            ));
        }
        if self.is_for_people() {
            let style = match (file.tally.is_clean(), file.tally.fails(self.strict)) {
                (true, _) => GOOD,
                (_, true) => BAD,
                _ => STRONG,
            };
            let (name, verdict) = (format!("{}: ", entry.name), file.tally.verdict());
            out.styled(&[(PLAIN, &name), (style, &verdict), (PLAIN, &file.contents())])?;
            if !file.tally.is_clean() {
                out.line("")?;
            }
        }
        out.flush()?;
        if let Some(formats) = file.foreign_formats().filter(|_| self.short) {
            output::note(format_args!("{} is read as {formats}", entry.name));
        }
        Ok(())
    }
}

/// A finding with no place of its own is put at the start of its level, for an editor to go to.
fn short_line(entry: &Entry, Shown { finding, open }: &Shown) -> String {
    let start = || entry.level.as_ref().ok()?.source.tile(Pos::new(0, 0));
    let place = finding.place.clone().or_else(start);
    let (line, column) = place.map_or((1, 1), |place| (place.line, place.column));
    let Finding { code, message, .. } = finding;
    let open = open.as_ref().map(|open| format!("; watch it: {open}")).unwrap_or_default();
    format!("{}:{line}:{column}: {}: {message} [{code}]{open}", entry.name, code.severity())
}

impl Entry {
    /// Whether there was nothing to check at all, as against a file that is no level.
    fn is_absent(&self) -> bool {
        self.number.is_none() && self.path.is_none() && self.bytes.is_empty()
    }
}
