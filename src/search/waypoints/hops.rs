//! A cell of the next-hop table, and the two ways to fill them all: Dijkstra's, a column at a time,
//! and Floyd's, all at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use super::places::Node;
use crate::grid::Cost;
use crate::jobs::{filled, pace};

/// The first node of the cheapest way, and the cost of the whole way. A node's hop to itself is
/// itself, at no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub next: Node,
    pub cost: Cost,
}

/// A hop, or the lack of one, as a single number: the cost above the node. Of two cells the lesser
/// is the cheaper, or on a tie the one whose next node comes first by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u64);

/// Room for a node on every tile.
const NODE_BITS: u32 = 24;

impl Cell {
    /// Dearer than any way, yet two of them can be added.
    pub const NO_WAY: Self = Self(u64::MAX >> 1);

    #[inline]
    pub const fn new(next: Node, cost: Cost) -> Self {
        Self(cost.0 << NODE_BITS | next as u64)
    }

    #[inline]
    pub const fn next(self) -> Node {
        (self.0 % (1 << NODE_BITS)) as Node
    }

    #[inline]
    pub const fn cost(self) -> Cost {
        Cost(self.0 >> NODE_BITS)
    }

    /// The same first hop, on a way that goes `further`.
    #[inline]
    pub const fn extended(self, further: Cost) -> Self {
        Self(self.0 + (further.0 << NODE_BITS))
    }

    pub fn hop(self) -> Option<Hop> {
        (self < Self::NO_WAY).then(|| Hop { next: self.next(), cost: self.cost() })
    }
}

/// The way `from` → `via` → `to`, set against the cell that the table has for `from` and `to`.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub from: Node,
    pub via: Node,
    pub to: Node,
    pub first_leg: Cell,
    pub second_leg: Cell,
    pub before: Cell,
}

impl Comparison {
    /// The better of the way and the cell.
    #[inline]
    pub fn winner(self) -> Cell {
        self.before.min(self.first_leg.extended(self.second_leg.cost()))
    }
}

/// Every node's hop toward `to`, by Dijkstra's search backward from there.
pub async fn dijkstra(graph: &Graph, to: Node, mut observe: impl FnMut(Comparison)) -> Vec<Cell> {
    let mut column = filled(Cell::NO_WAY, graph.len()).await;
    column[to] = Cell::new(to, Cost::ZERO);
    // Here a cell stands for a node and its own cost, so that the nearest comes out first.
    let mut frontier = BinaryHeap::from([Reverse(column[to])]);

    let mut settle = |column: &mut [Cell], frontier: &mut BinaryHeap<Reverse<Cell>>| {
        let Reverse(nearest) = frontier.pop()?;
        let (via, second_leg) = (nearest.next(), column[nearest.next()]);
        // Otherwise it has had its turn, at a lower cost.
        if second_leg.cost() == nearest.cost() {
            for (from, cost) in graph.links_into(via) {
                let (first_leg, before) = (Cell::new(via, cost), column[from]);
                let comparison = Comparison { from, via, to, first_leg, second_leg, before };
                observe(comparison);
                column[from] = comparison.winner();
                if column[from].cost() < before.cost() {
                    frontier.push(Reverse(Cell::new(from, column[from].cost())));
                }
            }
        }
        Some(())
    };
    while (0..100).all(|_| settle(&mut column, &mut frontier).is_some()) {
        pace(2000).await;
    }
    column
}

/// Every row, by offering each node in turn as a stop on the way between every two others.
pub async fn floyd(graph: &Graph, mut observe: impl FnMut(Comparison)) -> Vec<Vec<Cell>> {
    let mut table = Vec::new();
    for from in 0..graph.len() {
        let mut row = filled(Cell::NO_WAY, graph.len()).await;
        for (to, cost) in graph.links(from).chain([(from, Cost::ZERO)]) {
            row[to] = Cell::new(to, cost);
        }
        table.push(row);
    }
    for via in 0..graph.len() {
        let onward = table[via].clone();
        for (from, row) in table.iter_mut().enumerate() {
            pace(row.len() / 4).await;
            let first_leg = row[via];
            if from == via || first_leg == Cell::NO_WAY {
                continue;
            }
            for (to, (cell, &second_leg)) in row.iter_mut().zip(&onward).enumerate() {
                let comparison = Comparison { from, via, to, first_leg, second_leg, before: *cell };
                observe(comparison);
                *cell = comparison.winner();
            }
        }
    }
    table
}
