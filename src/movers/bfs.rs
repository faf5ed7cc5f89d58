//! `bfs`: search outward in order of steps. It finds the fewest, whatever they cost.

use super::planner::{GIVE_UP, SEARCH, WALK};
use super::{MoverKind, Recipe, Role};
use crate::search::Strategy;

pub const KIND: MoverKind = MoverKind {
    name: "bfs",
    summary: "plans the fewest steps, whatever they cost",
    rules: &[SEARCH, "  expand the fewest steps", GIVE_UP, WALK],
    options: &[],
    role: Role::Hunts,
    recipe: Recipe::Search(|_, _| Strategy::Bfs),
};

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_wades_through_a_swamp_that_saves_steps() {
        assert_eq!(walk("bfs", "moves: 4//T~~P/...."), "E E E");
    }
}
