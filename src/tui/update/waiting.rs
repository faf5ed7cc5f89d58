//! Keys that mean nothing without the frame they were pressed on wait for it. All others act at once.

use std::time::Instant;

use crate::tui::App;
use crate::tui::action::{Action, Way};
use crate::tui::app::Mode;

/// A key that is held down must not keep the screen busy long after it is let go.
const MOST_WAITING: usize = 32;

impl App {
    pub(super) fn act_in_turn(&mut self, action: Action, now: Instant) {
        let is_in_sequence = matches!(
            action,
            Action::Point(_) | Action::Step(_) | Action::Click(_) | Action::Change(_)
        );
        if !is_in_sequence {
            // The user has moved on.
            self.waiting.clear();
        }
        if self.waiting.is_empty() && self.is_ready_for(action) {
            self.act(action, now);
        } else if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(action);
        }
    }

    /// Acts on the keys whose frames have come, and says whether there were any.
    pub(in crate::tui) fn catch_up(&mut self, now: Instant) -> bool {
        let before = self.waiting.len();
        while let Some(&action) = self.waiting.front().filter(|&&action| self.is_ready_for(action))
        {
            self.waiting.pop_front();
            self.act(action, now);
            self.dispatch();
        }
        self.waiting.len() < before
    }

    fn is_ready_for(&self, action: Action) -> bool {
        let has_arrived = self.runner.has_arrived;
        match action {
            Action::Point(_) => has_arrived || self.cursor.is_some() || self.clock.is_playing(),
            Action::Click(Way::On) => has_arrived || self.mode != Mode::Predict,
            Action::Change(way) => {
                has_arrived && (self.runner.is_complete || self.change_of_state(way).is_some())
            }
            Action::Inside => has_arrived,
            _ => true,
        }
    }
}
