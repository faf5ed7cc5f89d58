//! `exec`: ask a program of the user's own. This file makes decisions of its answers, and
//! [`protocol`] says how the two talk. How a program is started is for the command line to know.

mod answers;
mod protocol;

use std::fmt;
use std::sync::Arc;

use super::{
    Action, Decision, Mover, MoverKind, Notation, Recipe, Refusal, Role, Scale, Senses, Weight,
    because,
};
use crate::cancel::Cancel;
pub use answers::Answers;
use answers::Journal;
use protocol::Memory;
pub use protocol::{Answer, Request};

const ASK: &str = "ask the program for a step";
const TAKE: &str = "take that step";
const WAIT: &str = "none, or illegal? wait";

pub const KIND: MoverKind = MoverKind {
    name: "exec",
    summary: "asks your own program, given with --exec",
    rules: &[ASK, TAKE, WAIT],
    options: &[],
    role: Role::Watches,
    recipe: Recipe::Rule(|spec| {
        Box::new(Exec { journal: spec.answers().map(Journal::new).map(Arc::new), memory: None })
    }),
};

const SCORES: Scale = Scale { caption: "its weights", notation: Notation::Plain };

/// Something outside that answers requests. Several threads may ask at once.
pub trait Program: fmt::Debug + Send + Sync {
    /// Gives up soon after `cancel` is set.
    fn ask(&self, request: &Request, cancel: &Cancel) -> Result<Answer, Fault>;
}

/// Why there is no answer.
#[derive(Clone, Debug)]
pub enum Fault {
    Cancelled,
    /// The program misbehaved. The text says how, in one or more printable lines.
    Broken(Arc<str>),
}

#[derive(Clone, Debug)]
struct Exec {
    /// Shared with every copy of this troll, so that a replay gets the answers that the run got.
    journal: Option<Arc<Journal>>,
    memory: Option<Memory>,
}

impl Mover for Exec {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let answer = match &self.journal {
            Some(journal) => journal.answer(senses, self.memory.as_ref()),
            None => Err(Fault::Broken("No program was given.".into())),
        };
        match answer {
            Ok(answer) => {
                self.memory.clone_from(&answer.memory);
                decision(senses, &answer)
            }
            Err(Fault::Broken(text)) => {
                senses.rest(Action::Fail, "broken", ASK, because!("{text}"))
            }
            Err(Fault::Cancelled) => {
                senses.rest(Action::Fail, "stopped", ASK, because!("The run was stopped."))
            }
        }
    }
}

/// Never `Stand` or `GiveUp`: those are proofs, and nothing can be proved of an unknown program.
fn decision(senses: &Senses, answer: &Answer) -> Decision {
    let (at, said) = (senses.at, answer.reason.clone());
    let step = answer.step.map(|step| (step, senses.obstacle(step)));
    let (action, state, rule, reason) = match (step, said) {
        (Some((step, Some(obstacle))), said) => {
            let said = said.map(|said| format!(" It said: {said}")).unwrap_or_default();
            let reason =
                because!("The program's step, {step} from {at}, {obstacle}, so it waits.{said}");
            (Action::Wait, "blocked", WAIT, reason)
        }
        (Some((step, None)), Some(said)) => {
            (Action::Step(step), "moving", TAKE, because!("{said}"))
        }
        (Some((step, None)), None) => {
            (Action::Step(step), "moving", TAKE, because!("The program chose {step}."))
        }
        (None, Some(said)) => (Action::Wait, "standing", WAIT, because!("{said}")),
        (None, None) => (Action::Wait, "standing", WAIT, because!("The program chose to stand.")),
    };
    let weights = match answer.weights {
        Some(weights) => senses.weigh(&SCORES, |dir| match weights[dir as usize] {
            protocol::Score::Given(score) => Weight::scored(score),
            protocol::Score::Refused => Weight::refused(Refusal::RuledOut),
            protocol::Score::LeftOut => Weight::default(),
        }),
        None => senses.weigh(&Scale::NONE, |_| Weight::default()),
    };
    let mut decision = Decision::new(action, state, rule, reason, weights);
    if let Some(state) = &answer.state {
        decision.state = state.to_string().into();
    }
    decision
}
