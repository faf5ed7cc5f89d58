//! The map author's slow questions, findings and heat maps, each asked of a worker.

use std::sync::Arc;

use crate::analysis::{self, Finding, HeatMap, Progress};
use crate::level::Level;
use crate::movers::Roster;
use crate::sim::{Setup, Tools, When};
use crate::tui::action::Way;
use crate::tui::app::Mode;
use crate::tui::worker::{AtlasCache, Waker, Worker};
use crate::tui::{App, Page};
use crate::view::WORST_STARTS;

pub struct Author {
    atlases: AtlasCache,
    linter: Worker<Vec<Finding>>,
    /// The drawing that the findings are for, or soon will be.
    checked: Option<Arc<Level>>,
    findings: Vec<Finding>,
    mapper: Worker<HeatMap>,
    /// The level and the pane that the heat map is for, or soon will be.
    heated: Option<(Arc<Level>, usize)>,
    heat: Option<HeatMap>,
    progress: Arc<Progress>,
}

impl Author {
    pub fn new(atlases: AtlasCache, wake: &Waker) -> Self {
        let (linter, mapper) = (Worker::new(Arc::clone(wake)), Worker::new(Arc::clone(wake)));
        let (checked, findings, heated, heat, progress) = Default::default();
        Self { atlases, linter, checked, findings, mapper, heated, heat, progress }
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The map, or while there is none, how many starts are done and of how many.
    pub fn heat(&self) -> Result<&HeatMap, (usize, usize)> {
        self.heat.as_ref().ok_or_else(|| (self.progress.done(), self.progress.total()))
    }

    pub const fn is_busy(&self) -> bool {
        self.linter.is_busy() || self.mapper.is_busy()
    }

    /// Says whether there is anything new to show, progress included.
    pub fn collect(&mut self) -> bool {
        let is_heating = self.mapper.is_busy();
        self.heat = self.mapper.collect().or(self.heat.take());
        self.linter.collect().map(|findings| self.findings = findings).is_some() || is_heating
    }

    /// Findings are for someone who is editing the level, here or, if it `is_reloaded`, elsewhere.
    pub fn request(&mut self, page: &Page, mode: Mode, is_reloaded: bool, roster: &Roster) {
        let drawing = &page.version().drawing;
        if mode != Mode::Edit && !(is_reloaded && mode == Mode::Watch) {
            self.linter.cancel();
            (self.checked, self.findings) = Default::default();
        } else if self.checked.as_ref().is_none_or(|checked| !Arc::ptr_eq(checked, drawing)) {
            let (mut level, atlases, roster) =
                (Arc::clone(drawing), self.atlases.clone(), roster.clone());
            self.checked = Some(Arc::clone(drawing));
            // A lesson's `expect` lines prove its point, which a student is meant to paint away.
            if page.file.is_none() {
                Arc::make_mut(&mut level).settings.expect.clear();
            }
            self.linter.start(move |cancel| {
                let mut tools = Tools::default();
                tools.cancel = cancel.clone();
                Some(analysis::findings(&level, &atlases.of(&level), &roster, &mut tools))
            });
        }

        let is_current = |(level, pane): &(Arc<Level>, usize)| {
            Arc::ptr_eq(level, page.level()) && *pane == page.focus
        };
        if !matches!(mode, Mode::Heat { .. }) {
            self.mapper.cancel();
            self.heated = self.heated.take().filter(|_| self.heat.is_some());
        } else if !self.heated.as_ref().is_some_and(is_current) {
            (self.heated, self.heat) = (Some((Arc::clone(page.level()), page.focus)), None);
            self.progress = Arc::default();
            let (level, atlases, progress) =
                (Arc::clone(page.level()), self.atlases.clone(), Arc::clone(&self.progress));
            let (mover, leader) =
                (page.cast().movers[page.focus].clone(), page.cast().leader.clone());
            self.mapper.start(move |cancel| {
                analysis::heat(
                    &level,
                    &Setup::new(&level, atlases.of(&level), mover, leader),
                    &progress,
                    cancel,
                )
            });
        }
    }
}

impl App {
    pub(super) fn toggle_heat(&mut self) {
        match self.mode {
            Mode::Heat { .. } => self.go_back(),
            mode => self.enter(Mode::Heat { is_from_editor: mode == Mode::Edit }),
        }
    }

    pub(super) fn go_to_worst(&mut self, way: Way) {
        let Ok(heat) = self.author.heat() else { return };
        let worst = heat.worst(WORST_STARTS);
        let now = worst.iter().position(|start| Some(start.at) == self.cursor);
        match worst.get(now.map_or(0, |now| way.round(now, worst.len()))).map(|start| start.at) {
            Some(tile) => self.put_cursor(tile),
            None => self.say("No start fails, or makes a detour worth naming."),
        }
    }

    /// Opens the run that the heat map made from the cursor's tile.
    pub(super) fn open_start(&mut self) {
        let Some(tile) = self.cursor else { return };
        let start = self
            .author
            .heat()
            .ok()
            .and_then(|heat| heat.nearest(tile))
            .map_or(tile, |start| start.at);
        if !self.page().level().grid.is_open(start) {
            return self.say("No troll can start here.");
        }
        self.page_mut().change(None, |version| version.tweaks.from = vec![start]);
        self.page_mut().camera.centre = None;
        self.enter(Mode::Watch);
        self.go_to(When::Tick(0));
        self.say(format!("The troll now starts at {start}. Press space to play, e to mend the map, or u to put it back."));
    }
}
