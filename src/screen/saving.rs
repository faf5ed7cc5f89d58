//! The screen's work on disk, one job at a time: saving runs and edits, and between saves, looking
//! for what other programs have saved and for recovery files.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet as HashSet;

use super::action::Scope;
use super::document::{Change, look_at};
use super::keeping::{Answer, KeptAnswer, add_to_project};
use super::loader::lines_of;
use super::recovery::Recovered;
use super::{Files, Host, Library, Page, Unsaved};
use crate::formats::Original;
use crate::jobs::Job;
use crate::level::{self, Choice, Format, Key, Legend, Level, Project, Settings, Tick};
use crate::movers::is_exec;
use crate::platform::Platform;

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub page: usize,
    /// None to save the drawing.
    pub run: Option<Replay>,
    pub target: Target,
}

/// The moment to replay a saved run to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replay {
    pub tick: Tick,
    pub expansion: Option<Tick>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// The level's own file if it has one and this is its drawing, and otherwise a new one.
    Usual,
    /// Its own file, even if another program has changed that.
    Overwrite,
    /// A new file at the path that the user typed. If that is a folder, the name is the usual one.
    Typed(PathBuf),
    /// Only the legend that was chosen, in the `.trollpath` file of the level's folder.
    Project,
    /// Only the answer about how to read its file, in the same `.trollpath` file.
    Answer(Scope),
}

/// What the screen must act on.
pub enum News {
    Saved(String),
    Failed(String),
    /// Something went wrong, and this says all that there is to say.
    Warning(String),
    /// The file has changed since it was read.
    Conflict(Save),
    /// Another path might do.
    NoPlace(Save, String),
    Recoverable(usize, Box<Recovered>),
    /// The user asked to quit, and the saves before that are done.
    ReadyToQuit,
}

enum SaveResult {
    Written {
        file: (PathBuf, usize),
        bytes: Arc<[u8]>,
        project: Project,
    },
    /// The legend is in this `.trollpath` file.
    Shared(PathBuf),
    Kept(Box<KeptAnswer>),
    NotKept(String),
    Conflict,
    Failed(String),
    NoPlace(String),
}

#[derive(Default)]
pub struct Disk {
    /// Where new files go; empty for the current folder.
    pub folder: PathBuf,
    /// What a command must end with to run `exec`.
    pub exec_flag: String,
    /// Whether the host is a web page, which downloads what is saved, and can't be quit.
    pub is_in_page: bool,
    queue: VecDeque<Save>,
    saving: Option<Job<(Save, Arc<Level>, SaveResult)>>,
    pub is_quitting: bool,
    looking: Option<Job<(PathBuf, Option<Change>)>>,
    next_look: Duration,
    recovering: Option<Job<Option<News>>>,
    /// The pages whose recovery files have been looked for.
    searched: HashSet<usize>,
    /// The commands that replay the runs saved so far.
    pub replays: Vec<String>,
}

impl Disk {
    pub fn save(&mut self, save: Save) {
        if self.queue.back() != Some(&save) {
            self.queue.push_back(save);
        }
    }

    pub const fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    pub const fn is_busy(&self) -> bool {
        self.is_saving() || self.recovering.is_some()
    }

    /// Takes in the jobs that are done and starts the next, until there is something to act on.
    pub fn advance(&mut self, library: &mut Library, host: &Host, now: Duration) -> Option<News> {
        if let Some((save, level, result)) = Job::collect(&mut self.saving) {
            return Some(self.finish(save, level, result, library));
        }
        if self.is_saving() {
            return None;
        }
        if let Some(save) = self.queue.pop_front() {
            // A look that began before the save would take the old file for a change.
            (self.looking, self.saving) = (None, Some(self.start(save, library, host)));
            return None;
        }
        if std::mem::take(&mut self.is_quitting) {
            return Some(News::ReadyToQuit);
        }
        self.watch(library, host, now);
        Job::collect(&mut self.recovering)?
    }

    /// Looks for edits to the level on screen that were never saved, unless it has done so before.
    pub fn look_for_recovery(&mut self, library: &Library, host: &Host) {
        let (files, shown) = (Arc::clone(&host.files), library.shown);
        if !self.is_busy() && self.searched.insert(shown) {
            let level = Unsaved::of(&library.pages[shown], &self.folder);
            self.recovering = Some(Job::start(&host.jobs, async move || {
                level.find(&*files).map(|kept| News::Recoverable(shown, kept.into()))
            }));
        }
    }

    /// Drops the look that is under way, whose reading of the file is out of date.
    pub fn forget_look(&mut self) {
        self.looking = None;
    }

