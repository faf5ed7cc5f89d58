//! `trollpath export`: a run as a picture or an animation.

mod flags;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use ratatui::layout::Size;

use self::flags::{ExportFlags, check_output};
use super::Status;
use super::flags::ViewFlags;
use super::level_args::LevelArgs;
use super::narration;
use super::notes::RunNotes;
use super::output::{self, Out};
use crate::export::{self, CellSize, Font, Format, Picture, gif, svg};
use crate::jobs::finish;
use crate::level::{self, Outcome, Tick, When};
use crate::search::{Atlas, Scratch};
use crate::sim::{Snapshot, Stage};
use crate::text::count;
use crate::view::{Chrome, Look, MOST_PANES, Scene, Theme};

#[derive(clap::Args, Debug)]
pub struct ExportArgs {
    /// The file to write: .gif for the run up to --at, or .png, .svg or .txt for that moment
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    levels: LevelArgs,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    flags: ExportFlags,
}

pub fn run(args: &ExportArgs) -> anyhow::Result<Status> {
    let maps = &args.levels.maps.maps;
    ensure!(maps.len() <= 1, "`export` takes one MAP, and was given {}", maps.len());
    let format = check_output(&args.output, maps.first().map(PathBuf::as_path))?;
    let overrides = args.levels.flags.check()?;
    let entry = args.levels.maps.only_entry(&overrides.settings)?;

    let (level, cast) = match entry.cast(&overrides.roster) {
        Ok(checked) => checked,
        Err(error) => return Ok(entry.refuse(&error, None)?),
    };
    ensure!(
        cast.movers.len() <= MOST_PANES,
        "a picture holds at most {MOST_PANES} movers, and this one has {}; choose them with -m",
        cast.movers.len()
    );

    let mut level = level.clone();
    level.script.is_muted |= cast.has_guest(&level);
    let level = &level;
    let mut scene = Scene::new(level, &cast.movers, None, args.look(format));
    scene.name = &entry.name;
    scene.chrome = match format {
        _ if args.flags.no_panel => Chrome::Bare,
        Format::Gif => Chrome::Film,
        _ => Chrome::Slide,
    };
    let size =
        args.flags.size.unwrap_or_else(|| export::fitted_size(&scene, format == Format::Txt));
    scene.camera = export::whole_map(&scene, size);
    let cell = args.flags.cell_size(format, size)?;
    args.flags.warn_of_idle(format, &args.view);
    if scene.chrome != Chrome::Bare {
        narration::note_overlong(&entry, level, size, "give a larger --size");
    }

    let (atlas, scratch) = (finish(Atlas::new(level)), Scratch::default());
    RunNotes::new(&overrides.settings).level(&entry, level, &atlas, &cast);
    let stage = Stage::new(cast.setups(level, &atlas), 0);
    let mut exporter = Exporter { args, scene, size, cell, stage, scratch };
    let moment = exporter.moment();
    let status = report_errors(&moment);
    exporter.write(format, &moment)?;
    Ok(status)
}

impl ExportArgs {
    fn look(&self, format: Format) -> Look {
        // Text has no colours, and `mono` is the theme that says everything without them.
        let theme = if format == Format::Txt { Some(Theme::Mono) } else { self.view.theme };
        Look { theme: theme.unwrap_or_default(), true_colour: true, ascii: self.view.ascii }
    }
}

/// A mover that failed still gets its picture, which shows where.
fn report_errors(moment: &Snapshot) -> Status {
    let mut status = Status::Done;
    for pane in moment.panes.iter().flatten() {
        if let Some(report) = pane.report.as_ref().filter(|run| run.outcome == Outcome::Error) {
            output::error(format_args!("{}: {}", pane.setup.mover, report.reason));
            status = Status::Failed;
        }
    }
    status
}

/// All that is needed to draw any tick.
struct Exporter<'a> {
    args: &'a ExportArgs,
    scene: Scene<'a>,
    size: Size,
    cell: CellSize,
    stage: Stage,
    scratch: Scratch,
}

impl Exporter<'_> {
    /// The moment that `--at` asks for, with a note if the run has none such.
    fn moment(&mut self) -> Snapshot {
        let when = self.args.view.at.unwrap_or(When::End);
        let moment = self.stage.finished_at(when, &self.scratch);
        let why = match when {
            When::Tick(tick) if tick > moment.tick => "the run is over before that tick",
            When::Diverge if moment.panes.len() < 2 => "there is only one mover",
            When::Diverge if moment.divergence.is_none() => "the movers never differ",
            _ => return moment,
        };
        output::note(format_args!("--at: {why}, so this shows the end, at tick {}", moment.tick));
        moment
    }

    fn picture(&mut self, tick: Tick, status: &str) -> Picture {
        let snapshot = self.stage.finished_at(When::Tick(tick), &self.scratch);
        Picture::of(&Scene { snapshot: Some(&snapshot), status, ..self.scene }, self.size)
    }

    fn write(&mut self, format: Format, moment: &Snapshot) -> anyhow::Result<()> {
        let tick = moment.tick;
        let mut font = Font::new(self.cell)?;
        let mut facts = vec![format!("{} cells", self.size)];
        if format != Format::Txt {
            facts.push(format!("{} pixels", self.cell.pixels(self.size)));
        }
        let bytes = match format {
            Format::Gif => {
                let ticks = export::thinned_ticks(tick, self.args.flags.most_frames());
                facts.push(count(ticks.len(), "frame"));
                let frame_of = |stop| ticks.partition_point(|&tick| tick < stop);
                let pauses: Vec<_> = moment.stops(&self.scene.level.script).map(frame_of).collect();
                gif::encode(&self.reel(&ticks, tick), &mut font, self.args.flags.speed(), &pauses)?
            }
            Format::Png => export::encode_png(&self.picture(tick, ""), &mut font)?,
            Format::Svg => svg::encode(&self.picture(tick, ""), self.cell).into_bytes(),
            Format::Txt => export::encode_txt(&self.picture(tick, "")).into_bytes(),
        };
        if !font.lacking().is_empty() {
            let lacking: String = font.lacking().iter().collect();
            output::warning(format_args!(
                "the font lacks `{lacking}`, so boxes are drawn instead; .svg and .txt keep any character"
            ));
        }

        let path = self.args.output.display();
        level::save(&self.args.output, &bytes)
            .with_context(|| format!("{path} can't be written"))?;
        let mut out = Out::open();
        let kilobytes = bytes.len().div_ceil(1000);
        out.line(format_args!("{path}: {}, {kilobytes} kB", facts.join(", ")))?;
        Ok(out.flush()?)
    }

    fn reel(&mut self, ticks: &[Tick], last: Tick) -> export::Reel {
        let mut status = String::new();
        if ticks.len() <= last as usize {
            status = format!("thinned to {} frames", ticks.len());
            output::note(format_args!("ticks 0 to {last} are {status}; --frames allows more"));
        }
        ticks.iter().map(|&tick| self.picture(tick, &status)).collect()
    }
}
