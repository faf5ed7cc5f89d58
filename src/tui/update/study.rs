//! Stepping inside a decision, and predicting one.

use std::collections::HashMap;

use crate::grid::{Dir, Moves, Pos};
use crate::level::Tick;
use crate::search::TableLog;
use crate::sim::Pane;
use crate::tui::App;
use crate::tui::app::Mode;
use crate::view::{Guess, Quiz};

/// The guesses so far. Each decision is asked about once, so going back can't raise the score.
#[derive(Debug, Default)]
pub struct Scorecard {
    guesses: HashMap<Question, Guess>,
    right: u32,
    asked: u32,
}

/// Enough of a decision's circumstances to know it again.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Question {
    level: usize,
    mover: String,
    settings: (u64, Moves, u32),
    tick: Tick,
    troll: (Pos, Dir),
    player: Option<Pos>,
}

impl App {
    /// The pane in focus if it has a search or a table, or else the first that does.
    pub(in crate::tui) fn pane_to_step_inside(&self) -> Option<usize> {
        let panes = &self.snapshot()?.panes;
        let has_steps = |&index: &usize| panes.get(index).and_then(Pane::steps_inside).is_some();
        std::iter::once(self.page().focus).chain(0..panes.len()).find(has_steps)
    }

    pub(super) fn toggle_inside(&mut self) {
        match (self.mode, self.pane_to_step_inside()) {
            (Mode::Inside(_), _) => self.enter(Mode::Watch),
            (_, Some(pane)) => {
                self.hold_tick();
                self.page_mut().focus = pane;
                self.enter(Mode::Inside(0));
            }
            _ if self.pane().is_some_and(|pane| pane.table.is_some()) => {
                self.say(format!("A table of more than {} nodes is too large to step through.", TableLog::MOST_NODES));
            }
            _ => self.say("There is no search or table behind this decision. Tab leads to astar and waypoint, which have them."),
        }
    }

    pub(super) fn steps_inside(&self) -> usize {
        self.pane().and_then(Pane::steps_inside).unwrap_or(0)
    }

    pub(super) fn go_inside_to(&mut self, done: usize) {
        self.mode = Mode::Inside(done.min(self.steps_inside()));
    }

    pub(in crate::tui) fn quiz(&self) -> Quiz {
        let guess = match self.question() {
            Some(question) => self.scorecard.guesses.get(&question).copied().unwrap_or_default(),
            // While a frame is on its way, the one on screen might be the same decision.
            None if !self.runner.has_arrived => Guess::Pending,
            None => Guess::Passed,
        };
        Quiz { guess, right: self.scorecard.right, asked: self.scorecard.asked }
    }

    /// None if the troll is asleep or done, and so has no rule to apply.
    fn question(&self) -> Option<Question> {
        let pane = self.pane().filter(|pane| self.runner.has_arrived && pane.has_decided())?;
        let (setup, troll) = (&pane.setup, pane.troll());
        Some(Question {
            level: self.current,
            mover: setup.mover_of(0).to_string(),
            settings: (setup.seed, setup.atlas.board().moves(), setup.trail),
            tick: pane.frame.tick,
            troll: (troll.at, troll.heading),
            player: pane.frame.player,
        })
    }

    pub(super) fn guess(&mut self, step: Option<Dir>) {
        let (Some(question), Some(pane)) = (self.question(), self.pane()) else { return };
        if self.scorecard.guesses.contains_key(&question) {
            return self.say("That one is answered. Press n or space for the next.");
        }
        let is_right = Guess::is_right(step, &pane.troll().decision);
        self.scorecard.guesses.insert(question, Guess::Made(step));
        self.scorecard.asked += 1;
        self.scorecard.right += u32::from(is_right);
    }

    /// Shows the answer with no guess, and says whether it was still hidden.
    pub(super) fn reveal(&mut self) -> bool {
        let hidden =
            self.question().filter(|question| !self.scorecard.guesses.contains_key(question));
        hidden.map(|question| self.scorecard.guesses.insert(question, Guess::Passed)).is_some()
    }
}
