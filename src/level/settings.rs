//! The settings of a run. Each is both a header key and a flag.

use super::{Expectation, Route};
use crate::grid::{Dir, Moves, Pos};

/// A moment of a run, from 0.
pub type Tick = u32;

/// What is not set is `None` or empty, so that flags can be laid over a header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Each as `NAME[:option=value,...]`. What the names mean is for the movers to say.
    pub movers: Vec<String>,
    pub player: Option<PlayerMode>,
    pub route: Option<Route>,
    pub moves: Option<Moves>,
    pub seed: Option<u64>,
    pub trail: Option<u32>,
    pub heading: Option<Dir>,
    pub leader: Option<String>,
    pub head_start: Option<Tick>,
    pub ticks: Option<Tick>,
    pub from: Vec<Pos>,
    pub to: Option<Pos>,
    pub links: Option<Vec<Link>>,
    pub expect: Vec<Expectation>,
}

impl Settings {
    pub const DEFAULT_SEED: u64 = 1;
    pub const DEFAULT_TRAIL: u32 = 15;
    pub const DEFAULT_HEADING: Dir = Dir::E;
}

/// What the player does once its route is over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayerMode {
    #[default]
    Still,
    Wander,
    Flee,
}

impl PlayerMode {
    pub const ALL: [Self; 3] = [Self::Still, Self::Wander, Self::Flee];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Still => "still",
            Self::Wander => "wander",
            Self::Flee => "flee",
        }
    }
}

/// A two-way link between the waypoints of these names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link(pub String, pub String);
