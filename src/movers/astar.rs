//! `astar`: search in order of cost so far, g, plus a guess at the cost to come, h. While the guess is
//! never too high, the path is the cheapest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use async_trait::async_trait;
use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::planner::{GIVE_UP, Planner, SEARCH, WALK};
use super::{Choice, MoverKind, Number, Order, Search};
use crate::explain::{Log, Scores, Side};
use crate::grid::{Cost, Moves, Pos};
use crate::search::{Atlas, Heuristic, Strategy};

/// A*, whole. Step inside runs this very function. `scores` gives a tile's g, h and f, and
/// `neighbours` the tiles that it leads to, with the cost of getting to each.
pub async fn a_star<Neighbours: Iterator<Item = (Pos, Cost)>>(
    (start, goal): (Pos, Pos),
    scores: impl Fn(Pos, Cost) -> Scores,
    neighbours: impl Fn(Pos, Option<Pos>) -> Neighbours,
    log: &mut Log,
) -> Option<Vec<Pos>> {
    let mut came_from = HashMap::with_capacity(log.room());
    let mut cost_so_far = HashMap::with_capacity(log.room());
    let mut expanded = HashSet::with_capacity(log.room());
    // The lowest f comes out first. On a tie the newest does, which drives on across open ground.
    let mut frontier = BinaryHeap::from([(Reverse(Cost::ZERO), 0, start)]);
    let mut pushes = 0;
    cost_so_far.insert(start, Cost::ZERO);
    log.reach(Side::Start, start, scores(start, Cost::ZERO), None);

    while let Some((_, _, current)) = frontier.pop() {
        // A tile joins the frontier again with each cheaper way to it. Only its first turn counts.
        if !expanded.insert(current) {
            continue;
        }
        log.expand(Side::Start, current).await?;
        if current == goal {
            return Some(path_to(goal, &came_from));
        }
        for (next, step_cost) in neighbours(current, came_from.get(&current).copied()) {
            let new_cost = cost_so_far[&current] + step_cost;
            let is_cheaper = cost_so_far.get(&next).is_none_or(|&old_cost| new_cost < old_cost);
            if is_cheaper && !expanded.contains(&next) {
                cost_so_far.insert(next, new_cost);
                came_from.insert(next, current);
                pushes += 1;
                frontier.push((Reverse(scores(next, new_cost).f), pushes, next));
                log.reach(Side::Start, next, scores(next, new_cost), Some(current));
            }
        }
    }
    None
}

/// Follows each tile back to the one that it came from.
pub fn path_to(goal: Pos, came_from: &HashMap<Pos, Pos>) -> Vec<Pos> {
    let mut path: Vec<_> = iter::successors(Some(goal), |at| came_from.get(at).copied()).collect();
    path.reverse();
    path
}

#[derive(Debug)]
pub struct AStar {
    /// None for the one that is exact on open ground.
    pub heuristic: Option<Heuristic>,
    pub weight: f64,
}

#[async_trait(?Send)]
impl Search for AStar {
    async fn run(&self, atlas: &Atlas, ends: (Pos, Pos), log: &mut Log) -> Option<Vec<Pos>> {
        let (board, (_, goal)) = (atlas.board(), ends);
        let scores = |at, g| {
            let h = self.heuristic_for(board.moves()).between(at, goal);
            Scores { g, h, f: g + h * self.weight }
        };
        a_star(ends, scores, |at, _| board.neighbours(at), log).await
    }

    fn order(&self) -> Order {
        Order::Sum { weight: self.weight }
    }

    fn tuned(&self, moves: Moves) -> Option<Strategy> {
        Some(Strategy::AStar { heuristic: self.heuristic_for(moves), weight: self.weight })
    }
}

impl AStar {
    fn heuristic_for(&self, moves: Moves) -> Heuristic {
        self.heuristic.unwrap_or(Heuristic::exact_for(moves))
    }
}

const HEURISTIC: Choice<Option<Heuristic>> = {
    use Heuristic::{Chebyshev, Euclidean, Manhattan, Octile};
    Choice::new(
        "heuristic",
        "the guess h; auto is the exact one for open ground",
        &["auto", "octile", "manhattan", "euclidean", "chebyshev"],
        &[None, Some(Octile), Some(Manhattan), Some(Euclidean), Some(Chebyshev)],
    )
};
const WEIGHT: Number = Number::new(
    "weight",
    "multiplies h; above 1 it searches less and may walk further",
    1.0,
    (0.0, 1000.0, 0.5),
);

pub const KIND: MoverKind = MoverKind {
    options: &[HEURISTIC.option, WEIGHT.option],
    ..MoverKind::new(
        "astar",
        "plans the cheapest path, guided by a guess",
        &[SEARCH, "  likeliest tiles first", GIVE_UP, WALK],
        |given| Planner::with(AStar { heuristic: HEURISTIC.of(given), weight: WEIGHT.of(given) }),
    )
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
