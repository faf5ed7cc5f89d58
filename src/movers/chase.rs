//! `chase`: close the gap on each axis. The simplest pursuit there is, and any wall stops it.

use super::{
    Action, Decision, Mover, MoverKind, Notation, Recipe, Role, Scale, Senses, Weight, because,
};
use crate::grid::{Dir, Moves};

const GAP: &str = "find the gap across and down";
const STEP: &str = "step to close the gap";
const STAND: &str = "if that is blocked, stand";

pub const KIND: MoverKind = MoverKind {
    name: "chase",
    summary: "closes the gap across and down at once",
    rules: &[GAP, STEP, STAND],
    options: &[],
    role: Role::Hunts,
    recipe: Recipe::Rule(|_| Box::new(Chase)),
};

const GAPS_CLOSED: Scale = Scale { caption: "gaps closed", notation: Notation::Signed };

#[derive(Clone, Debug)]
struct Chase;

impl Mover for Chase {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let (at, Some(player)) = (senses.at, senses.player) else {
            return senses.no_player();
        };
        let (across, down) = at.gaps(player);
        let (dx, dy) = ((player.x - at.x).signum(), (player.y - at.y).signum());
        let toward = match senses.board().moves() {
            Moves::Eight => Dir::from_delta(dx, dy),
            Moves::Four if across >= down => Dir::from_delta(dx, 0),
            Moves::Four => Dir::from_delta(0, dy),
        };
        let Some(step) = toward else {
            return senses.no_player();
        };

        let weights = senses.weigh(&GAPS_CLOSED, |dir| {
            let (then_across, then_down) = at.step(dir).gaps(player);
            let closed = (across + down) as f32 - (then_across + then_down) as f32;
            Weight { score: senses.can_step(dir).then_some(closed), refusal: None }
        });
        if let Some(obstacle) = senses.obstacle(step) {
            let reason = because!("The step {step} from {at} {obstacle}.");
            let mut decision = Decision::new(Action::Stand, "blocked", STAND, reason, weights);
            decision.marks.blocked = Some(step);
            return decision;
        }
        let closes = match (step.is_diagonal(), across.min(down)) {
            (true, _) => "both gaps",
            (false, 0) => "the one gap left",
            (false, _) => "the larger gap (across, on a tie)",
        };
        let up_or_down = if dy < 0 { "up" } else { "down" };
        let reason = because!(
            "The player is {across} across and {down} {up_or_down}. {step} closes {closes}."
        );
        Decision::new(Action::Step(step), "chasing", STEP, reason, weights)
    }
}

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_goes_diagonally_and_then_straight() {
        assert_eq!(walk("chase", "T..../...../....P"), "SE SE E E");
    }

    #[test]
    fn with_four_moves_it_closes_the_larger_gap_across_first() {
        assert_eq!(walk("chase", "moves: 4//T../.../..P"), "E S E S");
    }

    #[test]
    fn it_does_not_slide_along_a_wall() {
        assert_eq!(walk("chase", "T.../..../..#./...P"), "SE Stand");
    }
}
