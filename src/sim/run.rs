//! A run that goes forward, one tick at a time, to its outcome.

use std::sync::Arc;

use super::judge::Judge;
use super::{Ending, Frame, Setup};
use crate::search::Scratch;

#[derive(Debug)]
pub struct Run {
    pub setup: Arc<Setup>,
    pub frame: Frame,
    /// How it ended, once it has.
    pub ending: Option<Ending>,
    pub(super) judge: Judge,
    pub(super) scratch: Scratch,
}

impl Run {
    /// The run at tick 0.
    pub async fn start(setup: impl Into<Arc<Setup>>, scratch: &Scratch) -> Self {
        let setup = setup.into();
        let frame = Frame::first(&setup, scratch).await;
        Self::resume(setup, frame, scratch).await
    }

    /// Takes a run up from one of its frames, which must be no later than the end of the route.
    pub(super) async fn resume(setup: Arc<Setup>, frame: Frame, scratch: &Scratch) -> Self {
        let mut judge = Judge::default();
        let ending = judge.examine(&setup, &frame, scratch).await;
        Self { setup, frame, ending, judge, scratch: scratch.clone() }
    }

    /// Goes on by one tick. It is for the caller to stop at the ending, which later ticks don't change.
    pub async fn step(&mut self) {
        self.frame.advance(&self.setup, &self.scratch).await;
        if self.ending.is_none() {
            self.ending = self.judge.examine(&self.setup, &self.frame, &self.scratch).await;
        }
    }

    /// Goes on to the end.
    pub async fn finish(&mut self) -> Ending {
        loop {
            if let Some(ending) = &self.ending {
                return ending.clone();
            }
            self.step().await;
        }
    }
}
