//! Moving the player by key. It only ever extends the route, so the run stays a pure function of its settings.

use std::time::Instant;

use crate::grid::Dir;
use crate::level::Route;
use crate::sim::When;
use crate::tui::App;
use crate::tui::page::Gesture;

/// Keys pressed further ahead of the play than this would feel like lag.
const MOST_MOVES_AHEAD: usize = 2;

impl App {
    /// One tick when paused; when playing, on the next tick.
    pub(super) fn steer(&mut self, step: Option<Dir>, now: Instant) {
        if self.page().level().player_start().is_none() {
            return self.say("This level has no player to move.");
        }
        if self.clock.is_playing() {
            self.clock.moves.truncate(MOST_MOVES_AHEAD - 1);
            return self.clock.moves.push_back(step);
        }
        if std::mem::take(&mut self.clock.was_stopped) {
            self.clock.play(now);
        }
        self.move_player(step);
    }

    pub(super) fn move_player(&mut self, step: Option<Dir>) {
        let Some(mut moves) = self.moves_so_far() else { return };
        let level = self.page().level();
        let directions = level.settings.moves.unwrap_or_default();
        let at = level.grid.walk(level.player_start().unwrap_or_default(), &moves, directions);
        // Written as the wait that it is, so that a saved run has no blocked route.
        moves.push(step.filter(|&dir| level.grid.obstacle(at, dir, directions).is_none()));

        let has_own_route_left = self.page().version().tweaks.route.is_none()
            && level.settings.route.as_ref().is_some_and(|own| own.moves().len() >= moves.len());
        if has_own_route_left {
            self.say("Your move replaces the rest of the player's route. r restarts with the level's own.");
        }
        let route: Route = moves.into_iter().take(Route::MAX_MOVES).collect();
        let page = self.page_mut();
        let when = When::Tick(route.end());
        page.reroute(Some(Gesture::Steering), Some(route));
        page.when = when;
    }

    /// The player's moves up to this tick; none if it can't move now.
    fn moves_so_far(&mut self) -> Option<Vec<Option<Dir>>> {
        let tick = self.tick();
        let panes = self.pane().into_iter().chain(&self.snapshot()?.panes);
        let mut free = panes.filter(|pane| pane.frame.catcher.is_none());
        let Some(pane) = free.next() else {
            self.clock.pause();
            self.say("The player has been caught. Step back with b and run another way, or restart with r.");
            return None;
        };
        // A run that ended early left its player waiting.
        let mut moves: Vec<_> = pane.record.read().player_moves(tick).collect();
        let route = pane.setup.route.moves().iter().copied().chain(std::iter::repeat(None));
        moves.extend(route.take(tick as usize).skip(moves.len()));
        Some(moves)
    }

    pub(super) fn restart(&mut self) {
        if self.page().version().tweaks.route.is_some() {
            self.page_mut().reroute(None, None);
        }
        self.go_to(When::Tick(0));
    }
}
