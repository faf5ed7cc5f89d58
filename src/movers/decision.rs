//! What a mover returns: the step, and why.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use derive_more::AddAssign;

use super::{Scale, Weight, Weights};
use crate::grid::{Dir, DirSet};

/// One troll's choice of its next step. Views read it, and never work a mover's logic out again.
#[derive(Clone, Debug)]
pub struct Decision {
    pub action: Action,
    /// What it is doing, in a word or two. A change of state is a moment worth stopping at.
    pub state: Cow<'static, str>,
    /// The line of its pseudocode that fired; empty if it never got to its rule.
    pub rule: &'static str,
    pub reason: Reason,
    pub weights: Weights,
    /// The steps among which it drew at random; empty if it didn't.
    pub drawn_from: DirSet,
    /// The step that it wanted, and stands because it can't take.
    pub blocked: Option<Dir>,
    pub work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(Dir),
    /// Stands this tick, which proves nothing about the next.
    Wait,
    /// Stands, and will until its target moves.
    Stand,
    /// Has proved that there is no way to its target.
    GiveUp,
    /// Could not decide at all, which ends the run.
    Fail,
}

impl Decision {
    /// A decision made without search or chance.
    pub fn new(
        action: Action,
        state: &'static str,
        rule: &'static str,
        reason: Reason,
        weights: Weights,
    ) -> Self {
        let (drawn_from, blocked, work) = Default::default();
        Self { action, state: state.into(), rule, reason, weights, drawn_from, blocked, work }
    }

    /// One that was made by no line of a rule, and without a look at the neighbours.
    pub fn unweighed(action: Action, state: &'static str, reason: Reason) -> Self {
        Self::new(action, state, "", reason, Weights::from_fn(&Scale::NONE, |_| Weight::default()))
    }

    /// A stand, because the step that it wanted is illegal.
    pub fn blocked(step: Dir, rule: &'static str, reason: Reason, weights: Weights) -> Self {
        Self { blocked: Some(step), ..Self::new(Action::Stand, "blocked", rule, reason, weights) }
    }

    pub const fn step(&self) -> Option<Dir> {
        match self.action {
            Action::Step(dir) => Some(dir),
            _ => None,
        }
    }
}

/// The thinking that goes beyond a look at the neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, AddAssign)]
pub struct Work {
    pub searches: u64,
    pub expansions: u64,
    pub lookups: u64,
}

type Writer = dyn Fn(&mut fmt::Formatter<'_>) -> fmt::Result + Send + Sync;

/// A sentence that is written only if someone reads it, so that batch runs don't pay for words.
#[derive(Clone, derive_more::Debug)]
#[debug("{self}")]
pub struct Reason(Arc<Writer>);

impl Reason {
    pub fn new(
        write: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(write))
    }
}

/// Makes a [`Reason`] from the arguments of `format!`.
macro_rules! because {
    ($($sentence:tt)*) => {
        $crate::movers::Reason::new(move |f| write!(f, $($sentence)*))
    };
}
pub(crate) use because;

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0)(f)
    }
}
