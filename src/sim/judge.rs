//! Deciding that a run is over. `unreachable`, `stuck` and `looping` are proofs, never guesses.

use super::loops::{Course, LoopFinder};
use super::{Frame, Setup, Troll};
use crate::grid::Pos;
use crate::level::{Outcome, Tick};
use crate::movers::{Action, Reason};
use crate::search::Scratch;

/// How and when a run ended, or one troll's part in it.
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
    Timeout,
    Error { why: Reason },
}

impl Ending {
    pub const fn outcome(&self) -> Outcome {
        match self.verdict {
            Verdict::Caught { .. } => Outcome::Caught,
            Verdict::Unreachable { .. } => Outcome::Unreachable,
            Verdict::Stuck { .. } => Outcome::Stuck,
            Verdict::Looping { .. } => Outcome::Looping,
            Verdict::Timeout => Outcome::Timeout,
            Verdict::Error { .. } => Outcome::Error,
        }
    }
}

/// Watches every frame of a run, in order.
#[derive(Debug, Default)]
pub struct Judge {
    /// What has been proved of each troll.
    pub proofs: Vec<Option<Ending>>,
    /// One for a leader, and one for the rest, who can't be judged until its trail repeats.
    finders: [LoopFinder; 2],
}

impl Judge {
    /// Any catch ends the run. Otherwise it ends as the first troll does, once they all have.
    pub async fn examine(
        &mut self,
        setup: &Setup,
        frame: &Frame,
        scratch: &Scratch,
    ) -> Option<Ending> {
        let (tick, is_settled) = (frame.tick, setup.is_settled(frame.tick));
        self.proofs.resize(frame.trolls.len(), None);
        if let (Some(troll), Some(at)) = (frame.catcher, frame.player) {
            return Some(Ending { tick, verdict: Verdict::Caught { at, troll } });
        }
        let mut may_loop = false;
        for (proof, troll) in self.proofs.iter_mut().zip(&frame.trolls) {
            let why = || troll.decision.reason.clone();
            *proof = match troll.decision.action {
                Action::Fail => {
                    return Some(Ending { tick, verdict: Verdict::Error { why: why() } });
                }
                _ if proof.is_some() => continue,
                Action::GiveUp => Some(Ending {
                    tick: troll.arrived.max(setup.head_start),
                    verdict: Verdict::Unreachable { why: why() },
                }),
                Action::Stand if is_settled => Some(Ending {
                    tick,
                    verdict: Verdict::Stuck { since: troll.arrived, why: why() },
                }),
                _ => {
                    may_loop |= is_settled && troll.mover.memory().is_some();
                    continue;
                }
            };
        }
        if may_loop {
            self.find_loops(setup, frame, scratch).await;
        }
        let verdict = match self.proofs.first() {
            Some(Some(first)) if self.proofs.iter().all(Option::is_some) => first.verdict.clone(),
            _ => (tick >= setup.last_tick()).then_some(Verdict::Timeout)?,
        };
        Some(Ending { tick, verdict })
    }

    async fn find_loops(&mut self, setup: &Setup, frame: &Frame, scratch: &Scratch) {
        let tick = frame.tick;
        for leads in setup.leader().map(|_| true).into_iter().chain([false]) {
            let trail_period = match self.proofs[0].as_ref().map(|proof| &proof.verdict) {
                _ if leads || setup.leader().is_none() => 1,
                Some(&Verdict::Looping { since, period, .. }) if tick - since >= setup.trail => {
                    period
                }
                Some(Verdict::Looping { .. }) | None => return,
                Some(_) => 1,
            };
            let is_watched = |troll: &Troll| {
                self.proofs[troll.number].is_none()
                    && setup.actors[troll.number].leads == leads
                    && troll.mover.memory().is_some()
            };
            let (course, finder) = (Course { setup, scratch, trail_period }, usize::from(leads));
            for (number, since) in self.finders[finder].watch(&course, frame, is_watched).await {
                let (period, at) = (tick - since, frame.trolls[number].at);
                self.proofs[number] =
                    Some(Ending { tick, verdict: Verdict::Looping { since, period, at } });
            }
        }
    }
}