    fn watch(&mut self, library: &mut Library, host: &Host, now: Duration) {
        if let Some((path, Some(change))) = Job::collect(&mut self.looking) {
            library.note_change(path, change);
        }
        let (Some((path, _)), None) = (library.pages[library.shown].file.clone(), &self.looking)
        else {
            return;
        };
        if now >= self.next_look {
            let (files, loader) = (Arc::clone(&host.files), library.loader_of(library.shown));
            let last = library.document().and_then(|document| document.on_disk.clone());
            let look =
                async move || (path.clone(), look_at(&path, last.as_ref(), &loader, &*files));
            (self.looking, self.next_look) =
                (Some(Job::start(&host.jobs, look)), now + BETWEEN_LOOKS);
        }
    }

    fn start(
        &self,
        save: Save,
        library: &Library,
        host: &Host,
    ) -> Job<(Save, Arc<Level>, SaveResult)> {
        let page = &library.pages[save.page];
        let level = if save.run.is_some() {
            whole_run(page).into()
        } else {
            Arc::clone(&page.version().drawing)
        };
        let own = page.file.clone().filter(|_| save.run.is_none());
        let old = own.as_ref().and_then(|(path, _)| library.documents.get(path)?.bytes.clone());
        let (files, mut flags) = (Arc::clone(&host.files), library.loader_of(save.page).flags);
        let (answer, ignored) = (Answer::of(library, save.page), lines_of(&page.ignored));
        let choice = level.symbols.legend(page.choice.clone());
        if flags.has(Key::Legend) {
            flags.legend.merge(&choice);
        }
        let choice = if page.choice == page.saved_choice { Legend::default() } else { choice };
        let (folder, stem, kept) =
            (self.folder.clone(), save.usual_stem(page), page.recovered_from.clone());
        Job::start(&host.jobs, async move || {
            let result = match (&save.target, own) {
                (Target::Typed(typed), _) => write_new(&*files, &folder, typed, &stem, &level),
                (_, None) => write_new(&*files, &folder, Path::new(""), &stem, &level),
                (Target::Project, Some((path, _))) => {
                    let legend = Choice::new("").with(Key::Legend, &choice);
                    add_to_project(&*files, &path, Scope::Folder, &legend)
                        .map_or_else(SaveResult::Failed, SaveResult::Shared)
                }
                (&Target::Answer(scope), _) => match answer.map(|it| it.keep(scope, &*files)) {
                    Some(Ok(kept)) => SaveResult::Kept(kept.into()),
                    Some(Err(why)) => SaveResult::NotKept(why),
                    None => SaveResult::NotKept("there is no answer to keep".into()),
                },
                (target, Some(file)) => rewrite(
                    &*files,
                    file,
                    old.as_deref(),
                    (&level, &choice),
                    (&flags, &ignored),
                    *target == Target::Overwrite,
                ),
            };
            if let (SaveResult::Written { .. }, None, Some(kept)) = (&result, save.run, kept) {
                // The edits are safe, so a file that stays behind does no harm.
                files.remove(&kept).ok();
            }
            (save, level, result)
        })
    }

    fn finish(
        &mut self,
        save: Save,
        level: Arc<Level>,
        result: SaveResult,
        library: &mut Library,
    ) -> News {
        if !matches!(
            result,
            SaveResult::Written { .. } | SaveResult::Shared(_) | SaveResult::Kept(_)
        ) {
            // Whatever was pressed next, quitting above all, counted on this save.
            (self.queue, self.is_quitting) = Default::default();
        }
        let verb = if self.is_in_page { "Downloaded" } else { "Saved" };
        let (file, bytes, project) = match result {
            SaveResult::Written { file, bytes, project } => (file, bytes, project),
            SaveResult::Shared(path) => {
                amend_answer(library, save.page, &level);
                let page = &mut library.pages[save.page];
                page.saved_choice.clone_from(&page.choice);
                return News::Saved(format!("Saved the legend in {}.", path.display()));
            }
            SaveResult::Kept(kept) => {
                return kept.finish(library, verb).map_or_else(News::Warning, News::Saved);
            }
            SaveResult::NotKept(why) => {
                return News::Warning(format!(
                    "The answer can't be kept in .trollpath: {why}. It is still used this time."
                ));
            }
            SaveResult::Conflict => return News::Conflict(save),
            SaveResult::Failed(why) => return News::Failed(why),
            SaveResult::NoPlace(why) => return News::NoPlace(save, why),
        };
        let name = file.0.display().to_string();
        if save.run.is_some() && self.is_in_page {
            return News::Saved(format!("Downloaded {name}. Open it to replay the run."));
        } else if let Some(Replay { tick, expansion }) = save.run {
            let moment = level.flags_for(tick, expansion);
            let has_exec =
                level.settings.movers.iter().chain(&level.settings.leader).any(|it| is_exec(it));
            let exec_flag = if has_exec { &self.exec_flag } else { "" };
            let command = format!("trollpath {} {moment}{exec_flag}", Platform::HERE.map(&file.0));
            self.replays.push(command.clone());
            return News::Saved(format!("Saved {name}. To replay it: {command}"));
        }
        amend_answer(library, save.page, &level);
        let document = library.documents.entry(file.0.clone()).or_default();
        document.set_saved(bytes, project);
        let page = &mut library.pages[save.page];
        if page.file.as_ref() != Some(&file) {
            // A level from another format has other symbols in its new file, so that is read afresh.
            document.on_disk.take_if(|_| level.format != Format::Trollpath);
            (page.name, page.file, page.ignored) = (name.clone(), Some(file), Vec::new());
        }
        page.mark_saved(level);
        News::Saved(format!("{verb} {name}."))
    }
}

