//! A level's `ask` lines. A question takes only the keys that answer it, and never bars the way.

use super::guess::{answer, by_click, is_on_screen, so_far};
use crate::level::{Ask, When};
use crate::screen::action::{Action, Way};
use crate::screen::session::Session;
use crate::view::{Guess, Quiz};

#[derive(Default)]
pub struct Asking {
    /// The page and the line that are being asked, and the troll that was being explained before.
    now: Option<(usize, Ask, usize)>,
}

impl Asking {
    /// Turns to the pane and the troll in question, and back to the troll of before. Says whether it did.
    pub fn refresh(&mut self, session: &mut Session) -> bool {
        let (shown, due) = (session.library.shown, due(session));
        let has_changed = self.now.map(|(page, ask, _)| (page, ask)) != due.map(|ask| (shown, ask));
        if has_changed {
            self.turn_to(due, session);
        }
        // Whoever has gone straight to the outcome, or to where the movers differ, has been shown it.
        if due.is_some() && !matches!(session.page().when, When::Tick(_)) {
            answer(Guess::Passed, session);
        }
        has_changed
    }

    fn turn_to(&mut self, due: Option<Ask>, session: &mut Session) {
        let shown = session.library.shown;
        if let Some((page, ask, before)) = self.now.take() {
            let page = &mut session.library.pages[page];
            page.troll = if page.troll == ask.troll { before } else { page.troll };
        }
        if let Some(ask) = due {
            let page = session.page_mut();
            self.now = Some((shown, ask, page.troll));
            (page.focus, page.troll) = (ask.pane, ask.troll);
        }
    }
}

/// The question of this tick, unless its troll isn't there or has no decision to make.
fn due(session: &Session) -> Option<Ask> {
    let now = session.snapshot()?;
    let ask = *session.page().level().script.asks().iter().find(|ask| ask.tick == now.tick)?;
    // The snapshot may be of the level as it was a moment ago.
    let (page, asked) = (session.page(), now.panes.get(ask.pane)?.as_ref()?);
    let is_there =
        ask.pane < page.cast().movers.len() && ask.troll < page.level().troll_starts().len();
    let has_decision = asked.is_behind || asked.frame.tick == ask.tick && asked.has_decided();
    (has_decision && is_there).then_some(ask)
}

/// How things stand, if the level asks something on this tick.
pub fn quiz(session: &Session) -> Option<Quiz> {
    let (ask, When::Tick(wanted)) = (due(session)?, session.page().when) else { return None };
    // A player who is running mustn't have the next move taken for a guess.
    let takes_keys = session.page().version().tweaks.route.is_none();
    // On the way to the next tick, an answer that is on screen stays there.
    let is_leaving = wanted != ask.tick;
    let known = session
        .pane()
        .filter(|_| is_leaving)
        .map(|it| session.kept.guesses.about(session.library.shown, it));
    Some(Quiz { guess: known.unwrap_or_else(|| so_far(session)), takes_keys })
}

/// The question that is waiting for an answer.
pub fn pending(session: &Session) -> Option<Quiz> {
    quiz(session).filter(|quiz| quiz.guess == Guess::Pending)
}

pub fn is_pending(session: &Session) -> bool {
    pending(session).is_some()
}

/// Says whether `action` was an answer to a question that is waiting for one.
pub fn take_answer(action: Action, session: &mut Session) -> bool {
    let Some(quiz) = pending(session).filter(|_| is_on_screen(session)) else {
        return false;
    };
    let guess = match action {
        Action::Point(step) if quiz.takes_keys && session.view.cursor.is_none() => {
            Some(Guess::Made(step))
        }
        Action::Press(tile, _) => by_click(tile, session),
        Action::Play | Action::Click(Way::On) => Some(Guess::Passed),
        Action::Step(Way::On) => session.is_at_outcome().then_some(Guess::Passed),
        _ => None,
    };
    guess.inspect(|&guess| answer(guess, session)).is_some()
}
