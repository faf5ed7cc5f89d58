//! What a mover returns: the step, and all that the screen needs to explain it.

use std::borrow::Cow;
use std::sync::Arc;
use std::{fmt, ops};

use super::{Hand, Plan, Weights};
use crate::grid::{Dir, DirSet, Line, Pos};
use crate::search::{Node, TableMethod};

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
    pub marks: Marks,
    pub work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(Dir),
    /// Stands this tick, which proves nothing about the next.
    Wait,
    /// Stands, and will until the player moves.
    Stand,
    /// Has proved that there is no way to the player.
    GiveUp,
    /// Could not decide at all, which ends the run.
    Fail,
}

impl Decision {
    /// A decision with no marks, made without search or chance.
    pub fn new(
        action: Action,
        state: &'static str,
        rule: &'static str,
        reason: Reason,
        weights: Weights,
    ) -> Self {
        let (drawn_from, marks, work) = Default::default();
        Self { action, state: state.into(), rule, reason, weights, drawn_from, marks, work }
    }

    pub fn with_line(mut self, line: Line) -> Self {
        self.marks.line = Some(line);
        self
    }

    pub const fn step(&self) -> Option<Dir> {
        match self.action {
            Action::Step(dir) => Some(dir),
            _ => None,
        }
    }
}

/// What a decision asks to have drawn on the map.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The line that it walks, or means to get back to.
    pub line: Option<Line>,
    /// Where its line ran into the obstacle that it is going round.
    pub hit: Option<Pos>,
    /// The step that it wanted, and stands because it can't take.
    pub blocked: Option<Dir>,
    /// The hand that it follows a wall with.
    pub hand: Option<Hand>,
    /// The tile that it keeps a hand on.
    pub touching: Option<Pos>,
    pub plan: Option<Plan>,
    pub trip: Option<Trip>,
}

/// A troll's way through the waypoint graph.
#[derive(Clone, Debug)]
pub struct Trip {
    pub table: TableMethod,
    /// The row and the column of the table's cell in use.
    pub cell: Option<(Node, Node)>,
    /// The nodes that the table leads through.
    pub nodes: Arc<[Node]>,
    /// Which of them the troll is aiming at.
    pub leg: usize,
}

/// The thinking that goes beyond a look at the neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub searches: u64,
    pub expansions: u64,
    pub lookups: u64,
}

impl ops::AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.searches += more.searches;
        self.expansions += more.expansions;
        self.lookups += more.lookups;
    }
}

type Writer = dyn Fn(&mut fmt::Formatter<'_>) -> fmt::Result + Send + Sync;

/// A sentence that is written only if someone reads it, so that batch runs don't pay for words.
#[derive(Clone)]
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

impl fmt::Debug for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
