//! `greedy`: always search on from the tile that looks nearest the player. It is quick, and its path
//! may be far from the cheapest.

use super::planner::{GIVE_UP, SEARCH, WALK};
use super::{MoverKind, Recipe, Role};
use crate::search::{Heuristic, Strategy};

pub const KIND: MoverKind = MoverKind {
    name: "greedy",
    summary: "plans quickly, by what looks nearest",
    rules: &[SEARCH, "  expand the lowest guess h", GIVE_UP, WALK],
    options: &[],
    role: Role::Hunts,
    recipe: Recipe::Search(|_, moves| Strategy::Greedy { heuristic: Heuristic::exact_for(moves) }),
};

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_heads_straight_through_a_swamp() {
        assert_eq!(walk("greedy", "T~~P/...."), "E E E");
    }
}
