//! What a troll may know when it decides.

use super::{Action, Decision, Reason, Refusal, Scale, Trail, Weight, Weights, because};
use crate::cancel::Cancel;
use crate::dice::Dice;
use crate::grid::{Board, Dir, DirSet, Line, Obstacle, Pos};
use crate::level::Tick;
use crate::search::{Atlas, Scratch};

pub struct Senses<'a> {
    pub tick: Tick,
    pub at: Pos,
    /// The direction of its last step; before the first, the level's `heading`.
    pub heading: Dir,
    pub player: Option<Pos>,
    /// None if there is no one to drop crumbs.
    pub trail: Option<&'a Trail>,
    pub atlas: &'a Atlas,
    pub dice: &'a mut Dice,
    pub scratch: &'a mut Scratch,
    pub cancel: &'a Cancel,
}

impl<'a> Senses<'a> {
    pub fn board(&self) -> &'a Board {
        self.atlas.board()
    }

    pub fn legal_steps(&self) -> DirSet {
        self.board().legal_steps(self.at)
    }

    pub fn can_step(&self, dir: Dir) -> bool {
        self.legal_steps().contains(dir)
    }

    pub fn obstacle(&self, dir: Dir) -> Option<Obstacle> {
        if self.can_step(dir) { None } else { self.board().obstacle(self.at, dir) }
    }

    pub fn sees(&self, tile: Pos) -> bool {
        self.board().in_sight(self.at, tile)
    }

    pub fn line_to(&self, tile: Pos) -> Line {
        self.board().line(self.at, tile)
    }

    /// Weighs each neighbour, and refuses the illegal ones whatever `weigh` says of them.
    pub fn weigh(&self, scale: &'static Scale, mut weigh: impl FnMut(Dir) -> Weight) -> Weights {
        Weights::from_fn(scale, |dir| {
            let weight = weigh(dir);
            Weight {
                refusal: self.obstacle(dir).map(Refusal::Illegal).or(weight.refusal),
                ..weight
            }
        })
    }

    /// A decision not to move, made without weighing anything.
    pub fn rest(
        &self,
        action: Action,
        state: &'static str,
        rule: &'static str,
        reason: Reason,
    ) -> Decision {
        Decision::new(action, state, rule, reason, self.weigh(&Scale::NONE, |_| Weight::default()))
    }

    pub fn no_player(&self) -> Decision {
        let at = self.at;
        self.rest(
            Action::Stand,
            "idle",
            "",
            because!("There is no player to go after, so it stays on {at}."),
        )
    }

    pub fn boxed_in(&self, rule: &'static str) -> Decision {
        let at = self.at;
        self.rest(Action::Stand, "boxed in", rule, because!("No step from {at} is legal."))
    }
}
