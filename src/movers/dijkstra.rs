//! `dijkstra`: search outward in order of cost so far. It finds the cheapest path, with no sense of
//! which way the player lies.

use async_trait::async_trait;

use super::astar::a_star;
use super::planner::{GIVE_UP, Planner, SEARCH, WALK};
use super::{MoverKind, Order, Search};
use crate::explain::{Log, Scores};
use crate::grid::{Cost, Moves, Pos};
use crate::search::{Atlas, Strategy};

#[derive(Debug)]
struct Dijkstra;

#[async_trait(?Send)]
impl Search for Dijkstra {
    async fn run(&self, atlas: &Atlas, ends: (Pos, Pos), log: &mut Log) -> Option<Vec<Pos>> {
        let scores = |_, g| Scores { g, h: Cost::ZERO, f: g };
        a_star(ends, scores, |at, _| atlas.board().neighbours(at), log).await
    }

    fn order(&self) -> Order {
        Order::Cost
    }

    fn tuned(&self, _: Moves) -> Option<Strategy> {
        Some(Strategy::Dijkstra)
    }
}

pub const KIND: MoverKind = MoverKind::new(
    "dijkstra",
    "plans the cheapest path, searching every way",
    &[SEARCH, "  cheapest tiles first", GIVE_UP, WALK],
    |_| Planner::with(Dijkstra),
);

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_goes_round_a_swamp() {
        assert_eq!(walk("dijkstra", "T~~P/...."), "SE E NE");
    }
}
