//! Guessing: the decision is hidden until it has been guessed. The user can do it at every tick,
//! and a level's `ask` line does it at one.

use super::mode::{Flow, Label, Mode, usual_label};
use super::steer::{Grab, explain_troll};
use crate::grid::Pos;
use crate::screen::action::{Action, Way};
use crate::screen::keys::Place;
use crate::screen::session::Session;
use crate::view::{Guess, Quiz, Scene, Study};

pub struct Guessing;

impl Mode for Guessing {
    fn place(&self) -> Place {
        Place::Guess
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        let (is_pending, has_cursor) =
            (so_far(session) == Guess::Pending, session.view.cursor.is_some());
        match action {
            Action::Point(step) if !has_cursor && is_pending => answer(Guess::Made(step), session),
            Action::Point(_) if !has_cursor => {
                session.say("That one is answered. Press n or space for the next.");
            }
            Action::Press(tile, _) if is_pending && let Some(guess) = by_click(tile, session) => {
                answer(guess, session);
            }
            Action::Press(tile, _) => match Grab::at(tile, session).and_then(|grab| grab.troll) {
                Some(number) => explain_troll(number, session),
                None => session.inspect(tile),
            },
            // The first press shows the answer, and the next goes on.
            Action::Click(Way::On) if is_pending => answer(Guess::Passed, session),
            Action::Guess => return Flow::Close,
            Action::Back if !has_cursor => return Flow::Close,
            _ => return Flow::Ignored,
        }
        Flow::Done
    }

    fn is_ready_for(&self, action: Action, session: &Session) -> bool {
        let is_answer = action == Action::Click(Way::On)
            || matches!(action, Action::Point(_)) && session.view.cursor.is_none();
        !is_answer || is_on_screen(session)
    }

    fn hides(&self, session: &Session) -> bool {
        so_far(session) == Guess::Pending
    }

    fn dress(&self, session: &Session, scene: &mut Scene) {
        scene.study = Study::Guess(Quiz { guess: so_far(session), takes_keys: true });
    }

    fn status(&self, session: &Session) -> String {
        status(session)
    }

    fn label(&self, action: Action, usual: &'static str, session: &Session) -> Label {
        let is_pending = || so_far(session) == Guess::Pending;
        match action {
            Action::Click(_) if usual == "show" => Some(if is_pending() { usual } else { "next" }),
            Action::Point(_) => is_pending().then_some("guess"),
            _ => usual_label(action, usual),
        }
    }
}

/// Whether the pane in focus has got to the moment that was asked for.
pub fn is_on_screen(session: &Session) -> bool {
    session.live.has_arrived && session.pane().is_some_and(|pane| !pane.is_behind)
}

/// What has been made of the decision on screen.
pub fn so_far(session: &Session) -> Guess {
    // While a frame is on its way, the one on screen might be the same decision.
    let pane = session.pane().filter(|_| is_on_screen(session));
    pane.map_or(Guess::Pending, |pane| session.kept.guesses.about(session.library.shown, pane))
}

pub fn answer(guess: Guess, session: &mut Session) {
    if let Some(pane) = session.pane().filter(|_| is_on_screen(session)).cloned() {
        session.kept.guesses.answer(session.library.shown, &pane, guess);
    }
}

/// A click on the troll or next to it is a guess.
pub fn by_click(tile: Pos, session: &Session) -> Option<Guess> {
    let troll = session.troll_tile();
    (tile == troll || troll.dir_to(tile).is_some()).then(|| Guess::Made(troll.dir_to(tile)))
}

pub fn status(session: &Session) -> String {
    match session.kept.guesses.score(None) {
        score if score.asked > 0 => score.to_string(),
        _ => "guessing".into(),
    }
}
