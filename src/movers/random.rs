//! `random`: charge when the player is in sight, and otherwise stumble. It does well among a few
//! trees, and terribly inside a U.

use super::line::charge;
use super::{
    Action, Decision, Mover, MoverKind, Notation, Recipe, Role, Scale, Senses, Weight, because,
};
use crate::dice::Dice;
use crate::grid::{Dir, DirSet, Line};

const CHARGE: &str = "in sight? walk the line";
const STUMBLE: &str = "else take a random step";

pub const KIND: MoverKind = MoverKind {
    name: "random",
    summary: "stumbles about until it sees the player",
    rules: &[CHARGE, STUMBLE],
    options: &[],
    role: Role::Watches,
    recipe: Recipe::Rule(|_| Box::new(Random { line: None })),
};

const CHANCE: Scale = Scale { caption: "chance", notation: Notation::Percent };

#[derive(Clone, Debug)]
struct Random {
    line: Option<Line>,
}

impl Mover for Random {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let Some(player) = senses.player else {
            return senses.no_player();
        };
        let kept = self.line.filter(|line| line.to == player);
        self.line = kept.or_else(|| senses.sees(player).then(|| senses.line_to(player)));
        match self.line {
            Some(line) => charge(senses, line, CHARGE),
            None => stumble(senses, STUMBLE, "It can't see the player"),
        }
    }
}

/// Any legal step, each as likely as any other. `why` begins the reason.
pub fn stumble(senses: &mut Senses, rule: &'static str, why: &'static str) -> Decision {
    let legal = senses.legal_steps();
    let choices = legal.len();
    let Some(step) = pick(senses.dice, legal) else {
        return senses.boxed_in(rule);
    };
    let weights = senses.weigh(&CHANCE, |dir| Weight {
        score: legal.contains(dir).then_some(100.0 / choices as f32),
        refusal: None,
    });
    let reason = match choices {
        1 => because!("{why}, so it takes its only legal step: {step}."),
        _ => because!("{why}, so it draws one of its {choices} legal steps at random: {step}."),
    };
    Decision {
        drawn_from: legal,
        ..Decision::new(Action::Step(step), "stumbling", rule, reason, weights)
    }
}

/// One of `steps`, each as likely as any other. With none to draw from, the dice aren't rolled.
pub fn pick(dice: &mut Dice, steps: DirSet) -> Option<Dir> {
    if steps.is_empty() { None } else { steps.iter().nth(dice.roll(steps.len())) }
}

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn in_sight_it_walks_the_line() {
        assert_eq!(walk("random", "T...../.....P"), "E E SE E E");
    }

    #[test]
    fn with_no_legal_step_it_stands() {
        assert_eq!(walk("random", "T#P"), "Stand");
    }
}