/// A legend that was given as an answer would overrule the one that has just been saved, so it takes
/// on the same meanings.
fn amend_answer(library: &mut Library, page: usize, level: &Level) {
    let page = &library.pages[page];
    let has_legend = |it: &Choice| it.settings.iter().any(|(key, _)| *key == Key::Legend);
    if let Some((id, _)) = page.origin().filter(|_| page.choice != page.saved_choice)
        && library.answers.get(&id).is_some_and(has_legend)
    {
        let legend = level.symbols.legend(page.choice.clone());
        library.add_answer(&id, &Choice::new("").with(Key::Legend, legend));
    }
}

impl Save {
    /// What a new file is called, but for its number and `.txt`.
    pub fn usual_stem(&self, page: &Page) -> String {
        format!("{}-{}", page.file_stem(), if self.run.is_some() { "run" } else { "edited" })
    }
}

/// The level with all of its settings and the player's moves.
pub fn whole_run(page: &Page) -> Level {
    let mut level = Level::clone(page.level());
    level.settings.movers = page.cast().movers.iter().map(ToString::to_string).collect();
    // They were written for the level's own settings.
    level.settings.expect.clear();
    level
}

/// Writes `drawing`, and the legend that it is read by, as one level of the file that held `old` when it was read.
fn rewrite(
    files: &dyn Files,
    file: (PathBuf, usize),
    old: Option<&[u8]>,
    (drawing, choice): (&Level, &Legend),
    (flags, ignored): (&Settings, &[String]),
    may_overwrite: bool,
) -> SaveResult {
    let project = match files.project(&file.0) {
        Ok(project) => project,
        Err(error) => return SaveResult::Failed(error.to_string()),
    };
    let original =
        old.map(|bytes| Original { bytes, number: file.1, flags, project: &project, ignored });
    let bytes = match original.map(|original| {
        original
            .with_legend(choice)
            .and_then(|bytes| Original { bytes: &bytes, ..original }.patch(drawing))
    }) {
        Some(Ok(bytes)) => bytes,
        Some(Err(error)) => return SaveResult::Failed(error.reason),
        None => level::write_in(drawing, &project).into_bytes(),
    };
    let is_as_read = || files.read(&file.0).is_ok_and(|now| now == old.unwrap_or_default());
    if !may_overwrite && files.stamp(&file.0).is_some() && !is_as_read() {
        return SaveResult::Conflict;
    }
    match files.save(&file.0, &bytes) {
        Ok(()) => SaveResult::Written { file, bytes: bytes.into(), project },
        Err(error) => SaveResult::Failed(error.to_string()),
    }
}

/// Writes a new file at `typed`, or if that is a folder, `STEM.txt` or the first free name after it.
fn write_new(
    files: &dyn Files,
    folder: &Path,
    typed: &Path,
    stem: &str,
    level: &Level,
) -> SaveResult {
    let (place, is_folder) = files.resolve(folder, typed);
    let mut path = if is_folder { place.join(format!("{stem}.txt")) } else { place.clone() };
    // A broken project is no reason to lose the level.
    let project = files.project(&path).unwrap_or_default();
    let bytes: Arc<[u8]> = level::write_in(level, &project).into_bytes().into();
    let mut number = 1;
    loop {
        match files.save_new(&path, &bytes) {
            Ok(()) => return SaveResult::Written { file: (path, 1), bytes, project },
            Err(error) if error.kind() == ErrorKind::AlreadyExists && is_folder => {
                number += 1;
                path = place.join(format!("{stem}-{number}.txt"));
            }
            Err(error) => return SaveResult::NoPlace(refusal(&path, &error)),
        }
    }
}

fn refusal(path: &Path, error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::AlreadyExists => format!("There is a file {} already.", path.display()),
        ErrorKind::NotFound => format!("There is no folder for {}.", path.display()),
        _ => format!("{} can't be written: {error}.", path.display()),
    }
}
