//! Watching a run: moving through time, asking what if, and opening the other modes.

use std::time::Duration;

use super::asking::{self, Asking};
use super::checker::Checker;
use super::dialogs::{GoTo, LevelList, OverlayList};
use super::edit::Edit;
use super::guess::{self, Guessing};
use super::heat::Heat;
use super::inside::Inside;
use super::menu::{Item, Menu};
use super::mode::{Flow, Label, Mode, usual_label};
use super::pages::Reading;
use super::playback::{Playback, change_speed};
use super::questions::SaveAs;
use super::steer::{Grab, explain_troll, move_player};
use crate::grid::Dir;
use crate::level::{Tick, When};
use crate::screen::action::{Action, Way};
use crate::screen::keys::Place;
use crate::screen::saving::{Save, Target};
use crate::screen::session::Session;
use crate::sim::Pane;
use crate::view::{Camera, Guess, Scene, Study};

/// Keys pressed further ahead of the play than this would feel like lag.
const MOST_MOVES_AHEAD: usize = 2;

#[derive(Default)]
pub struct Watch {
    playback: Playback,
    /// The tick that play began on, at which it mustn't stop again.
    began: Tick,
    asking: Asking,
    grab: Option<Grab>,
    /// For a level that another program is editing.
    checker: Checker,
}

impl Mode for Watch {
    fn place(&self) -> Place {
        Place::Watch
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        let (current, page) = (session.library.current, session.library.shown);
        let save = Save { page, run: Some(session.tick()), target: Target::Usual };
        let has_recap = session.library.is_lesson && current + 1 == session.library.count();
        match action {
            Action::Play if self.playback.is_playing() => self.pause(),
            _ if !self.playback.is_playing() && asking::take_answer(action, session) => {}
            Action::Level(Way::On) if has_recap => {
                return Flow::Open(Box::new(Reading::recap(session)));
            }
            Action::Click(Way::On) if has_recap && session.is_at_outcome() => {
                return self.act(Action::Level(Way::On), session);
            }
            Action::Play => self.play(session),
            Action::Step(way) => self.step(way, session),
            Action::Click(way) => self.click(way, session),
            Action::Start => self.go_to(When::Tick(0), session),
            Action::Outcome => self.go_to(When::End, session),
            Action::Seek(tick) => self.go_to(When::Tick(tick as Tick), session),
            Action::Change(way) => {
                self.go_to(change_of_state(way, session).map_or(When::End, When::Tick), session);
            }
            Action::Speed(way) => change_speed(way, session),

            Action::Point(dir) if session.view.cursor.is_some() => session.move_cursor(dir),
            Action::Point(dir) => self.steer(dir, session),
            Action::Restart => self.restart(session),
            Action::Level(way) => session.open_level(current.saturating_add_signed(way.sign())),
            Action::Mover(way) => Item::Mover.adjust(way, session),
            Action::Focus => Item::Focus.adjust(Way::On, session),
            Action::Troll(way) => {
                let page = session.page();
                explain_troll(way.round(page.troll, page.level().troll_starts().len()), session);
                session.page_mut().camera.centre = None;
            }
            Action::Undo if session.page().can_undo() => session.page_mut().undo(),
            Action::Undo => session.say("There is nothing to undo."),
            Action::Save => session.disk.save(save),

            Action::Back if session.view.cursor.is_none() => self.pause(),
            Action::Inspect | Action::Back => session.toggle_cursor(),
            Action::Zoom(way) => session.zoom(way),
            Action::Scroll(dir) => session.scroll(dir),
            Action::Follow => session.page_mut().camera = Camera::default(),
            Action::Theme => {
                session.view.look.theme = session.view.look.theme.next();
                session.say(format!("Theme: {}.", session.view.look.theme.name()));
            }
            Action::Press(..) | Action::DragTo(_) | Action::Release => {
                self.use_mouse(action, session);
            }

            Action::Inside => return Inside::open(session),
            Action::Guess => return Flow::Open(Box::new(Guessing)),
            Action::Heat => return Flow::Open(Box::<Heat>::default()),
            Action::Edit => return Flow::Switch(Some(Box::<Edit>::default())),
            Action::GoTo => return Flow::Open(Box::<GoTo>::default()),
            Action::Levels => return Flow::Open(Box::new(LevelList::at(current))),
            Action::Menu => return Flow::Open(Box::<Menu>::default()),
            Action::Compare => return Flow::Open(Box::new(Reading::comparison())),
            Action::Overlays => return Flow::Open(Box::<OverlayList>::default()),
            Action::SaveAs => return Flow::Open(Box::new(SaveAs::new(save, String::new()))),
            _ => return Flow::Ignored,
        }
        Flow::Done
    }

