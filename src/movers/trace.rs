//! `trace`: walk the line, and feel round whatever is in the way until back on the line.
//!
//! The obvious versions of this rule are wrong. The tests below hold a map that defeats each.

use super::hand::{Hand, in_order};
use super::line::{walk, walk_to_player};
use super::{
    Action, Decision, Mover, MoverKind, MoverOption, MoverSpec, Recipe, Role, Senses, Values,
    because,
};
use crate::grid::{Dir, Line, Obstacle, Pos};

pub const WALK: &str = "walk the line to the player";
pub const HIT: &str = "blocked? turn, hand on wall";
pub const SIGHT: &str = "player in sight? let go";
pub const EXIT: &str = "on the line again? let go";
pub const GIVE_UP: &str = "all the way round? give up";
pub const FOLLOW: &str = "else follow the wall";

pub const HAND: MoverOption = MoverOption {
    name: "hand",
    help: "the hand on the wall; auto takes the smaller turn",
    values: Values::Words(&["auto", "left", "right"]),
};

pub const KIND: MoverKind = MoverKind {
    name: "trace",
    summary: "follows a wall until it is back on its line",
    rules: &[WALK, HIT, EXIT, GIVE_UP, FOLLOW],
    options: &[HAND],
    role: Role::Hunts,
    recipe: Recipe::Rule(|spec| Box::new(Trace::new(spec, LetGo::OnTheLine))),
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetGo {
    OnTheLine,
    OnTheLineOrOnSight,
}

#[derive(Clone, Debug)]
pub struct Trace {
    /// None to choose afresh at each hit.
    hand: Option<Hand>,
    let_go: LetGo,
    line: Option<Line>,
    detour: Option<Detour>,
}

/// One trip round an obstacle.
#[derive(Clone, Copy, Debug)]
struct Detour {
    /// Kept however the player moves: a troll that starts again at each move shuffles to and fro.
    line: Line,
    hit: Pos,
    hand: Hand,
    first_move: Dir,
}

impl Mover for Trace {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let Some(player) = senses.player else {
            return senses.no_player();
        };
        let kept = self.line.filter(|line| line.to == player);
        let line = kept.unwrap_or_else(|| senses.line_to(player));

        let Some(detour) = self.detour else {
            let decision = walk_to_player(senses, line, kept.is_none(), [WALK, WALK]);
            return self.take_unless_blocked(senses, line, decision);
        };
        if self.let_go == LetGo::OnTheLineOrOnSight && senses.sees(player) {
            let line = senses.line_to(player);
            let decision = walk(senses, line, "on the line", SIGHT, |step| {
                because!(
                    "It sees the player, so it lets go of the wall. Its new line starts {step}."
                )
            });
            return self.take_unless_blocked(senses, line, decision);
        }
        if detour.line.steps_to(senses.at) > detour.line.steps_to(detour.hit) {
            let hit = detour.hit;
            let decision = walk(senses, line, "on the line", EXIT, |step| {
                because!(
                    "It is back on its line, past the hit at {hit}. It lets go and steps {step}."
                )
            });
            return self.take_unless_blocked(senses, line, decision);
        }
        detour.follow(senses)
    }
}

impl Trace {
    pub fn new(spec: &MoverSpec, let_go: LetGo) -> Self {
        Self { hand: Hand::named(spec.word(&HAND)), let_go, line: None, detour: None }
    }

    /// Takes `decision`, a step along `line`, or starts a detour if that step is illegal.
    fn take_unless_blocked(&mut self, senses: &Senses, line: Line, decision: Decision) -> Decision {
        (self.line, self.detour) = (Some(line), None);
        match decision.step().and_then(|step| Some((step, senses.obstacle(step)?))) {
            Some((blocked, obstacle)) => self.start_detour(senses, line, blocked, obstacle),
            None => decision,
        }
    }

    fn start_detour(
        &mut self,
        senses: &Senses,
        line: Line,
        blocked: Dir,
        obstacle: Obstacle,
    ) -> Decision {
        let hit = senses.at;
        let turn = |hand: Hand| {
            let turns =
                (1..8).map(move |eighths| (eighths, hand, hand.turn_away(blocked, eighths)));
            turns.filter(|(_, _, step)| !step.is_diagonal())
        };
        let smallest_turn = [Hand::Left, Hand::Right]
            .into_iter()
            .filter(|&hand| self.hand.is_none_or(|fixed| fixed == hand))
            .filter_map(|hand| turn(hand).find(|&(_, _, step)| senses.can_step(step)))
            .min_by_key(|&(eighths, _, _)| eighths);
        let Some((_, hand, first_move)) = smallest_turn else {
            let reason = because!("No step from {hit} is legal, so there is no way to the player.");
            return senses.rest(Action::GiveUp, "given up", GIVE_UP, reason);
        };

        let detour = *self.detour.insert(Detour { line, hit, hand, first_move });
        let order: Vec<Dir> = turn(hand).map(|(_, _, step)| step).collect();
        let reason = because!(
            "The line's next step, {blocked}, {obstacle}. It turns {first_move}, with its {hand} hand on the obstacle."
        );
        let weights = in_order(senses, &order);
        detour.marked(Decision::new(Action::Step(first_move), "tracing", HIT, reason, weights))
    }
}

impl Detour {
    fn follow(self, senses: &Senses) -> Decision {
        let Self { hit, first_move, .. } = self;
        // Passing the hit tile isn't enough: a thin wall is passed once on each side.
        let is_lap_done = |step| senses.at == hit && step == first_move;
        self.marked(match self.hand.follow(senses, senses.heading) {
            Some(feel) if !is_lap_done(feel.step) => feel.decision(senses, "tracing", FOLLOW),
            _ => {
                let reason =
                    because!("It is back at {hit}, all the way round, and never met its line.");
                senses.rest(Action::GiveUp, "given up", GIVE_UP, reason)
            }
        })
    }

    fn marked(self, mut decision: Decision) -> Decision {
        (decision.marks.hit, decision.marks.hand) = (Some(self.hit), Some(self.hand));
        decision.with_line(self.line)
    }
}

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn no_tempting_shortcut_is_taken() {
        for (shortcut, map, ticks) in [
            ("leave on sight only", "P#.../...#./...T.", [5, 5]),
            ("leave when the next step is free", "T.../#.#P", [8, 8]),
            ("give up on any return to the hit tile", "T../.#P", [5, 5]),
            ("leave on the line behind the hit too", "P#../...T", [8, 8]),
            ("leave only if the line's next step is free", "..T./#.#./P...", [4, 4]),
            ("no first turn", "..#P/T...", [4, 4]),
            ("diagonal steps while tracing", "...P/.#../T.#./....", [8, 7]),
        ] {
            for (mover, ticks) in ["trace", "trace-sight"].into_iter().zip(ticks) {
                let steps = walk(mover, map);
                assert!(!steps.contains("GiveUp"), "{mover}, {shortcut}: {steps}");
                assert_eq!(steps.split(' ').count(), ticks, "{mover}, {shortcut}: {steps}");
            }
        }
    }

    #[test]
    fn the_hand_picks_the_way_round() {
        assert_eq!(walk("trace:hand=left", ".../T#P/..."), "S E E N");
        assert_eq!(walk("trace:hand=right", ".../T#P/..."), "N E E S");
    }

    #[test]
    fn a_whole_lap_proves_that_there_is_no_way() {
        assert_eq!(walk("trace", "T#P/.#."), "S N GiveUp");
    }
}
