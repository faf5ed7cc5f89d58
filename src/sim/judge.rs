//! Deciding that a run is over. `unreachable`, `stuck` and `looping` are proofs, never guesses.

use rustc_hash::FxHashMap;

use super::{Frame, Setup, Troll};
use crate::grid::{Dir, Pos};
use crate::level::{Outcome, Tick};
use crate::movers::{Action, Reason};

/// How and when a run ended.
#[derive(Clone, Debug)]
pub struct Ending {
    pub tick: Tick,
    pub verdict: Verdict,
}

/// An outcome with its evidence.
#[derive(Clone, Debug)]
pub enum Verdict {
    Caught { at: Pos, troll: usize },
    Unreachable { why: Reason },
    Stuck { since: Tick, why: Reason },
    Looping { since: Tick, period: Tick, at: Pos },
    Timeout { at: Pos },
    Error { why: Reason },
}

impl Ending {
    pub const fn outcome(&self) -> Outcome {
        match self.verdict {
            Verdict::Caught { .. } => Outcome::Caught,
            Verdict::Unreachable { .. } => Outcome::Unreachable,
            Verdict::Stuck { .. } => Outcome::Stuck,
            Verdict::Looping { .. } => Outcome::Looping,
            Verdict::Timeout { .. } => Outcome::Timeout,
            Verdict::Error { .. } => Outcome::Error,
        }
    }
}

/// Watches every frame of a run, in order.
#[derive(Debug, Default)]
pub struct Judge {
    cases: Vec<Case>,
}

/// What is known of one troll.
#[derive(Debug, Default)]
struct Case {
    verdict: Option<Verdict>,
    /// The tick of each state that it has been in since it last rolled its dice.
    seen: FxHashMap<State, Tick>,
    rolls: u64,
}

/// All that a troll's future depends on, once the player has stopped and the dice are still.
#[derive(Debug, PartialEq, Eq, Hash)]
struct State {
    at: Pos,
    step: Dir,
    memory: u64,
    trail_phase: Tick,
}

impl Judge {
    pub fn examine(&mut self, setup: &Setup, frame: &Frame) -> Option<Ending> {
        let verdict = self.verdict(setup, frame).or_else(|| {
            let at = frame.trolls.first()?.at;
            (frame.tick >= setup.last_tick()).then_some(Verdict::Timeout { at })
        })?;
        Some(Ending { tick: frame.tick, verdict })
    }

    fn verdict(&mut self, setup: &Setup, frame: &Frame) -> Option<Verdict> {
        if let (Some(troll), Some(at)) = (frame.catcher, frame.player) {
            return Some(Verdict::Caught { at, troll });
        }
        self.cases.resize_with(frame.trolls.len(), Case::default);
        let is_settled = setup.is_settled(frame.tick);
        let (mut trail_phase, mut all_ended) = (Some(0), true);
        for (index, (case, troll)) in self.cases.iter_mut().zip(&frame.trolls).enumerate() {
            let why = || troll.decision.reason.clone();
            match troll.decision.action {
                Action::Fail => return Some(Verdict::Error { why: why() }),
                _ if case.verdict.is_some() => {}
                Action::GiveUp => case.verdict = Some(Verdict::Unreachable { why: why() }),
                Action::Stand if is_settled => {
                    case.verdict = Some(Verdict::Stuck { since: troll.arrived, why: why() });
                }
                Action::Step(_) if is_settled => {
                    case.verdict = case.repeats(troll, frame.tick, trail_phase);
                }
                _ => {}
            }
            if index == 0 && setup.leader.is_some() {
                trail_phase = case.trail_phase(frame.tick, setup.trail);
            }
            all_ended &= case.verdict.is_some();
        }
        self.cases.first().filter(|_| all_ended)?.verdict.clone()
    }
}

impl Case {
    fn repeats(&mut self, troll: &Troll, tick: Tick, trail_phase: Option<Tick>) -> Option<Verdict> {
        let (at, memory) = (troll.at, troll.mover.memory()?);
        if self.rolls != troll.dice.rolls() {
            // Its random stream has moved on, so no earlier state can come again.
            self.rolls = troll.dice.rolls();
            self.seen.clear();
        }
        let state = State { at, step: troll.decision.step()?, memory, trail_phase: trail_phase? };
        let since = self.seen.insert(state, tick)?;
        self.seen = FxHashMap::default();
        Some(Verdict::Looping { since, period: tick - since, at })
    }

    /// Where this leader's trail is in its cycle; none while the trail has yet to settle into one.
    fn trail_phase(&self, tick: Tick, trail: u32) -> Option<Tick> {
        match *self.verdict.as_ref()? {
            Verdict::Looping { since, period, .. } => {
                (tick - since >= trail).then_some(tick % period)
            }
            _ => Some(0),
        }
    }
}
