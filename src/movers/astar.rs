//! `astar`: search in order of cost so far, g, plus a guess at the cost to come, h. While the guess is
//! never too high, the path is the cheapest.

use super::planner::{GIVE_UP, SEARCH, WALK};
use super::{MoverKind, MoverOption, Recipe, Role, Values};
use crate::search::{Heuristic, Strategy};

const HEURISTIC: MoverOption = MoverOption {
    name: "heuristic",
    help: "the guess h; auto is the exact one for open ground",
    values: Values::Words(&["auto", "octile", "manhattan", "euclidean", "chebyshev"]),
};
const WEIGHT: MoverOption = MoverOption {
    name: "weight",
    help: "multiplies h; above 1 it searches less and may walk further",
    values: Values::Number { default: 1.0, least: 0.0, most: 1000.0, step: 0.5 },
};

pub const KIND: MoverKind = MoverKind {
    name: "astar",
    summary: "plans the cheapest path, guided by a guess",
    rules: &[SEARCH, "  expand the lowest g + h", GIVE_UP, WALK],
    options: &[HEURISTIC, WEIGHT],
    role: Role::Hunts,
    recipe: Recipe::Search(|spec, moves| {
        let heuristic = match spec.word(&HEURISTIC) {
            "octile" => Heuristic::Octile,
            "manhattan" => Heuristic::Manhattan,
            "euclidean" => Heuristic::Euclidean,
            "chebyshev" => Heuristic::Chebyshev,
            _ => Heuristic::exact_for(moves),
        };
        Strategy::AStar { heuristic, weight: spec.number(&WEIGHT) }
    }),
};

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn a_heavy_guess_gives_up_the_cheapest_path() {
        assert_eq!(walk("astar", "T~~P/...."), "SE E NE");
        assert_eq!(walk("astar:weight=10", "T~~P/...."), "E E E");
    }

    #[test]
    fn with_no_path_it_gives_up_at_once() {
        assert_eq!(walk("astar", "T.#P"), "GiveUp");
    }
}
