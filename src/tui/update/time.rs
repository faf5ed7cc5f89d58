//! Moving through time: playing, stepping, and jumping.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::grid::Dir;
use crate::level::Tick;
use crate::sim::When;
use crate::tui::App;
use crate::tui::action::Way;
use crate::tui::app::Mode;

const SPEEDS: [u32; 9] = [1, 2, 3, 5, 10, 30, 120, 1200, 12_000];
const USUAL_SPEED: usize = 2;
/// Faster play takes several ticks at a time.
const MOST_FRAMES_A_SECOND: u32 = 30;

#[derive(Debug)]
pub struct Clock {
    speed: usize,
    /// When to play on; none while paused.
    next: Option<Instant>,
    /// Whether an outcome stopped the play, which moving the player takes up again.
    pub(super) was_stopped: bool,
    /// The player's moves for the coming ticks of play.
    pub(super) moves: VecDeque<Option<Dir>>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { speed: USUAL_SPEED, next: None, was_stopped: false, moves: VecDeque::new() }
    }
}

impl Clock {
    /// In ticks a second.
    pub const fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub const fn is_playing(&self) -> bool {
        self.next.is_some()
    }

    pub fn until_next(&self, now: Instant) -> Option<Duration> {
        self.next.map(|next| next.saturating_duration_since(now))
    }

    pub(super) fn change_speed(&mut self, way: Way) {
        self.speed = way.within(self.speed, 1, SPEEDS.len() - 1);
    }

    pub(super) fn play(&mut self, now: Instant) {
        self.next = Some(now + Duration::from_secs(1) / self.speed().min(MOST_FRAMES_A_SECOND));
    }

    pub(super) fn pause(&mut self) {
        (self.next, self.was_stopped) = (None, false);
        self.moves.clear();
    }
}

impl App {
    /// Takes the next step of play if it is due, and says whether it did.
    pub(in crate::tui) fn play_on(&mut self, now: Instant) -> bool {
        if !self.clock.is_playing() || !self.runner.has_arrived {
            return false;
        }
        if self.is_at_end() && self.clock.moves.is_empty() {
            self.clock.pause();
            self.clock.was_stopped = true;
            return true;
        }
        if self.clock.next.is_some_and(|next| next > now) {
            return false;
        }
        self.clock.play(now);
        let steps = self.clock.speed().div_ceil(MOST_FRAMES_A_SECOND);
        match (self.mode, self.clock.moves.pop_front()) {
            (Mode::Inside(done), _) => self.go_inside_to(done + steps as usize),
            (_, Some(step)) => self.move_player(step),
            (_, None) => {
                self.page_mut().when = When::Tick(self.stop_for_outcome(self.tick() + steps));
            }
        }
        true
    }

    /// `tick`, or the outcome's if play would pass it on the way.
    fn stop_for_outcome(&self, tick: Tick) -> Tick {
        let outcome =
            self.snapshot().and_then(|snapshot| snapshot.extent).map(|extent| extent.outcome);
        outcome.filter(|&outcome| self.tick() < outcome).map_or(tick, |outcome| tick.min(outcome))
    }

    fn is_at_end(&self) -> bool {
        match self.mode {
            Mode::Inside(done) => done >= self.steps_inside(),
            _ => self.is_at_outcome(),
        }
    }

    pub(super) fn toggle_play(&mut self, now: Instant) {
        if self.clock.is_playing() {
            return self.clock.pause();
        }
        if self.is_at_end() {
            self.jump(Way::Back);
        }
        self.hold_tick();
        self.clock.play(now);
    }

    pub(super) fn go_to(&mut self, when: When) {
        self.clock.pause();
        self.page_mut().when = when;
    }

    /// Pins the tick on screen before the rule changes. It stays pinned through runs that end sooner.
    pub(super) fn hold_tick(&mut self) {
        let (shown, page) = (When::Tick(self.tick()), self.page_mut());
        if page.held != Some(page.when) {
            (page.when, page.held) = (shown, Some(shown));
        }
    }

    /// After the map changes, a run that stood at its outcome shows its new one.
    pub(super) fn hold_outcome(&mut self) {
        if self.is_at_outcome() && self.tick() > 0 {
            self.page_mut().when = When::End;
        }
    }

    pub(super) fn step(&mut self, way: Way) {
        self.clock.pause();
        match self.mode {
            Mode::Inside(done) => self.go_inside_to(way.within(done, 1, usize::MAX)),
            _ => self.go_to(When::Tick(self.tick().saturating_add_signed(way.sign() as i32))),
        }
    }

    pub(super) fn jump(&mut self, way: Way) {
        self.clock.pause();
        match (self.mode, way) {
            (Mode::Inside(_), Way::Back) => self.go_inside_to(0),
            (Mode::Inside(_), Way::On) => self.go_inside_to(usize::MAX),
            (_, Way::Back) => self.go_to(When::Tick(0)),
            (_, Way::On) => self.go_to(When::End),
        }
    }

    /// A clicker has only these two keys, so each does whatever comes next.
    pub(super) fn click(&mut self, way: Way) {
        match (self.mode, way) {
            (Mode::Predict, Way::On) if self.reveal() => {}
            (_, Way::On) if self.clock.is_playing() => self.jump(Way::On),
            (Mode::Inside(_), Way::On) if self.is_at_end() => self.enter(Mode::Watch),
            (Mode::Inside(0), Way::Back) => self.enter(Mode::Watch),
            (Mode::Inside(_), _) => self.step(way),
            (_, Way::On) if self.is_at_outcome() && self.current + 1 == self.pages.len() => {
                self.say("That was the last level. PageUp goes back, and q quits.");
            }
            (_, Way::On) if self.is_at_outcome() => self.open_level(self.current + 1),
            (_, Way::Back) if self.tick() == 0 => self.open_level(self.current.saturating_sub(1)),
            _ => self.step(way),
        }
    }

    pub(super) fn go_to_change(&mut self, way: Way) {
        self.go_to(self.change_of_state(way).map_or(When::End, When::Tick));
    }

    /// The nearest that has been found so far. Tick 0 counts as one.
    pub(super) fn change_of_state(&self, way: Way) -> Option<Tick> {
        let (tick, record) = (self.tick(), self.pane()?.record.read());
        let changes = record.changes();
        match way {
            Way::On => changes.get(changes.partition_point(|&change| change <= tick)).copied(),
            Way::Back => changes
                .get(changes.partition_point(|&change| change < tick).saturating_sub(1))
                .copied(),
        }
    }
}
