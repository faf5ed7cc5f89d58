//! `greedy`: always search on from the tile that looks nearest the player. It is quick, and its path
//! may be far from the cheapest.

use async_trait::async_trait;

use super::astar::a_star;
use super::planner::{GIVE_UP, Planner, SEARCH, WALK};
use super::{MoverKind, Order, Search};
use crate::explain::{Log, Scores};
use crate::grid::{Moves, Pos};
use crate::search::{Atlas, Heuristic, Strategy};

#[derive(Debug)]
struct Greedy;

#[async_trait(?Send)]
impl Search for Greedy {
    async fn run(&self, atlas: &Atlas, ends: (Pos, Pos), log: &mut Log) -> Option<Vec<Pos>> {
        let guess = |at| Heuristic::exact_for(atlas.board().moves()).between(at, ends.1);
        let scores = |at, g| Scores { g, h: guess(at), f: guess(at) };
        a_star(ends, scores, |at, _| atlas.board().neighbours(at), log).await
    }

    fn order(&self) -> Order {
        Order::Guess
    }

    fn tuned(&self, moves: Moves) -> Option<Strategy> {
        Some(Strategy::Greedy { heuristic: Heuristic::exact_for(moves) })
    }
}

pub const KIND: MoverKind = MoverKind::new(
    "greedy",
    "plans quickly, by what looks nearest",
    &[SEARCH, "  nearest the player first", GIVE_UP, WALK],
    |_| Planner::with(Greedy),
);

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_heads_straight_through_a_swamp() {
        assert_eq!(walk("greedy", "T~~P/...."), "E E E");
    }
}
