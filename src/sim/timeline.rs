//! Going to any tick of a run. Frames are a pure function of the tick, so this is only a cache:
//! a few frames are kept, and the rest are replayed from the nearest.

use std::sync::Arc;

use super::{Ending, Frame, Run, Setup, SharedRecord, Tools};
use crate::level::{Outcome, Route, Tick};

/// The memory for checkpoints. Past it, every other one is dropped.
const BUDGET: usize = 16 << 20;

#[derive(Debug)]
pub struct Timeline {
    /// Goes ahead to the outcome, and leaves checkpoints behind.
    scout: Run,
    record: SharedRecord,
    /// The frames at ticks 0, `interval`, 2 × `interval` and so on.
    checkpoints: Vec<Frame>,
    interval: Tick,
    bytes: usize,
    /// The frame that was last asked for, since the next is nearly always the one after it.
    cursor: Frame,
}

impl Timeline {
    pub fn new(setup: Setup, tools: &mut Tools) -> Self {
        let scout = Run::start(setup, tools);
        let record = SharedRecord::new(scout.setup().atlas.board().grid());
        let first = scout.frame().clone();
        record.note(&first);
        Self {
            scout,
            record,
            bytes: first.bytes(),
            checkpoints: vec![first.clone()],
            interval: 8,
            cursor: first,
        }
    }

    pub fn setup(&self) -> &Arc<Setup> {
        self.scout.setup()
    }

    pub const fn record(&self) -> &SharedRecord {
        &self.record
    }

    /// How the run ends, once the scout has got there.
    pub const fn ending(&self) -> Option<&Ending> {
        self.scout.ending()
    }

    /// The furthest frame worked out so far.
    pub const fn furthest(&self) -> &Frame {
        self.scout.frame()
    }

    /// The furthest tick worked out so far.
    pub const fn reach(&self) -> Tick {
        self.scout.frame().tick
    }

    /// The last tick that can be shown, once that is known. It is the ending's, except that a player
    /// who can't be reached may still walk the rest of its route.
    pub fn last_tick(&self) -> Option<Tick> {
        self.ending().map(|ending| match ending.outcome() {
            Outcome::Unreachable => ending.tick.max(self.setup().route.end()),
            _ => ending.tick,
        })
    }

    pub fn is_complete(&self) -> bool {
        self.last_tick().is_some_and(|last| self.reach() >= last)
    }

    /// Works out one more tick, unless it is complete.
    pub fn extend(&mut self, tools: &mut Tools) {
        if self.is_complete() {
            return;
        }
        self.scout.step(tools);
        let frame = self.scout.frame();
        self.record.note(frame);
        if frame.tick.is_multiple_of(self.interval) {
            self.bytes += frame.bytes();
            self.checkpoints.push(frame.clone());
            while self.bytes > BUDGET && self.checkpoints.len() > 2 {
                self.interval = self.interval.saturating_mul(2);
                self.checkpoints.retain(|kept| kept.tick.is_multiple_of(self.interval));
                self.bytes = self.checkpoints.iter().map(Frame::bytes).sum();
            }
        }
    }

    /// The frame at `tick`, or the last one if the run is shorter.
    pub fn frame_at(&mut self, tick: Tick, tools: &mut Tools) -> &Frame {
        while !self.approach(tick, tools) {}
        &self.cursor
    }

    /// Does at most one tick's work toward [`Self::frame_at`], and says whether that is now instant.
    pub fn approach(&mut self, tick: Tick, tools: &mut Tools) -> bool {
        if tick > self.reach() && !self.is_complete() {
            self.extend(tools);
            return false;
        }
        let tick = tick.min(self.reach());
        let nearest =
            if tick == self.reach() { self.scout.frame() } else { self.checkpoint_before(tick) };
        if !(nearest.tick..=tick).contains(&self.cursor.tick) {
            self.cursor = nearest.clone();
        } else if self.cursor.tick < tick {
            self.cursor.advance(self.scout.setup(), tools);
        }
        self.cursor.tick == tick
    }

    /// Gives the player another route, and keeps the work done up to where the two part.
    pub fn reroute(&mut self, route: Route) {
        let shared = {
            let record = self.record.read();
            record
                .player_moves(self.reach())
                .zip(route.moves())
                .take_while(|(made, new)| made == *new)
                .count()
        };
        // A new judge must see the tick on which a troll gave up, or its ending would be dated wrongly.
        let judged = self.ending().filter(|ending| ending.outcome() == Outcome::Unreachable);
        let from = (shared as Tick).min(judged.map_or(Tick::MAX, |ending| ending.tick));
        let frame = self.checkpoint_before(from).clone();

        self.checkpoints.retain(|kept| kept.tick <= frame.tick);
        self.bytes = self.checkpoints.iter().map(Frame::bytes).sum();
        self.record = self.record.until(&frame);
        self.cursor = frame.clone();
        self.scout = Run::resume(Arc::new(Setup { route, ..Setup::clone(self.setup()) }), frame);
    }

    fn checkpoint_before(&self, tick: Tick) -> &Frame {
        &self.checkpoints[self.checkpoints.partition_point(|kept| kept.tick <= tick) - 1]
    }
}
