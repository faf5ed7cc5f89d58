//! `crumbs`: follow the trail that the player, or a leader, leaves. Whoever dropped the crumbs has
//! already found a way, so the troll needs no search of its own.

use super::random::stumble;
use super::{
    Action, Decision, Mover, MoverKind, MoverOption, Notation, Recipe, Refusal, Role, Scale,
    Senses, Trail, Values, Weight, Weights, because,
};
use crate::grid::Dir;

const NEWEST: &str = "take the newest crumb near";
const NEXT: &str = "exact: take the next crumb";
const JOIN: &str = "exact: join at the oldest";
const STUMBLE: &str = "no crumb? step at random";

const PICK: MoverOption = MoverOption {
    name: "pick",
    help: "the newest crumb in reach, or each in the exact order dropped",
    values: Values::Words(&["newest", "exact"]),
};

pub const KIND: MoverKind = MoverKind {
    name: "crumbs",
    summary: "follows the player's trail of crumbs",
    rules: &[NEWEST, NEXT, JOIN, STUMBLE],
    options: &[PICK],
    role: Role::Tracks,
    recipe: Recipe::Rule(|spec| match spec.word(&PICK) {
        "exact" => Box::new(Exact { taken: None }),
        _ => Box::new(Newest),
    }),
};

const AGE: Scale = Scale { caption: "crumb's age", notation: Notation::Plain };
const NO_CRUMB: &str = "No crumb is in reach";

/// Taking the newest crumb cuts every loop out of the player's way.
#[derive(Clone, Debug)]
struct Newest;

impl Mover for Newest {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let Some(trail) = senses.trail else {
            return senses.no_player();
        };
        let crumb_toward = |dir| trail.newest_on(senses.at.step(dir));
        let in_reach =
            senses.legal_steps().iter().filter_map(|dir| Some((crumb_toward(dir)?, dir)));
        let Some((crumb, step)) = in_reach.max() else {
            return stumble(senses, STUMBLE, NO_CRUMB);
        };
        let age = trail.age(crumb);
        let reason = because!("The newest crumb in reach lies {step}. Its age is {age}.");
        Decision::new(
            Action::Step(step),
            "on the trail",
            NEWEST,
            reason,
            ages(senses, trail, crumb_toward),
        )
    }

    fn memory(&self) -> Option<u64> {
        Some(0)
    }
}

/// The naive version, which walks every circle that the player did.
#[derive(Clone, Debug)]
struct Exact {
    /// The number of the crumb that it stepped onto last, and the age that crumb had.
    taken: Option<(u32, u32)>,
}

impl Mover for Exact {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let (at, Some(trail)) = (senses.at, senses.trail) else {
            return senses.no_player();
        };
        let next = self
            .taken
            .take()
            .and_then(|(last, _)| Some((last + 1, at.dir_to(trail.find(last + 1)?)?)));
        let crumb_toward = |dir| match next {
            Some((crumb, step)) if step == dir => Some(crumb),
            _ => trail.oldest_on(at.step(dir)),
        };
        let in_reach =
            senses.legal_steps().iter().filter_map(|dir| Some((crumb_toward(dir)?, dir)));
        let Some((crumb, step)) = next.or_else(|| in_reach.min()) else {
            return stumble(senses, STUMBLE, NO_CRUMB);
        };
        let age = trail.age(crumb);
        self.taken = Some((crumb, age));
        let (rule, reason) = match next {
            Some(_) => (
                NEXT,
                because!("The next crumb dropped lies {step}, of age {age}. It ignores the rest."),
            ),
            None => (
                JOIN,
                because!("It joins the trail at the oldest crumb in reach: {step}, of age {age}."),
            ),
        };
        Decision::new(
            Action::Step(step),
            "on the trail",
            rule,
            reason,
            ages(senses, trail, crumb_toward),
        )
    }

    fn memory(&self) -> Option<u64> {
        // Behind a leader that patrols, the crumbs' numbers grow for ever but their ages repeat.
        Some(self.taken.map_or(0, |(_, age)| u64::from(age) + 1))
    }
}

fn ages(senses: &Senses, trail: &Trail, crumb_toward: impl Fn(Dir) -> Option<u32>) -> Weights {
    senses.weigh(&AGE, |dir| match crumb_toward(dir) {
        Some(crumb) => Weight::scored(trail.age(crumb) as f32),
        None => Weight::refused(Refusal::NoCrumb),
    })
}

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    /// The player runs a loop through the top row, and has finished before the troll sets out.
    const LOOP: &str = "route: E2 N W S E3/moves: 4//#...##/TP....";

    #[test]
    fn the_newest_crumb_cuts_out_the_loop() {
        assert_eq!(walk("crumbs", LOOP), "E E E E E");
    }

    #[test]
    fn exact_walks_the_loop() {
        assert_eq!(walk("crumbs:pick=exact", LOOP), "E E E N W S E E E");
    }
}
