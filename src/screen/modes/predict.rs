//! Predicting: the decision is hidden until it has been guessed.

use super::mode::{Flow, Label, Mode, usual_label};
use super::steer::{Grab, explain_troll};
use crate::grid::Dir;
use crate::screen::action::{Action, Way};
use crate::screen::keys::Place;
use crate::screen::session::{Session, Situation};
use crate::view::{Guess, Quiz, Scene, Study};

pub struct Predict;

impl Mode for Predict {
    fn place(&self) -> Place {
        Place::Predict
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        let (troll, has_cursor) = (session.troll_tile(), session.view.cursor.is_some());
        match action {
            Action::Point(step) if !has_cursor => guess(step, session),
            Action::Press(tile, _) if tile == troll || troll.dir_to(tile).is_some() => {
                guess(troll.dir_to(tile), session);
            }
            Action::Press(tile, _) => match Grab::at(tile, session).and_then(|grab| grab.troll) {
                Some(number) => explain_troll(number, session),
                None => session.inspect(tile),
            },
            // The first press shows the answer, and the next goes on.
            Action::Click(Way::On) if quiz(session).guess == Guess::Pending => {
                session
                    .kept
                    .guesses
                    .extend(situation(session).map(|it| (it, (Guess::Passed, false))));
            }
            Action::Predict => return Flow::Close,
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

    fn dress(&self, session: &Session, scene: &mut Scene) {
        scene.study = Study::Predict(quiz(session));
    }

    fn status(&self, _: &Session) -> String {
        "predicting".into()
    }

    fn label(&self, action: Action, usual: &'static str, session: &Session) -> Label {
        let is_pending = || quiz(session).guess == Guess::Pending;
        match action {
            Action::Click(_) if usual == "show" => Some(if is_pending() { usual } else { "next" }),
            Action::Point(_) => is_pending().then_some("guess"),
            _ => usual_label(action, usual),
        }
    }
}

/// Whether the pane in focus has got to the moment that was asked for.
fn is_on_screen(session: &Session) -> bool {
    session.live.has_arrived && session.pane().is_some_and(|pane| !pane.is_behind)
}

/// None if the troll is asleep or done, and so has no rule to apply.
fn situation(session: &Session) -> Option<Situation> {
    let pane = session.pane().filter(|pane| is_on_screen(session) && pane.has_decided())?;
    let (setup, troll) = (&pane.setup, pane.troll());
    Some(Situation {
        page: session.library.shown,
        mover: pane.actor().mover.to_string(),
        settings: (setup.seed, setup.atlas.board().moves(), setup.trail),
        tick: pane.frame.tick,
        troll: (troll.number, troll.at, troll.heading),
        player: pane.frame.player,
    })
}

fn quiz(session: &Session) -> Quiz {
    let guesses = &session.kept.guesses;
    let guess = match situation(session) {
        Some(situation) => guesses.get(&situation).map_or(Guess::Pending, |&(guess, _)| guess),
        None if is_on_screen(session) => Guess::Passed,
        // While a frame is on its way, the one on screen might be the same decision.
        None => Guess::Pending,
    };
    let made = || guesses.values().filter(|(guess, _)| matches!(guess, Guess::Made(_)));
    let right = made().filter(|&&(_, is_right)| is_right).count();
    Quiz { guess, right: right as u32, asked: made().count() as u32 }
}

fn guess(step: Option<Dir>, session: &mut Session) {
    let (Some(situation), Some(pane)) = (situation(session), session.pane()) else { return };
    if session.kept.guesses.contains_key(&situation) {
        return session.say("That one is answered. Press n or space for the next.");
    }
    let is_right = Guess::is_right(step, &pane.troll().decision);
    session.kept.guesses.insert(situation, (Guess::Made(step), is_right));
}
