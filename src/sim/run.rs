//! A run that goes forward, one tick at a time, to its outcome.

use std::sync::Arc;

use super::judge::Judge;
use super::{Ending, Frame, Setup, Tools};

#[derive(Debug)]
pub struct Run {
    setup: Arc<Setup>,
    frame: Frame,
    judge: Judge,
    ending: Option<Ending>,
}

impl Run {
    /// The run at tick 0.
    pub fn start(setup: impl Into<Arc<Setup>>, tools: &mut Tools) -> Self {
        let setup = setup.into();
        let frame = Frame::first(&setup, tools);
        Self::resume(setup, frame)
    }

    /// Takes a run up from one of its frames, which must be no later than the end of the route.
    pub(super) fn resume(setup: Arc<Setup>, frame: Frame) -> Self {
        let mut judge = Judge::default();
        let ending = judge.examine(&setup, &frame);
        Self { setup, frame, judge, ending }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        &self.setup
    }

    pub const fn frame(&self) -> &Frame {
        &self.frame
    }

    /// How it ended, once it has.
    pub const fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Goes on by one tick. It is for the caller to stop at the ending, which later ticks don't change.
    pub fn step(&mut self, tools: &mut Tools) {
        self.frame.advance(&self.setup, tools);
        if self.ending.is_none() {
            self.ending = self.judge.examine(&self.setup, &self.frame);
        }
    }

    /// Goes on to the end.
    pub fn finish(&mut self, tools: &mut Tools) -> Ending {
        loop {
            if let Some(ending) = &self.ending {
                return ending.clone();
            }
            self.step(tools);
        }
    }
}
