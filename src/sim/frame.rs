//! One moment of a run, and the tick that leads to the next.

use super::Setup;
use super::player::{self, Escape};
use crate::cancel::Cancel;
use crate::dice::Dice;
use crate::grid::{Cost, Dir, Pos};
use crate::level::Tick;
use crate::movers::{
    Action, Decision, Mover, Reason, Scale, Senses, Trail, Weight, Weights, Work, because,
};
use crate::search::Scratch;
use crate::text::count;

/// All that changes during a run. Each troll holds the decision that it is about to act on.
#[derive(Clone, Debug)]
pub struct Frame {
    pub tick: Tick,
    pub player: Option<Pos>,
    /// The step that the player took on this tick.
    pub player_step: Option<Dir>,
    pub trolls: Vec<Troll>,
    pub trail: Option<Trail>,
    /// Which troll has caught the player.
    pub catcher: Option<usize>,
    /// The decision that the first troll has just acted on.
    pub previous: Option<Decision>,
    /// The work of all the trolls so far.
    pub work: Work,
}

#[derive(Clone, Debug)]
pub struct Troll {
    pub at: Pos,
    pub heading: Dir,
    pub decision: Decision,
    pub steps: u32,
    pub cost: Cost,
    /// The tick on which it reached this tile.
    pub arrived: Tick,
    pub(super) mover: Box<dyn Mover>,
    pub(super) dice: Dice,
}

/// Working space that every troll, and every run on a thread, shares.
#[derive(Debug, Default)]
pub struct Tools {
    pub scratch: Scratch,
    /// Once this is set, a run ends at its next decision, and is of no further use.
    pub cancel: Cancel,
    escape: Escape,
}

impl Frame {
    /// Tick 0: no one has moved, and the trolls have decided their first steps.
    pub fn first(setup: &Setup, tools: &mut Tools) -> Self {
        let dropper =
            if setup.leader.is_some() { setup.trolls.first().copied() } else { setup.player };
        let trolls = setup.trolls.iter().enumerate().map(|(index, &at)| Troll {
            at,
            heading: setup.heading,
            decision: idle(Action::Wait, "asleep", because!("")),
            steps: 0,
            cost: Cost::ZERO,
            arrived: 0,
            mover: setup.mover_of(index).build(setup.atlas.board().moves()),
            dice: Dice::new(setup.seed, index as u64),
        });
        let mut frame = Self {
            tick: 0,
            player: setup.player,
            player_step: None,
            trolls: trolls.collect(),
            trail: dropper.map(|start| Trail::new(setup.trail, start)),
            catcher: None,
            previous: None,
            work: Work::default(),
        };
        frame.look_for_catch();
        frame.decide(setup, tools);
        frame
    }

    /// One tick: the trolls step, the player moves, and the trolls decide again.
    pub fn advance(&mut self, setup: &Setup, tools: &mut Tools) {
        self.tick += 1;
        self.player_step = None;
        self.previous = self.trolls.first().map(|troll| troll.decision.clone());
        self.move_trolls(setup);
        if self.catcher.is_none() {
            self.move_player(setup, tools);
        }
        self.decide(setup, tools);
    }

    /// Whether any troll has yet left something to chance.
    pub fn has_rolled(&self) -> bool {
        self.trolls.iter().any(|troll| troll.dice.rolls() > 0)
    }

    /// Roughly the memory that a copy of this frame keeps alive.
    pub(super) fn bytes(&self) -> usize {
        const PER_CRUMB: usize = 48;
        let marks = |troll: &Troll| {
            let marks = &troll.decision.marks;
            marks.plan.as_ref().map_or(0, |plan| plan.steps)
                + marks.trip.as_ref().map_or(0, |trip| size_of_val(&*trip.nodes))
        };
        let trolls: usize =
            self.trolls.iter().map(|troll| 2 * size_of::<Troll>() + marks(troll)).sum();
        trolls + self.trail.as_ref().map_or(0, |trail| trail.newest_first().len() * PER_CRUMB)
    }

    fn move_trolls(&mut self, setup: &Setup) {
        let board = setup.atlas.board();
        for (index, troll) in self.trolls.iter_mut().enumerate() {
            if let Some(step) = troll.decision.step() {
                troll.cost += board.step_cost(troll.at, step);
                troll.steps += 1;
                (troll.at, troll.heading, troll.arrived) = (troll.at.step(step), step, self.tick);
                if let (0, Some(_), Some(trail)) = (index, &setup.leader, &mut self.trail) {
                    trail.drop_crumb(troll.at);
                }
            }
            if self.catcher.is_none() && Some(troll.at) == self.player {
                self.catcher = Some(index);
            }
        }
    }

    fn move_player(&mut self, setup: &Setup, tools: &mut Tools) {
        let Some(at) = self.player else { return };
        self.player_step = player::step(setup, self, at, &mut tools.escape);
        let Some(step) = self.player_step else { return };
        self.player = Some(at.step(step));
        if let (None, Some(trail)) = (&setup.leader, &mut self.trail) {
            trail.drop_crumb(at.step(step));
        }
        self.look_for_catch();
    }

    fn look_for_catch(&mut self) {
        self.catcher = self.trolls.iter().position(|troll| Some(troll.at) == self.player);
    }

    fn decide(&mut self, setup: &Setup, tools: &mut Tools) {
        let mut has_failed = false;
        for troll in &mut self.trolls {
            let at = troll.at;
            troll.decision = if self.catcher.is_some() {
                if Some(at) == self.player {
                    idle(Action::Wait, "caught", because!("It has caught the player at {at}."))
                } else {
                    idle(Action::Wait, "done", because!("Another troll has caught the player."))
                }
            } else if has_failed || tools.cancel.is_cancelled() {
                idle(Action::Fail, "stopped", because!("The run was stopped."))
            } else if self.tick < setup.head_start {
                let left = setup.head_start - self.tick;
                idle(
                    Action::Wait,
                    "asleep",
                    because!(
                        "The player has a head start. The troll wakes in {}.",
                        count(left, "tick")
                    ),
                )
            } else if troll.decision.action == Action::GiveUp {
                // No legal step leaves a region, so what it proved holds for good.
                continue;
            } else {
                troll.mover.decide(&mut Senses {
                    tick: self.tick,
                    at,
                    heading: troll.heading,
                    player: self.player,
                    trail: self.trail.as_ref(),
                    atlas: &setup.atlas,
                    dice: &mut troll.dice,
                    scratch: &mut tools.scratch,
                    cancel: &tools.cancel,
                })
            };
            has_failed = troll.decision.action == Action::Fail;
            self.work += troll.decision.work;
        }
    }
}

/// Stands in for a decision while a troll isn't asked for one.
fn idle(action: Action, state: &'static str, reason: Reason) -> Decision {
    Decision::new(action, state, "", reason, Weights::from_fn(&Scale::NONE, |_| Weight::default()))
}
