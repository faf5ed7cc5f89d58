//! `trace-sight`: [`trace`](super::trace), but it also lets go of the wall on seeing the player.

use super::trace::{EXIT, FOLLOW, GIVE_UP, HAND, HIT, LetGo, SIGHT, Trace, WALK};
use super::{MoverKind, Recipe, Role};

pub const KIND: MoverKind = MoverKind {
    name: "trace-sight",
    summary: "as trace, but lets go when it sees the player",
    rules: &[WALK, HIT, SIGHT, EXIT, GIVE_UP, FOLLOW],
    options: &[HAND],
    role: Role::Watches,
    recipe: Recipe::Rule(|spec| Box::new(Trace::new(spec, LetGo::OnTheLineOrOnSight))),
};

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_lets_go_before_it_is_back_on_the_line() {
        let map = "T#...P/......";
        assert_eq!(walk("trace", map), "S E E N E E E");
        assert_eq!(walk("trace-sight", map), "S E E NE E E");
    }
}
