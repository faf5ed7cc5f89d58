//! The player's scripted moves.

use std::sync::Arc;

use super::Tick;
use crate::grid::Dir;

/// One move a tick: a step, or `None` to wait. A clone shares the moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route(Arc<[Option<Dir>]>);

impl Route {
    pub const MAX_MOVES: usize = 10_000_000;

    /// The first is made on tick 1.
    pub fn moves(&self) -> &[Option<Dir>] {
        &self.0
    }

    /// The tick of its last move.
    pub fn end(&self) -> Tick {
        self.0.len() as Tick
    }
}

impl FromIterator<Option<Dir>> for Route {
    fn from_iter<I: IntoIterator<Item = Option<Dir>>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}
