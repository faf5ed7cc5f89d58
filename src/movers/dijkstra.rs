//! `dijkstra`: search outward in order of cost so far. It finds the cheapest path, with no sense of
//! which way the player lies.

use super::planner::{GIVE_UP, SEARCH, WALK};
use super::{MoverKind, Recipe, Role};
use crate::search::Strategy;

pub const KIND: MoverKind = MoverKind {
    name: "dijkstra",
    summary: "plans the cheapest path, searching every way",
    rules: &[SEARCH, "  expand the lowest cost g", GIVE_UP, WALK],
    options: &[],
    role: Role::Hunts,
    recipe: Recipe::Search(|_, _| Strategy::Dijkstra),
};

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_goes_round_a_swamp() {
        assert_eq!(walk("dijkstra", "T~~P/...."), "SE E NE");
    }
}
