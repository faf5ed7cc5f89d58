//! Stepping inside a decision: through a search, or the building of a table.

use std::sync::Arc;
use std::time::Duration;

use super::mode::{Flow, Label, Mode, usual_label};
use super::playback::Playback;
use crate::explain::{self, Exhibit};
use crate::screen::action::{Action, Way};
use crate::screen::keys::Place;
use crate::screen::session::Session;
use crate::view::{Scene, Study};

pub struct Inside {
    work: explain::Inside,
    done: usize,
    /// How things stand after those steps.
    exhibit: Exhibit,
    playback: Playback,
}

impl Inside {
    /// The pane in focus if it has work to step through. If its mover does no such work at all, the
    /// first that has.
    pub fn pane_to_open(session: &Session) -> Option<(usize, &explain::Inside)> {
        let panes = &session.snapshot()?.panes;
        if let Some(Err(_)) = session.pane()?.exhibit.inside {
            return None;
        }
        let work = |index: usize| Some((index, panes.get(index)?.as_ref()?.inside()?));
        std::iter::once(session.page().focus).chain(0..panes.len()).find_map(work)
    }

    pub fn open(session: &mut Session) -> Flow {
        let Some((pane, work)) = Self::pane_to_open(session).map(|(pane, it)| (pane, it.clone()))
        else {
            let why = session.pane().and_then(|pane| pane.exhibit.inside.clone()?.err());
            session.say(why.unwrap_or_else(|| "There is no search or table behind this decision. Tab leads to astar and waypoint, which have them.".into()));
            return Flow::Done;
        };
        let (focus, movers) = (session.page().focus, &session.page().cast().movers);
        if let (Some(own), Some(other), true) = (movers.get(focus), movers.get(pane), pane != focus)
        {
            session.say(format!(
                "{} has no search or table here, so this is inside {}.",
                own.kind().name,
                other.kind().name
            ));
        }
        session.hold_tick();
        session.page_mut().focus = pane;
        let exhibit = (work.after)(0);
        Flow::Open(Box::new(Self { work, done: 0, exhibit, playback: Playback::Paused }))
    }

    fn show(&mut self, done: usize) {
        self.done = done.min(self.work.steps);
        self.exhibit = (self.work.after)(self.done);
    }

    fn go_to(&mut self, done: usize) {
        self.pause();
        self.show(done);
    }
}

impl Mode for Inside {
    fn place(&self) -> Place {
        Place::Inside
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        let is_at_end = self.done == self.work.steps;
        match action {
            Action::Play if self.playback.is_playing() => self.pause(),
            Action::Play => {
                self.show(if is_at_end { 0 } else { self.done });
                self.playback = Playback::started(session);
            }
            Action::Click(Way::On) if self.playback.is_playing() => self.go_to(usize::MAX),
            Action::Click(Way::On) if is_at_end => return Flow::Close,
            Action::Click(Way::Back) if self.done == 0 => return Flow::Close,
            Action::Step(way) | Action::Click(way) => {
                self.go_to(way.within(self.done, 1, usize::MAX));
            }
            Action::Start => self.go_to(0),
            Action::Outcome => self.go_to(usize::MAX),
            Action::Seek(done) => self.go_to(done as usize),
            Action::Press(tile, _) => session.inspect(tile),
            Action::Inside => return Flow::Close,
            Action::Back if session.view.cursor.is_none() => return Flow::Close,
            _ => return Flow::Ignored,
        }
        Flow::Done
    }

    fn refresh(&mut self, session: &mut Session) -> bool {
        // A reload may have put another search behind the decision.
        let work = session
            .pane()
            .and_then(|pane| pane.inside())
            .filter(|it| !Arc::ptr_eq(&it.after, &self.work.after));
        let is_new = work.map(|work| self.work = work.clone()).is_some();
        let steps =
            self.playback.beat(session, self.done == self.work.steps).or(is_new.then_some(0));
        steps.map(|steps| self.show(self.done + steps as usize)).is_some()
    }

    fn pause(&mut self) {
        self.playback = Playback::Paused;
    }

    fn next_beat(&self) -> Option<Duration> {
        self.playback.next_beat()
    }

    fn dress<'a>(&'a self, _: &Session, scene: &mut Scene<'a>) {
        scene.study = Study::Inside { done: self.done, exhibit: &self.exhibit };
    }

    fn status(&self, session: &Session) -> String {
        self.playback.status(session)
    }

    fn label(&self, action: Action, usual: &'static str, _: &Session) -> Label {
        let is_pause = action == Action::Play && self.playback.is_playing();
        if is_pause { Some("pause") } else { usual_label(action, usual) }
    }
}