    fn is_ready_for(&self, action: Action, session: &Session) -> bool {
        let live = &session.live;
        match action {
            Action::Point(_) if session.view.cursor.is_some() || self.playback.is_playing() => true,
            Action::Point(_) => live.has_arrived,
            // They answer a question, so they mustn't slip past one that is on its way.
            Action::Click(Way::On) | Action::Play
                if !self.playback.is_playing() && is_bound_for_question(session) =>
            {
                guess::is_on_screen(session)
            }
            Action::Inside => live.has_arrived && session.pane().is_some_and(|it| !it.is_behind),
            Action::Change(way) => {
                live.has_arrived && (live.is_complete || change_of_state(way, session).is_some())
            }
            _ => true,
        }
    }

    fn refresh(&mut self, session: &mut Session) -> bool {
        let is_reloaded = session.library.document().is_some_and(|document| document.is_reloaded);
        if !is_reloaded {
            self.checker = Checker::default();
        }
        self.play_on(session)
            | self.asking.refresh(session)
            | (is_reloaded && self.checker.refresh(session))
    }

    fn pause(&mut self) {
        self.playback = Playback::Paused;
    }

    fn is_busy(&self) -> bool {
        self.checker.job.is_some()
    }

    fn next_beat(&self) -> Option<Duration> {
        self.playback.next_beat()
    }

    fn hides(&self, session: &Session) -> bool {
        asking::is_pending(session)
    }

    fn dress<'a>(&'a self, session: &Session, scene: &mut Scene<'a>) {
        scene.findings = &self.checker.findings;
        scene.study = asking::quiz(session).map_or(Study::Watch, Study::Guess);
    }

    fn status(&self, session: &Session) -> String {
        match asking::quiz(session) {
            Some(quiz) if quiz.guess != Guess::Passed && !self.playback.is_playing() => {
                guess::status(session)
            }
            _ => self.playback.status(session),
        }
    }

    fn is_next(&self, action: Action, session: &Session) -> bool {
        match action {
            _ if self.playback.is_playing() || session.view.cursor.is_some() => false,
            Action::Point(_) => asking::is_pending(session),
            Action::Click(_) => true,
            Action::Play => {
                !session.is_at_outcome()
                    && !asking::is_pending(session)
                    && (session.view.is_welcoming || self.playback == Playback::Stopped)
            }
            _ => false,
        }
    }

    fn label(&self, action: Action, usual: &'static str, session: &Session) -> Label {
        let (library, panes) = (&session.library, session.snapshot().map(|now| &now.panes));
        let question = asking::pending(session);
        let is_free =
            |pane: &Option<Pane>| pane.as_ref().is_none_or(|it| it.frame.catcher.is_none());
        let works = match action {
            Action::Play if self.playback.is_playing() => return Some("pause"),
            Action::Play if question.is_some() => return Some("show"),
            Action::Point(_) if question.is_some_and(|it| it.takes_keys) => return Some("guess"),
            Action::Click(_) | Action::Guess if question.is_some() => false,
            Action::Play if session.is_at_outcome() => return Some("replay"),
            Action::Play if self.playback == Playback::Stopped => return Some("go on"),
            Action::Click(_) if !session.is_at_outcome() => false,
            Action::Click(_) if library.current + 1 < library.count() => true,
            Action::Click(_) => return library.is_lesson.then_some("recap"),
            Action::Point(_) => {
                session.page().level().player_start().is_some()
                    && panes.is_none_or(|all| all.iter().any(is_free))
            }
            Action::Inside => Inside::pane_to_open(session).is_some(),
            Action::Guess | Action::Edit | Action::Heat => true,
            Action::Back => session.view.cursor.is_some(),
            _ => return usual_label(action, usual),
        };
        works.then_some(usual)
    }
}

impl Watch {
    fn go_to(&mut self, when: When, session: &mut Session) {
        self.pause();
        session.page_mut().when = when;
    }

    fn step(&mut self, way: Way, session: &mut Session) {
        self.go_to(When::Tick(session.tick().saturating_add_signed(way.sign() as i32)), session);
    }

    /// A clicker has only these two keys, so each does whatever comes next.
    fn click(&mut self, way: Way, session: &mut Session) {
        let current = session.library.current;
        match way {
            Way::On if self.playback.is_playing() => {
                self.go_to(next_stop(session).map_or(When::End, When::Tick), session);
            }
            Way::On if session.is_at_outcome() && current + 1 == session.library.count() => {
                session.say("That was the last level. PageUp goes back, and q quits.");
            }
            Way::On if session.is_at_outcome() => session.open_level(current + 1),
            Way::Back if session.tick() == 0 => session.open_level(current.saturating_sub(1)),
            _ => self.step(way, session),
        }
    }

