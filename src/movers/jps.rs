//! `jps`: jump point search. It is A* that skips over open ground, and stops only where a corner opens
//! a new way. It needs eight moves and even costs; elsewhere it searches as A* does.

use super::planner::{GIVE_UP, SEARCH, WALK};
use super::{MoverKind, Recipe, Role};
use crate::search::Strategy;

pub const KIND: MoverKind = MoverKind {
    name: "jps",
    summary: "as astar, but jumps over open ground",
    rules: &[SEARCH, "  jump on from lowest g + h", GIVE_UP, WALK],
    options: &[],
    role: Role::Hunts,
    recipe: Recipe::Search(|_, _| Strategy::Jps),
};

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_walks_every_tile_between_its_jumps() {
        assert_eq!(walk("jps", "T.../###./P..."), "E E E S S W W W");
    }
}
