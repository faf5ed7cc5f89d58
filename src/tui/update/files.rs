//! Files: saving runs and edits, and watching for another program's saves.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::level::{self, Level, Settings, Tick};
use crate::tui::app::Exit;
use crate::tui::dialog::Kind;
use crate::tui::document::{Levels, SaveError, Sighting, save_as_new};
use crate::tui::worker::{Waker, Worker};
use crate::tui::{App, Document, Page};

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);

pub struct Files {
    pub(super) documents: HashMap<PathBuf, Document>,
    /// The files that another program has saved since they were opened.
    pub(super) reloaded: HashSet<PathBuf>,
    /// What is on disk, for files whose unsaved edits keep it off the screen.
    pub(super) waiting: HashMap<PathBuf, Levels>,
    pub(super) flags: Settings,
    exec_flag: String,
    folder: PathBuf,
    watcher: Worker<(PathBuf, Sighting, Option<Levels>)>,
    looked: Option<Instant>,
    saver: Worker<Result<Saved, SaveError>>,
    errands: VecDeque<Errand>,
    /// The page that was last sent to be saved.
    pub(super) saving: usize,
}

/// What must wait for the save before it to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Save { page: usize, may_overwrite: bool },
    SaveCopy { page: usize },
    SaveRun { page: usize, tick: Tick },
    Quit,
}

enum Saved {
    Run { path: PathBuf, command: String },
    Drawing { page: usize, file: (PathBuf, usize), drawing: Arc<Level>, bytes: Arc<[u8]> },
}

impl Files {
    pub fn new(
        documents: HashMap<PathBuf, Document>,
        flags: Settings,
        exec_flag: String,
        folder: PathBuf,
        wake: Waker,
    ) -> Self {
        let (watcher, saver) = (Worker::new(Arc::clone(&wake)), Worker::new(wake));
        let (reloaded, waiting, looked, errands, saving) = Default::default();
        Self {
            documents,
            reloaded,
            waiting,
            flags,
            exec_flag,
            folder,
            watcher,
            looked,
            saver,
            errands,
            saving,
        }
    }

    pub const fn is_saving(&self) -> bool {
        self.saver.is_busy()
    }

    pub fn is_reloaded(&self, page: &Page) -> bool {
        page.file.as_ref().is_some_and(|(path, _)| self.reloaded.contains(path))
    }

    /// Why the page isn't what is on disk.
    pub fn banner(&self, page: &Page) -> Option<&str> {
        let (path, number) = page.file.as_ref()?;
        let banners = &self.documents.get(path)?.banners;
        banners
            .iter()
            .find(|(level, _)| level.is_none_or(|level| level == *number))
            .map(|(_, text)| text.as_str())
    }

    pub fn is_quitting(&self) -> bool {
        self.errands.contains(&Errand::Quit)
    }

    fn start_saving(&mut self, save: impl FnOnce() -> Result<Saved, SaveError> + Send + 'static) {
        // A look that began before the save would take the old file for a change.
        self.watcher.cancel();
        self.saver.start(|_| Some(save()));
    }
}

impl App {
    /// Says whether anything came of it.
    pub(in crate::tui) fn attend_to_files(&mut self, now: Instant) -> bool {
        let saved = self.files.saver.collect().map(|result| self.finish_saving(result)).is_some();
        self.run_errands();
        let mut is_news = saved;
        if let Some((path, sighting, levels)) = self.files.watcher.collect() {
            self.files.documents.entry(path.clone()).or_default().seen = Some(sighting);
            is_news |= levels.map(|levels| self.files.waiting.insert(path, levels)).is_some();
        }
        // A reload may renumber the pages, which a save and its question refer to.
        let is_held_up = self.files.is_saving() || self.dialog_kind() == Some(Kind::AskToOverwrite);
        let Some((path, _)) = self.page().file.clone().filter(|_| !is_held_up) else {
            return is_news;
        };
        is_news |= self.reload(&path);

        let files = &mut self.files;
        if !files.watcher.is_busy()
            && files.looked.is_none_or(|looked| now >= looked + BETWEEN_LOOKS)
        {
            let (document, flags) =
                (files.documents.get(&path).cloned().unwrap_or_default(), files.flags.clone());
            files.looked = Some(now);
            files.watcher.start(move |_| {
                document.look(&path, &flags).map(|(seen, levels)| (path, seen, levels))
            });
        }
        is_news
    }

