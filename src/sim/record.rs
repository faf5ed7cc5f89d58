//! The little that is kept of every tick: enough to draw the way so far, and to find moments.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use rustc_hash::FxHasher;

use super::Frame;
use crate::grid::{Dir, Grid, Pos};
use crate::level::Tick;

/// When the first troll first stood on each tile.
#[derive(Debug)]
pub struct Visits {
    grid: Arc<Grid>,
    /// One more than the tick; 0 for never, so that untouched parts of a large map take no memory.
    first: Vec<Tick>,
    /// The ticks on which it found a new tile, in order.
    discoveries: Vec<Tick>,
}

impl Visits {
    pub fn new(grid: &Arc<Grid>) -> Self {
        Self { grid: Arc::clone(grid), first: vec![0; grid.tiles().len()], discoveries: Vec::new() }
    }

    pub fn note(&mut self, frame: &Frame) {
        if let Some(troll) = frame.trolls.first() {
            self.note_tile(troll.at, frame.tick);
        }
    }

    fn note_tile(&mut self, at: Pos, tick: Tick) {
        if let Some(index) = self.grid.index(at).filter(|&index| self.first[index] == 0) {
            self.first[index] = tick.saturating_add(1);
            self.discoveries.push(tick);
        }
    }

    pub fn has_visited(&self, tile: Pos, by: Tick) -> bool {
        self.grid.index(tile).is_some_and(|index| self.first[index].wrapping_sub(1) <= by)
    }

    /// How many tiles it had stood on by that tick.
    pub fn count(&self, by: Tick) -> usize {
        self.discoveries.partition_point(|&tick| tick <= by)
    }
}

#[derive(Debug)]
pub struct Record {
    moments: Vec<Moment>,
    state: Cow<'static, str>,
    /// The ticks on which the first troll's state changed.
    changes: Vec<Tick>,
    pub visits: Visits,
}

#[derive(Clone, Copy, Debug)]
struct Moment {
    troll: Pos,
    player_step: Option<Dir>,
    /// A digest of every troll's next step; none once the player is caught.
    choices: Option<NonZeroU32>,
}

impl Record {
    fn new(grid: &Arc<Grid>) -> Self {
        Self {
            moments: Vec::new(),
            state: Cow::default(),
            changes: Vec::new(),
            visits: Visits::new(grid),
        }
    }

    fn note(&mut self, frame: &Frame) {
        let Some(first) = frame.trolls.first() else { return };
        let mut digest = FxHasher::default();
        frame.trolls.iter().for_each(|troll| troll.decision.step().hash(&mut digest));
        let choices =
            NonZeroU32::new(digest.finish() as u32 | 1 << 31).filter(|_| frame.catcher.is_none());
        self.moments.push(Moment { troll: first.at, player_step: frame.player_step, choices });
        if self.state != first.decision.state {
            self.state.clone_from(&first.decision.state);
            self.changes.push(frame.tick);
        }
        self.visits.note(frame);
    }

    /// The first troll's tile at each tick from 0 to `until`.
    pub fn path(&self, until: Tick) -> impl DoubleEndedIterator<Item = Pos> {
        self.moments.iter().take(until as usize + 1).map(|moment| moment.troll)
    }

    /// The player's move on each tick from 1 to `until`.
    pub fn player_moves(&self, until: Tick) -> impl Iterator<Item = Option<Dir>> {
        self.moments.iter().take(until as usize + 1).skip(1).map(|moment| moment.player_step)
    }

    /// The ticks on which the first troll's state changed, in order, starting with 0.
    pub fn changes(&self) -> &[Tick] {
        &self.changes
    }

    /// The last tick recorded so far.
    pub fn reach(&self) -> Tick {
        self.moments.len().saturating_sub(1) as Tick
    }

    /// The first tick, from `from` on, on which the trolls of the two runs choose different steps.
    pub fn first_difference(&self, other: &Self, from: Tick) -> Option<Tick> {
        let pairs = self.moments.iter().zip(&other.moments).skip(from as usize);
        pairs
            .map(|(a, b)| a.choices != b.choices)
            .position(|differ| differ)
            .map(|later| from + later as Tick)
    }
}

/// A record that one thread adds to while another draws from it. It only ever grows.
#[derive(Clone, Debug)]
pub struct SharedRecord(Arc<RwLock<Record>>);

impl SharedRecord {
    pub(super) fn new(grid: &Arc<Grid>) -> Self {
        Self(Arc::new(RwLock::new(Record::new(grid))))
    }

    pub fn read(&self) -> RwLockReadGuard<'_, Record> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn note(&self, frame: &Frame) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).note(frame);
    }

    /// A new record of everything up to and including `frame`.
    pub(super) fn until(&self, frame: &Frame) -> Self {
        let whole = self.read();
        let mut part = Record::new(&whole.visits.grid);
        part.moments.extend(whole.moments.iter().take(frame.tick as usize + 1));
        part.changes.extend(whole.changes.iter().take_while(|&&tick| tick <= frame.tick));
        part.state =
            frame.trolls.first().map(|troll| troll.decision.state.clone()).unwrap_or_default();
        for (at, tick) in whole.path(frame.tick).zip(0..) {
            part.visits.note_tile(at, tick);
        }
        Self(Arc::new(RwLock::new(part)))
    }
}
