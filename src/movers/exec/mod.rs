//! `exec`: ask a program of the user's own. This file makes decisions of its answers, and
//! [`protocol`] says how the two talk. How a program is started is for the command line to know.

mod answers;
mod protocol;

use std::sync::Arc;

use async_trait::async_trait;

use self::answers::Journal;
pub use self::answers::{Answers, Fault, Program};
pub use self::protocol::{Answer, Request};
use self::protocol::{Memory, Score};
use super::line::mark_sight;
use super::{
    Action, Decision, Mover, MoverKind, Notation, Refusal, Scale, Senses, Weight, because,
};
use crate::explain::Exhibit;
use crate::level::Key;

#[derive(Clone, Debug, Default)]
struct Exec {
    /// Shared with every copy of this troll, so that a replay gets the answers that the run got.
    journal: Option<Arc<Journal>>,
    memory: Option<Memory>,
}

/// One troll's mover, which asks that program.
pub fn asking(answers: &Arc<Answers>) -> Box<dyn Mover> {
    Box::new(Exec { journal: Some(Arc::new(Journal::new(answers))), memory: None })
}

#[async_trait(?Send)]
impl Mover for Exec {
    async fn decide(&mut self, senses: &mut Senses) -> Decision {
        let answer = match &self.journal {
            Some(journal) => journal.answer(senses, self.memory.clone()).await,
            None => Err("No program was given.".into()),
        };
        match answer {
            Ok(answer) => {
                self.memory.clone_from(&answer.memory);
                explain(senses, &answer)
            }
            Err(fault) => senses.rest(Action::Fail, "broken", ASK, because!("{fault}")),
        }
    }

    async fn show(&self, senses: &Senses, exhibit: &mut Exhibit) {
        mark_sight(senses, exhibit);
        exhibit.inside = Some(Err(
            "The program answers with steps, so whatever search it makes can't be shown.".into(),
        ));
    }
}

const ASK: &str = "ask the program for a step";
const TAKE: &str = "take that step";
const WAIT: &str = "none, or illegal? wait";
const SCORES: Scale = Scale { caption: "its weights", notation: Notation::Plain };

pub const KIND: MoverKind = MoverKind {
    heeds: &[Key::Trail, Key::Heading],
    ..MoverKind::new("exec", "asks your own program, given with --exec", &[ASK, TAKE, WAIT], |_| {
        Box::<Exec>::default()
    })
};

/// Never `Stand` or `GiveUp`: those are proofs, and nothing can be proved of an unknown program.
fn explain(senses: &Senses, answer: &Answer) -> Decision {
    let reason = match (answer.reason.clone(), answer.step) {
        (Some(said), _) => because!("{said}"),
        (None, Some(step)) => because!("The program chose {step:#}."),
        (None, None) => because!("The program chose to stand."),
    };
    let rule = if answer.step.is_some_and(|step| senses.can_step(step)) { TAKE } else { WAIT };
    let mut decision = match answer.step {
        Some(step) => senses.rest(Action::Step(step), "moving", rule, reason),
        None => senses.rest(Action::Wait, "standing", rule, reason),
    };
    if let Some(weights) = answer.weights {
        decision.weights = senses.weigh(&SCORES, |dir| match weights[dir as usize] {
            Score::Given(score) => Weight::scored(score),
            Score::Refused => Weight::refused(Refusal::RuledOut),
            Score::LeftOut => Weight::default(),
        });
    }
    if let Some(state) = &answer.state {
        decision.state = state.to_string().into();
    }
    decision
}