    pub(super) fn queue(&mut self, errand: Errand) {
        if self.files.errands.back() != Some(&errand) {
            self.files.errands.push_back(errand);
        }
        self.run_errands();
    }

    fn run_errands(&mut self) {
        while !self.files.is_saving()
            && let Some(errand) = self.files.errands.pop_front()
        {
            match errand {
                Errand::Save { page, may_overwrite } => self.save(page, may_overwrite),
                Errand::SaveCopy { page } => self.save_copy(page),
                Errand::SaveRun { page, tick } => self.save_run(page, tick),
                Errand::Quit if self.pages.iter().any(Page::is_edited) => {
                    self.open(Kind::AskToQuit);
                }
                Errand::Quit => self.exit = Some(Exit::Quit),
            }
        }
    }

    /// Saves the level with all of its settings and the player's moves, which is the whole run.
    fn save_run(&mut self, page: usize, tick: Tick) {
        let page = &self.pages[page];
        let (name, mut level) = (page.name.clone(), Level::clone(page.level()));
        level.settings.movers = page.cast().movers.iter().map(ToString::to_string).collect();
        // They were written for the level's own settings.
        level.settings.expect.clear();
        let exec = self.roster.exec().filter(|exec| {
            page.cast().movers.contains(exec) || page.cast().leader.as_ref() == Some(exec)
        });
        let exec_flag = exec.map(|_| self.files.exec_flag.clone()).unwrap_or_default();
        let folder = self.files.folder.clone();
        self.files.start_saving(move || {
            let path = save_as_new(&folder, &name, "run", level::write(&level).as_bytes())?;
            Ok(Saved::Run {
                command: format!("trollpath {} --at {tick}{exec_flag}", path.display()),
                path,
            })
        });
    }

    fn save(&mut self, page: usize, may_overwrite: bool) {
        let Some(file) = self.pages[page].file.clone() else { return self.save_copy(page) };
        let drawing = Arc::clone(&self.pages[page].version().drawing);
        self.files.saving = page;
        let (document, flags) = (
            self.files.documents.get(&file.0).cloned().unwrap_or_default(),
            self.files.flags.clone(),
        );
        self.files.start_saving(move || {
            let bytes = document.save(&file, &drawing, &flags, may_overwrite)?;
            Ok(Saved::Drawing { page, file, drawing, bytes })
        });
    }

    fn save_copy(&mut self, page: usize) {
        let (name, drawing) =
            (self.pages[page].name.clone(), Arc::clone(&self.pages[page].version().drawing));
        let folder = self.files.folder.clone();
        self.files.start_saving(move || {
            let bytes: Arc<[u8]> = level::write(&drawing).into_bytes().into();
            Ok(Saved::Drawing {
                page,
                file: (save_as_new(&folder, &name, "edited", &bytes)?, 1),
                drawing,
                bytes,
            })
        });
    }

    fn finish_saving(&mut self, result: Result<Saved, SaveError>) {
        if result.is_err() {
            // Whatever was pressed next, quitting above all, counted on this save.
            self.files.errands.clear();
        }
        match result {
            Ok(Saved::Run { path, command }) => {
                self.say(format!("Saved {}. To replay it: {command}", path.display()));
                self.replays.push(command);
            }
            Ok(Saved::Drawing { page, file, drawing, bytes }) => {
                self.say(format!("Saved {}.", file.0.display()));
                self.files.waiting.remove(&file.0);
                self.files.documents.entry(file.0.clone()).or_default().set_saved(bytes);
                let page = &mut self.pages[page];
                if page.file.as_ref() != Some(&file) {
                    (page.name, page.file) = (file.0.display().to_string(), Some(file));
                }
                page.mark_saved(drawing);
            }
            Err(SaveError::ChangedOnDisk) => self.open(Kind::AskToOverwrite),
            Err(SaveError::Failed(why)) => {
                self.warn(format!("Not saved: {why}. Nothing on disk or on screen has changed."));
            }
        }
    }
}
