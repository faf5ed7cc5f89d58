//! `line`: walk the straight line to the player. It looks natural, and any wall stops it.

use super::{
    Action, Decision, Mover, MoverKind, Notation, Reason, Recipe, Refusal, Role, Scale, Senses,
    Weight, because,
};
use crate::grid::{Dir, Line};

const DRAW: &str = "no line to player? draw one";
const STEP: &str = "take the line's next step";
const STAND: &str = "if that is blocked, stand";

pub const KIND: MoverKind = MoverKind {
    name: "line",
    summary: "walks the straight line to the player",
    rules: &[DRAW, STEP, STAND],
    options: &[],
    role: Role::Hunts,
    recipe: Recipe::Rule(|_| Box::new(LineWalker { line: None })),
};

const STEPS_LEFT: Scale = Scale { caption: "steps left on its line", notation: Notation::Plain };

#[derive(Clone, Debug)]
struct LineWalker {
    /// Kept, since a line redrawn every tick runs into walls that the first one missed.
    line: Option<Line>,
}

impl Mover for LineWalker {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let Some(player) = senses.player else {
            return senses.no_player();
        };
        let kept = self.line.filter(|line| line.to == player);
        let line = *self.line.insert(kept.unwrap_or_else(|| senses.line_to(player)));

        let mut decision = walk_to_player(senses, line, kept.is_none(), [DRAW, STEP]);
        if let Some(step) = decision.step()
            && let Some(obstacle) = senses.obstacle(step)
        {
            let at = senses.at;
            decision.marks.blocked = Some(step);
            decision.reason = because!("The line's next step, {step} from {at}, {obstacle}.");
            (decision.action, decision.state, decision.rule) =
                (Action::Stand, "blocked".into(), STAND);
        }
        decision
    }
}

/// The next step of `line`, with `explain` to say why. Every mover that walks lines uses this.
pub fn walk(
    senses: &Senses,
    line: Line,
    state: &'static str,
    rule: &'static str,
    explain: impl FnOnce(Dir) -> Reason,
) -> Decision {
    let (Some(step), Some(done)) = (line.step_from(senses.at), line.steps_to(senses.at)) else {
        return senses.rest(Action::Wait, state, rule, because!("It is at the end of its line."));
    };
    let weights = senses.weigh(&STEPS_LEFT, |dir| {
        if dir == step {
            Weight::scored((line.length() - done) as f32)
        } else {
            Weight::refused(Refusal::OffLine)
        }
    });
    Decision::new(Action::Step(step), state, rule, explain(step), weights).with_line(line)
}

/// The next step of a line to the player, under one rule if it `is_new` and another if it was kept.
pub fn walk_to_player(
    senses: &Senses,
    line: Line,
    is_new: bool,
    [draw, keep]: [&'static str; 2],
) -> Decision {
    let player = line.to;
    if is_new {
        walk(senses, line, "on the line", draw, |step| {
            because!("It draws a straight line to the player at {player}. The line starts {step}.")
        })
    } else {
        walk(senses, line, "on the line", keep, |step| {
            because!("The player is still at the end of its line. The line's next step is {step}.")
        })
    }
}

/// The next step of a line to a player who was in sight when it was drawn.
pub fn charge(senses: &Senses, line: Line, rule: &'static str) -> Decision {
    let is_new = line.from == senses.at;
    walk(senses, line, "charging", rule, |step| {
        if is_new {
            because!("It sees the player, so the line there is clear. The line starts {step}.")
        } else {
            because!("It keeps to the line on which it saw the player. The next step is {step}.")
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_spreads_its_diagonals_along_the_way() {
        assert_eq!(walk("line", "T...../.....P"), "E E SE E E");
    }

    #[test]
    fn it_stands_at_the_first_illegal_step() {
        assert_eq!(walk("line", "T.#P/...."), "E Stand");
    }
}
