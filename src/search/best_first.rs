//! The one loop behind every search on the grid.

use super::Scores;
use super::frontier::Frontier;
use super::steps::{Neighbours, Stride};
use super::visits::Visits;
use crate::grid::{Cost, Pos};

/// Watches a search as it runs. `()` watches nothing, and compiles to nothing.
pub trait Observer {
    /// `at` has joined the frontier, or a cheaper way to it has been found.
    fn reached(&mut self, _at: Pos, _scores: Scores, _came_from: Option<Pos>) {}

    /// `at` has been taken from the frontier.
    fn expanded(&mut self, _at: Pos) {}
}

impl Observer for () {}

/// Searches from `start` until it expands `goal`, or else all that can be reached, and returns the
/// number of expansions. What it found is left in `visits`: each tile's `cost_so_far`, and the
/// tile that it `came_from`.
///
/// Ties are settled the same way on every run:
///
/// - Neighbours are tried in the order N, E, S, W, NE, SE, SW, NW.
/// - Of tiles with the same `f`, the last to join the frontier is expanded first, which drives A*
///   on toward the goal across open ground. Breadth-first search takes the first to join.
/// - Of equally cheap ways to a tile, the first found is kept.
/// - No tile is expanded twice, even if a heuristic that guesses too high took it too soon.
pub fn best_first(
    (start, goal): (Pos, Option<Pos>),
    map: &impl Neighbours,
    score: impl Fn(Cost, Pos) -> Scores,
    frontier: &mut impl Frontier,
    visits: &mut Visits,
    observer: &mut impl Observer,
) -> u64 {
    let scores = score(Cost::ZERO, start);
    visits.record(start, Cost::ZERO, Stride::NONE);
    frontier.restart(start, scores.f);
    observer.reached(start, scores, None);

    let mut expansions = 0;
    while let Some(at) = frontier.pop() {
        // A tile joins the frontier again with each cheaper way to it. Only its first turn counts.
        let Some(current) = visits.expand(at) else { continue };
        expansions += 1;
        observer.expanded(at);
        if Some(at) == goal {
            break;
        }
        for dir in map.worth_trying(current, visits).straight_first() {
            let Some((stride, cost)) = map.go(at, dir) else { continue };
            let (next, new_cost) = (stride.end(at), current.cost_so_far + cost);
            if visits.is_improved_by(next, new_cost) {
                let scores = score(new_cost, next);
                visits.record(next, new_cost, stride);
                frontier.push(next, scores.f);
                observer.reached(next, scores, Some(at));
            }
        }
    }
    expansions
}
