//! `trollpath [MAP...]` and `trollpath edit FILE`: the visualizer.

use std::collections::{HashMap, HashSet};
use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::diagnostic::{Diagnostic, is_colour_refused};
use super::flags::ViewFlags;
use super::level_args::{LevelArgs, LevelFlags, Overrides};
use super::source::{Entry, MapArgs};
use super::{Status, exec, output};
use crate::level::{self, Settings};
use crate::text::{count, printable};
use crate::tui::{self, Document, Launch, Page};
use crate::view::{Look, MOST_PANES, Theme};

#[derive(clap::Args, Debug)]
pub struct ShowArgs {
    #[command(flatten)]
    levels: LevelArgs,
    #[command(flatten)]
    view: ViewFlags,
}

#[derive(clap::Args, Debug)]
pub struct EditArgs {
    /// The level file; if there is none of this name, saving makes it
    file: PathBuf,
    /// Open only the Nth level, from 1, of the file
    #[arg(long, value_name = "N")]
    level: Option<std::num::NonZeroUsize>,
    #[command(flatten)]
    flags: LevelFlags,
    #[command(flatten)]
    view: ViewFlags,
}

pub fn run(args: &ShowArgs) -> anyhow::Result<Status> {
    let (overrides, maps) = (args.levels.flags.check()?, &args.levels.maps);
    let mut opening = Opening::new(&overrides, &args.view);
    // A built-in level opens in its lesson, unless flags that were meant for it alone would spoil the rest.
    let in_lesson = match &maps.maps[..] {
        [name] if !name.exists() && overrides.settings == Settings::default() => {
            name.to_str().and_then(level::built_in)
        }
        _ => None,
    };
    match in_lesson.filter(|_| maps.level.is_none()) {
        Some(built_in) => {
            opening.add_all(&MapArgs::default());
            opening.launch.first = built_in.number - 1;
        }
        None => opening.add_all(maps),
    }
    opening.show(&args.view)
}

pub fn edit(args: &EditArgs) -> anyhow::Result<Status> {
    let (overrides, file) = (args.flags.check()?, &args.file);
    let mut opening = Opening::new(&overrides, &args.view);
    opening.launch.is_editing = true;
    let is_new = file.metadata().map_or_else(
        |_| file.to_str().and_then(level::built_in).is_none(),
        |data| data.is_file() && data.len() == 0,
    );
    if is_new && file.as_os_str() != "-" {
        let name = printable(&file.to_string_lossy());
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(
            folder.is_none_or(std::path::Path::is_dir),
            "{name} can't be made, since its folder doesn't exist"
        );
        let mut blank = tui::blank_level();
        blank.settings = Settings { from: Vec::new(), to: None, ..overrides.settings.clone() };
        opening.launch.pages.push(Page::new(name, blank, &overrides.roster)?.of_file(file, 1));
        opening.launch.documents.insert(file.clone(), Document::new(None, true));
    } else {
        opening.add_all(&MapArgs { maps: vec![file.clone()], level: args.level });
    }
    opening.show(&args.view)
}

/// The levels gathered so far, and what was wrong with the rest.
struct Opening {
    launch: Launch,
    errors: Vec<String>,
    /// For each file, the name that it was first given by, and its levels that are open.
    files: HashMap<PathBuf, (PathBuf, HashSet<usize>)>,
}

impl Opening {
    fn new(overrides: &Overrides, view: &ViewFlags) -> Self {
        let launch = Launch {
            flags: overrides.settings.clone(),
            roster: overrides.roster.clone(),
            exec_flag: overrides.exec_flag(),
            look: look(view),
            ..Launch::default()
        };
        Self { launch, errors: Vec::new(), files: HashMap::new() }
    }

    fn add_all(&mut self, maps: &MapArgs) {
        for entry in maps.entries(&self.launch.flags.clone()) {
            self.add(entry, maps.level.is_none());
        }
    }

    fn add(&mut self, entry: Entry, is_whole_file: bool) {
        let (launch, number) = (&mut self.launch, entry.number.unwrap_or(1));
        let name = if entry.levels_in_file > 1 {
            format!("{} {number}", entry.name)
        } else {
            entry.name.clone()
        };
        if entry.cast(&launch.roster).is_ok_and(|(_, cast)| cast.movers.len() > MOST_PANES) {
            launch.warning = Some(format!(
                "Only {MOST_PANES} movers fit side by side. Tab brings in the others; `trollpath run` compares them all."
            ));
        }
        match (entry.level.and_then(|level| Page::new(name, level, &launch.roster)), entry.path) {
            (Ok(page), None) => launch.pages.push(page),
            (Ok(page), Some(path)) => {
                // A level that was open twice could undo its own saves.
                let real = path.canonicalize().unwrap_or_else(|_| path.clone());
                let (path, numbers) = self.files.entry(real).or_insert((path, HashSet::new()));
                let path = path.clone();
                launch.pages.extend(numbers.insert(number).then(|| page.of_file(&path, number)));
                launch
                    .documents
                    .entry(path)
                    .or_insert_with(|| Document::new(Some(entry.bytes), is_whole_file));
            }
            (Err(error), _) => {
                Diagnostic::error(&entry.name, &error).print();
                self.errors.push(format!("{}: {error}", entry.name));
            }
        }
    }

    fn show(mut self, view: &ViewFlags) -> anyhow::Result<Status> {
        let Some(first) = self.launch.pages.get_mut(self.launch.first) else {
            return Ok(Status::Unusable);
        };
        first.when = view.at.unwrap_or(first.when);
        ensure!(
            io::stdout().is_terminal(),
            "the visualizer needs a terminal, and standard output isn't one; `trollpath run` prints results without a screen"
        );
        if let Some(error) = self.errors.first() {
            self.launch.warning = Some(format!(
                "{} left out; the errors stay in view when you quit. {error}",
                count(self.errors.len(), "level")
            ));
        }
        for command in
            tui::show(self.launch, exec::kill_all).context("the terminal can't be used")?
        {
            output::note(format_args!("to replay the run that you saved: {command}"));
        }
        Ok(if self.errors.is_empty() { Status::Done } else { Status::Unusable })
    }
}

fn look(view: &ViewFlags) -> Look {
    Look {
        theme: view.theme.unwrap_or(if is_colour_refused() { Theme::Mono } else { Theme::Dark }),
        true_colour: env::var("COLORTERM")
            .is_ok_and(|depth| ["truecolor", "24bit"].contains(&depth.as_str())),
        ascii: view.ascii,
    }
}
