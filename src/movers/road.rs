//! `road`: keep to the road, and prefer to go straight on. It has no goal, so it patrols.

use super::random::pick;
use super::{
    Action, Decision, Mover, MoverKind, MoverOption, Notation, Recipe, Refusal, Role, Scale,
    Senses, Values, Weight, because,
};
use crate::grid::{Dir, DirSet, Tile};

const SCORE: &str = "score the 8 directions";
const DROP: &str = "drop steps off the road";
const TAKE: &str = "take the highest score";
const TIE: &str = "on a tie, pick among them";
const STAND: &str = "no road in reach? stand";

const fn weight(name: &'static str, help: &'static str, default: f64) -> MoverOption {
    MoverOption {
        name,
        help,
        values: Values::Number { default, least: -1000.0, most: 1000.0, step: 1.0 },
    }
}

const AHEAD: MoverOption = weight("ahead", "the score of going straight on", 2.0);
const BESIDE: MoverOption = weight("beside", "the score of the two steps next to straight on", 1.0);
const BACK: MoverOption = weight("back", "the score of turning right round", -1.0);
const TIES: MoverOption = MoverOption {
    name: "ties",
    help: "of equal scores, the first clockwise from NW, or any",
    values: Values::Words(&["first", "random"]),
};

pub const KIND: MoverKind = MoverKind {
    name: "road",
    summary: "patrols the road, straight on where it can",
    rules: &[SCORE, DROP, TAKE, TIE, STAND],
    options: &[AHEAD, BESIDE, BACK, TIES],
    role: Role::Drives,
    recipe: Recipe::Rule(|spec| {
        let [ahead, beside, back] = [AHEAD, BESIDE, BACK].map(|option| spec.number(&option) as f32);
        Box::new(Road { ahead, beside, back, random_ties: spec.word(&TIES) == "random" })
    }),
};

const SCORES: Scale = Scale { caption: "score", notation: Notation::Signed };
const TIE_ORDER: [Dir; 8] = [Dir::NW, Dir::N, Dir::NE, Dir::E, Dir::SE, Dir::S, Dir::SW, Dir::W];

#[derive(Clone, Debug)]
struct Road {
    ahead: f32,
    beside: f32,
    back: f32,
    random_ties: bool,
}

impl Mover for Road {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let (at, heading) = (senses.at, senses.heading);
        let weights = senses.weigh(&SCORES, |dir| Weight {
            score: Some(self.score(heading, dir)),
            refusal: (senses.board().grid().tile(at.step(dir)) != Tile::Road)
                .then_some(Refusal::OffRoad),
        });
        let best = Dir::ALL.into_iter().filter_map(|dir| weights[dir].standing()).reduce(f32::max);
        let is_best = |dir: &Dir| best.is_some() && weights[*dir].standing() == best;
        let leaders: DirSet = Dir::ALL.into_iter().filter(is_best).collect();

        let draws = self.random_ties && leaders.len() > 1;
        let step =
            if draws { pick(senses.dice, leaders) } else { TIE_ORDER.into_iter().find(is_best) };
        let (Some(step), Some(best)) = (step, best) else {
            let reason = because!("No legal step from {at} leads onto road.");
            return Decision::new(Action::Stand, "off the road", STAND, reason, weights);
        };

        let state = if step == heading { "straight on" } else { "turning" };
        let (rule, reason) = match (leaders.len(), weights[heading].refusal) {
            (1, Some(refusal)) => (
                TAKE,
                because!(
                    "Straight on, {heading}, {refusal}. Of the steps on road, {step} scores most."
                ),
            ),
            (1, None) => (
                TAKE,
                because!(
                    "It is heading {heading}. Of the steps on road, {step} scores most: {}.",
                    SCORES.write(best)
                ),
            ),
            (ties, _) if draws => (
                TIE,
                because!(
                    "{ties} steps on road tie at {}. It draws {step} at random.",
                    SCORES.write(best)
                ),
            ),
            (ties, _) => (
                TIE,
                because!(
                    "{ties} steps on road tie at {}. {step} comes first, clockwise from NW.",
                    SCORES.write(best)
                ),
            ),
        };
        let drawn_from = if draws { leaders } else { DirSet::default() };
        Decision { drawn_from, ..Decision::new(Action::Step(step), state, rule, reason, weights) }
    }

    fn memory(&self) -> Option<u64> {
        Some(0)
    }
}

impl Road {
    fn score(&self, heading: Dir, dir: Dir) -> f32 {
        if dir == heading {
            self.ahead
        } else if dir == heading.turned(1) || dir == heading.turned(-1) {
            self.beside
        } else if dir == heading.reversed() {
            self.back
        } else {
            0.0
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    const CROSSROADS: &str = "##=##/=T===/##=##";

    #[test]
    fn it_holds_its_heading_through_a_crossroads_and_turns_back_at_the_end() {
        assert!(walk("road", CROSSROADS).starts_with("E E E W W W W E"));
    }

    #[test]
    fn a_tie_goes_to_the_first_clockwise_from_north_west() {
        assert!(walk("road:ahead=0", CROSSROADS).starts_with("E N S"));
    }

    #[test]
    fn with_no_road_in_reach_it_stands() {
        assert_eq!(walk("road", "T.="), "Stand");
    }
}
