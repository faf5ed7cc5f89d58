//! The screen's state, and keeping it in step with the workers and the clock.

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::action::Action;
use super::dialog::Dialog;
use super::editor::Editor;
use super::keys::Place;
use super::runner::Runner;
use super::update::{Author, Clock, Files, Grab, Scorecard};
use super::worker::{AtlasCache, Waker};
use super::{Document, Page};
use crate::grid::Pos;
use crate::level::{Settings, Tick};
use crate::movers::Roster;
use crate::sim::{Pane, Snapshot, When};
use crate::view::{Look, Notice, Overlays, Tone};

/// How often an idle screen looks at its file, and at whether the terminal is still there.
const IDLE: Duration = Duration::from_millis(200);

/// What the screen opens with.
#[derive(Debug, Default)]
pub struct Launch {
    /// At least one.
    pub pages: Vec<Page>,
    pub first: usize,
    pub documents: HashMap<PathBuf, Document>,
    /// Laid over a file's header again when it is reloaded.
    pub flags: Settings,
    pub roster: Roster,
    /// What a command must end with to run `exec`.
    pub exec_flag: String,
    /// Where new files go; empty for the current folder.
    pub folder: PathBuf,
    pub look: Look,
    pub is_editing: bool,
    pub warning: Option<String>,
}

pub struct App {
    pub(super) pages: Vec<Page>,
    pub(super) current: usize,
    pub(super) roster: Roster,
    pub(super) mode: Mode,
    pub(super) dialog: Option<Dialog>,
    pub(super) cursor: Option<Pos>,
    pub(super) grab: Option<Grab>,
    pub(super) notice: Option<Notice>,
    pub(super) look: Look,
    pub(super) overlays: Overlays,
    /// The window when it was last drawn.
    pub(super) area: Rect,
    pub(super) waiting: VecDeque<Action>,
    pub(super) clock: Clock,
    pub(super) scorecard: Scorecard,
    pub(super) editor: Editor,
    pub(super) runner: Runner,
    pub(super) author: Author,
    pub(super) files: Files,
    /// The commands that replay the runs saved so far.
    pub(super) replays: Vec<String>,
    pub(super) exit: Option<Exit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Watch,
    /// After this many steps of the search or the table.
    Inside(usize),
    Predict,
    Heat {
        is_from_editor: bool,
    },
    Edit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    Suspend,
}

impl App {
    /// `wake` is called from other threads when [`Self::refresh`] has something to collect.
    pub fn new(launch: Launch, wake: Waker) -> Self {
        let atlases = AtlasCache::default();
        let mut app = Self {
            pages: launch.pages,
            current: launch.first,
            roster: launch.roster,
            mode: Mode::Watch,
            dialog: None,
            cursor: None,
            grab: None,
            notice: launch.warning.map(|text| Notice { tone: Tone::Info, text }),
            look: launch.look,
            overlays: Overlays::default(),
            area: Rect::ZERO,
            waiting: VecDeque::new(),
            clock: Clock::default(),
            scorecard: Scorecard::default(),
            editor: Editor::default(),
            runner: Runner::new(atlases.clone(), Arc::clone(&wake)),
            author: Author::new(atlases, &wake),
            files: Files::new(
                launch.documents,
                launch.flags,
                launch.exec_flag,
                launch.folder,
                wake,
            ),
            replays: Vec::new(),
            exit: None,
        };
        if launch.is_editing {
            app.enter(Mode::Edit);
        }
        app.dispatch();
        app
    }

    /// Collects the workers' results and plays on. Says whether the picture may have changed.
    pub fn refresh(&mut self, now: Instant) -> bool {
        let changes = [
            self.runner.collect(),
            self.author.collect(),
            self.catch_up(now),
            self.attend_to_files(now),
            self.play_on(now),
        ];
        self.dispatch();
        changes.contains(&true)
    }

    /// Whether a worker has yet to answer.
    pub const fn is_busy(&self) -> bool {
        !self.runner.is_complete || self.author.is_busy() || self.files.is_saving()
    }

    /// How long there will be nothing to do, unless a key or a worker says otherwise.
    pub(super) fn patience(&self, now: Instant) -> Duration {
        self.clock.until_next(now).filter(|_| self.runner.has_arrived).unwrap_or(IDLE).min(IDLE)
    }

    /// Sets the workers to whatever the state now calls for.
    pub(super) fn dispatch(&mut self) {
        let page = &self.pages[self.current];
        self.runner.request(page.request());
        self.author.request(page, self.mode, self.files.is_reloaded(page), &self.roster);
    }

    pub(super) fn page(&self) -> &Page {
        &self.pages[self.current]
    }

    pub(super) fn page_mut(&mut self) -> &mut Page {
        &mut self.pages[self.current]
    }

    pub(super) const fn snapshot(&self) -> Option<&Snapshot> {
        self.runner.snapshot.as_ref()
    }

    /// The pane in focus.
    pub(super) fn pane(&self) -> Option<&Pane> {
        self.snapshot()?.panes.get(self.page().focus)
    }

    /// The tick that keys count from: the one on screen, or the one on its way there.
    pub(super) fn tick(&self) -> Tick {
        match self.page().when {
            When::Tick(tick) if !self.runner.has_arrived => tick,
            _ => self.snapshot().map_or(0, |snapshot| snapshot.tick),
        }
    }

    pub(super) fn is_at_outcome(&self) -> bool {
        let snapshot = self.snapshot().filter(|_| self.runner.has_arrived);
        snapshot.is_some_and(|snapshot| {
            snapshot.extent.is_some_and(|extent| snapshot.tick >= extent.outcome)
        })
    }

    /// Where keys are looked up now, in order.
    pub(super) fn places(&self) -> Vec<Place> {
        match &self.dialog {
            Some(dialog) if dialog.kind.is_question() => vec![Place::Question],
            Some(_) => vec![Place::Dialog],
            None => self.mode_places(),
        }
    }

    pub(super) fn mode_places(&self) -> Vec<Place> {
        let place = match self.mode {
            Mode::Watch => Place::Watch,
            Mode::Inside(_) => Place::Inside,
            Mode::Predict => Place::Predict,
            Mode::Heat { .. } => Place::Heat,
            Mode::Edit => Place::Edit,
        };
        self.cursor.map(|_| Place::Cursor).into_iter().chain([place]).collect()
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { tone: Tone::Info, text: text.into() });
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { tone: Tone::Error, text: text.into() });
    }
}
