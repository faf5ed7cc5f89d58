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

/// A hop, or the lack of one. Of two cells the lesser is the cheaper, or on a tie the one whose next
/// node comes first by name.
pub trait Cell: Copy + Ord {
    /// It costs more than any path, yet two of them can be added.
    const NO_WAY: Self;

    fn new(next: Node, cost: Cost) -> Self;
    fn next(self) -> Node;
    fn cost(self) -> Cost;

    /// The same first hop, on a path that goes `further`.
    fn extended(self, further: Cost) -> Self;

    fn hop(self) -> Option<Hop> {
        (self < Self::NO_WAY).then(|| Hop { next: self.next(), cost: self.cost() })
    }
}

/// A cell as a single number, the cost above the node. It has room for a node on every tile, and
/// for any path on a map that has no cost above 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedCell(u64);

const NODE_BITS: u32 = 24;

impl Cell for PackedCell {
    const NO_WAY: Self = Self(u64::MAX >> 1);

    #[inline]
    fn new(next: Node, cost: Cost) -> Self {
        Self(cost.0 << NODE_BITS | next as u64)
    }

    #[inline]
    fn next(self) -> Node {
        (self.0 % (1 << NODE_BITS)) as Node
    }

    #[inline]
    fn cost(self) -> Cost {
        Cost(self.0 >> NODE_BITS)
    }

    #[inline]
    fn extended(self, further: Cost) -> Self {
        Self(self.0 + (further.0 << NODE_BITS))
    }
}

/// A cell with room for any cost, at twice the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WideCell(Cost, Node);

impl Cell for WideCell {
    const NO_WAY: Self = Self(Cost(u64::MAX >> 1), 0);

    fn new(next: Node, cost: Cost) -> Self {
        Self(cost, next)
    }

    fn next(self) -> Node {
        self.1
    }

    fn cost(self) -> Cost {
        self.0
    }

    fn extended(self, further: Cost) -> Self {
        Self(self.0 + further, self.1)
    }
}

/// The way `from` → `via` → `to`, set against the cell that the table has for `from` and `to`.
#[derive(Clone, Copy, Debug)]
pub struct Comparison<C> {
    pub from: Node,
    pub via: Node,
    pub to: Node,
    pub first_leg: C,
    pub second_leg: C,
    pub before: C,
}

impl<C: Cell> Comparison<C> {
    /// The better of the way and the cell.
    #[inline]
    pub fn winner(self) -> C {
        self.before.min(self.first_leg.extended(self.second_leg.cost()))
    }
}

/// Every node's hop toward `to`, by Dijkstra's search backward from there.
pub async fn dijkstra<C: Cell>(
    graph: &Graph,
    to: Node,
    mut observe: impl FnMut(Comparison<C>),
) -> Vec<C> {
    let mut column = filled(C::NO_WAY, graph.len()).await;
    column[to] = C::new(to, Cost::ZERO);
    // Here a cell stands for a node and its own cost, so that the nearest comes out first.
    let mut frontier = BinaryHeap::from([Reverse(column[to])]);

    let mut settle = |column: &mut [C], frontier: &mut BinaryHeap<Reverse<C>>| {
        let Reverse(nearest) = frontier.pop()?;
        let (via, second_leg) = (nearest.next(), column[nearest.next()]);
        // Otherwise it has had its turn, at a lower cost.
        if second_leg.cost() == nearest.cost() {
            for (from, cost) in graph.links_into(via) {
                let (first_leg, before) = (C::new(via, cost), column[from]);
                let comparison = Comparison { from, via, to, first_leg, second_leg, before };
                observe(comparison);
                column[from] = comparison.winner();
                if column[from].cost() < before.cost() {
                    frontier.push(Reverse(C::new(from, column[from].cost())));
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
pub async fn floyd<C: Cell>(graph: &Graph, mut observe: impl FnMut(Comparison<C>)) -> Vec<Vec<C>> {
    let mut table = Vec::new();
    for from in 0..graph.len() {
        let mut row = filled(C::NO_WAY, graph.len()).await;
        for (to, cost) in graph.links(from).chain([(from, Cost::ZERO)]) {
            row[to] = C::new(to, cost);
        }
        table.push(row);
    }
    for via in 0..graph.len() {
        let onward = table[via].clone();
        for (from, row) in table.iter_mut().enumerate() {
            pace(row.len() / 4).await;
            let first_leg = row[via];
            if from == via || first_leg == C::NO_WAY {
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
