//! Finding a path: each strategy as one use of the best-first loop.

use super::best_first::{Observer, best_first};
use super::frontier::{Bands, Buckets, Heap, Queue};
use super::jumps::Jumps;
use super::steps::{Steps, Stride};
use super::visits::Visits;
use super::{Atlas, Heuristic, Scores, Strategy};
use crate::grid::{Board, Cost, Moves, Pos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub from: Pos,
    pub to: Pos,
    pub strategy: Strategy,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// Every tile, both ends included.
    pub tiles: Vec<Pos>,
    pub cost: Cost,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    pub path: Option<Path>,
    /// How many tiles were taken from the frontier, the goal among them.
    pub expansions: u64,
}

/// Working memory, eight bytes a tile, that one search after another can use, on any map.
#[derive(Debug, Default)]
pub struct Scratch {
    visits: Visits,
    buckets: Buckets,
    heap: Heap,
    queue: Queue,
    pub(super) bands: Bands,
}

/// Where there is no path, the search shows it by expanding all that it can reach.
pub fn find_path(atlas: &Atlas, query: &Query, scratch: &mut Scratch) -> Found {
    observe_search(atlas, query, scratch, &mut ())
}

/// Jumping needs diagonals and even ground. Without them [`Strategy::Jps`] searches as A* does.
pub fn jps_applies(atlas: &Atlas) -> bool {
    atlas.board().moves() == Moves::Eight && !atlas.has_swamp()
}

pub(super) fn observe_search(
    atlas: &Atlas,
    &Query { from, to, strategy }: &Query,
    Scratch { visits, buckets, heap, queue, .. }: &mut Scratch,
    observer: &mut impl Observer,
) -> Found {
    let board = atlas.board();
    if !board.grid().is_open(from) || !board.grid().is_open(to) {
        return Found::default();
    }
    visits.restart(board.grid());

    let ends = (from, Some(to));
    let steps = Steps::walked(atlas);
    let score = |g, at| strategy.scores(g, at, to);
    let expansions = match strategy {
        Strategy::Jps if jps_applies(atlas) => {
            let jumps = Jumps { board, points: atlas.jump_points(), goal: to };
            let score = |g, at| Strategy::Jps.scores(g, at, to);
            best_first(ends, &jumps, score, heap, visits, observer)
        }
        Strategy::Bfs => best_first(ends, &Steps::counted(atlas), score, queue, visits, observer),
        Strategy::Dijkstra => best_first(ends, &steps, score, buckets, visits, observer),
        _ if strategy == Strategy::Jps || strategy == Strategy::cheapest(board.moves()) => {
            let exact = Heuristic::exact_for(board.moves());
            let score = |g, at| Scores::of_a_star(g, exact.between(at, to));
            best_first(ends, &steps, score, buckets, visits, observer)
        }
        _ => best_first(ends, &steps, score, heap, visits, observer),
    };
    Found { path: retrace(board, visits, to), expansions }
}

/// Follows each tile back to the one that it came from.
fn retrace(board: &Board, visits: &Visits, goal: Pos) -> Option<Path> {
    let most_steps = visits.cost_so_far(goal)?.0 / Cost::STRAIGHT.0;
    let mut tiles = Vec::with_capacity(most_steps as usize + 1);
    tiles.push(goal);
    let (mut at, mut cost) = (goal, Cost::ZERO);
    while let Stride { dir, steps: steps @ 1.. } = visits.came_by(at) {
        for _ in 0..steps {
            at = at.step(dir.reversed());
            cost += board.step_cost(at, dir);
            tiles.push(at);
        }
    }
    tiles.reverse();
    Some(Path { tiles, cost })
}

/// A path of the least cost. Where there is none, the regions say so without a search.
pub fn cheapest_path(atlas: &Atlas, from: Pos, to: Pos, scratch: &mut Scratch) -> Option<Path> {
    if !atlas.regions().connects(from, to) {
        return None;
    }
    let strategy = Strategy::cheapest(atlas.board().moves());
    find_path(atlas, &Query { from, to, strategy }, scratch).path
}