    fn play(&mut self, session: &mut Session) {
        if session.is_at_outcome() {
            session.page_mut().when = When::Tick(0);
        } else {
            session.hold_tick();
        }
        self.start(session);
    }

    fn start(&mut self, session: &Session) {
        (self.playback, self.began) = (Playback::started(session), session.tick());
    }

    /// Takes the next step of play if it is due, and says whether anything changed.
    fn play_on(&mut self, session: &mut Session) -> bool {
        let (tick, script) = (session.tick(), &session.page().level().script);
        let is_stop =
            session.snapshot().is_some_and(|now| now.stops(script).any(|stop| stop == tick));
        let has_come = session.live.has_arrived
            && (tick != self.began || asking::is_pending(session) && tick == 0);
        if self.playback.is_playing() && is_stop && has_come {
            self.playback = Playback::Stopped;
            return true;
        }
        let Some(steps) = self.playback.beat(session, session.is_at_outcome()) else {
            return false;
        };
        let Playback::Playing { moves, .. } = &mut self.playback else { return true };
        if let Some(step) = moves.pop_front() {
            self.move_player(step, session);
        } else {
            // It stops at the outcome, even if there is more to show after that.
            let outcome =
                session.snapshot().and_then(|now| now.extent).map(|extent| extent.outcome);
            let limits =
                outcome.filter(|&outcome| tick < outcome).into_iter().chain(next_stop(session));
            session.page_mut().when = When::Tick(limits.fold(tick + steps, Tick::min));
        }
        true
    }

    /// One tick when paused; when playing, on the next tick.
    fn steer(&mut self, step: Option<Dir>, session: &mut Session) {
        if session.page().level().player_start().is_none() {
            return session.say("This level has no player to move.");
        }
        let is_played = session.page().level().script.survive.is_some();
        match &mut self.playback {
            Playback::Playing { moves, .. } => {
                moves.truncate(MOST_MOVES_AHEAD - 1);
                return moves.push_back(step);
            }
            Playback::Stopped if session.is_at_outcome() || is_played => self.start(session),
            Playback::Stopped => self.pause(),
            Playback::Paused => {}
        }
        self.move_player(step, session);
    }

    fn move_player(&mut self, step: Option<Dir>, session: &mut Session) {
        if !move_player(step, session) {
            self.pause();
        }
    }

    fn restart(&mut self, session: &mut Session) {
        if session.page().version().tweaks.route.is_some() {
            session.page_mut().reroute(None, None);
        }
        if session.library.roster.restart_program() {
            session.page_mut().rebuild();
            session.say("The program has been started afresh.");
        }
        self.go_to(When::Tick(0), session);
    }

    fn use_mouse(&mut self, action: Action, session: &mut Session) {
        match (action, self.grab.take()) {
            (Action::Press(tile, _), _) => {
                self.grab = Grab::at(tile, session);
                if self.grab.is_some() { session.hold_camera() } else { session.inspect(tile) }
            }
            (Action::DragTo(tile), Some(mut grab)) => {
                if grab.move_to(tile, session) {
                    self.go_to(When::Tick(0), session);
                }
                self.grab = Some(grab);
            }
            (_, Some(Grab { has_moved: true, .. })) => session.page_mut().camera.centre = None,
            (_, Some(Grab { troll, tile, .. })) => {
                troll.inspect(|&number| explain_troll(number, session));
                session.inspect(tile);
            }
            (_, None) => {}
        }
    }
}

/// The nearest that has been found so far. Tick 0 counts as one.
fn change_of_state(way: Way, session: &Session) -> Option<Tick> {
    let (tick, changes) = (session.tick(), &session.pane()?.timeline.read().record.changes);
    let nearest = match way {
        Way::On => changes.partition_point(|&change| change <= tick),
        Way::Back => changes.partition_point(|&change| change < tick).saturating_sub(1),
    };
    changes.get(nearest).copied()
}

/// The next tick on which the level says or asks something, unless its run ends first.
fn next_stop(session: &Session) -> Option<Tick> {
    let (now, script) = (session.snapshot()?, &session.page().level().script);
    let is_ahead =
        |&stop: &Tick| stop > session.tick() && now.extent.is_none_or(|it| stop <= it.outcome);
    now.stops(script).filter(is_ahead).min()
}

fn is_bound_for_question(session: &Session) -> bool {
    let page = session.page();
    page.level().script.asks().iter().any(|ask| page.when == When::Tick(ask.tick))
}
