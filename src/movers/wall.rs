//! `wall`: explore with one hand on the wall. It visits every room along that wall, and no other.

use super::hand::{Hand, Turn, in_order};
use super::{
    Action, Decision, Mover, MoverKind, MoverOption, Recipe, Role, Senses, Values, because,
};

const SEEK: &str = "no wall yet? go and find one";
const TO_HAND: &str = "hand side open? turn to it";
const AHEAD: &str = "else go ahead";
const FROM_HAND: &str = "else turn the other way";
const BACK: &str = "else go back";

const HAND: MoverOption = MoverOption {
    name: "hand",
    help: "the hand on the wall",
    values: Values::Words(&["left", "right"]),
};
const SEEKS: MoverOption = MoverOption {
    name: "seek",
    help: "whether it walks to a wall before it starts to follow",
    values: Values::Words(&["true", "false"]),
};

pub const KIND: MoverKind = MoverKind {
    name: "wall",
    summary: "explores with one hand on the wall",
    rules: &[SEEK, TO_HAND, AHEAD, FROM_HAND, BACK],
    options: &[HAND, SEEKS],
    role: Role::Explores,
    recipe: Recipe::Rule(|spec| {
        let hand = Hand::named(spec.word(&HAND)).unwrap_or(Hand::Left);
        Box::new(Wall { hand, seeking: spec.word(&SEEKS) == "true" })
    }),
};

#[derive(Clone, Debug)]
struct Wall {
    hand: Hand,
    /// Away from any wall, the rule of the hand goes round four tiles for ever.
    seeking: bool,
}

impl Mover for Wall {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let hand = self.hand;
        let mut heading = senses.heading.turned(senses.heading.is_diagonal().into());

        let mut walked_into = None;
        if self.seeking && senses.can_step(hand.side(heading)) {
            if senses.can_step(heading) {
                let reason = because!(
                    "It has no wall on its {hand} yet, so it goes on {heading} to find one."
                );
                let weights = in_order(senses, &[heading]);
                return Decision::new(Action::Step(heading), "seeking", SEEK, reason, weights);
            }
            // This puts the wall that it has walked into under its hand.
            walked_into = Some(heading);
            heading = hand.turn_away(heading, 2);
        }
        self.seeking = false;

        let Some(feel) = hand.follow(senses, heading) else {
            return senses.boxed_in(BACK);
        };
        let rule = match feel.turn {
            Turn::ToHand => TO_HAND,
            Turn::Ahead => AHEAD,
            Turn::FromHand => FROM_HAND,
            Turn::Back => BACK,
        };
        let (mut decision, step) = (feel.decision(senses, "following", rule), feel.step);
        if let Some(wall) = walked_into {
            decision.reason = because!(
                "It has found a wall to the {wall}. It puts its {hand} hand on it, and steps {step}."
            );
        }
        decision
    }

    fn memory(&self) -> Option<u64> {
        Some(self.seeking.into())
    }
}

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    const YARD: &str = "..../..../.T../P...";

    #[test]
    fn it_seeks_a_wall_and_keeps_it_under_its_hand() {
        assert_eq!(walk("wall", YARD), "E E S W W W");
        assert_eq!(walk("wall:hand=right", YARD), "E E N N W W W S S S");
    }

    #[test]
    fn without_seeking_it_circles_four_tiles() {
        assert!(walk("wall:seek=false", YARD).starts_with("N W S E N W S E"));
    }
}
