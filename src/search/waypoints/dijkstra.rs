//! One column of the next-hop table, by Dijkstra's search backward from its node.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::hop::{Cell, Comparison};
use super::{Graph, Node};
use crate::grid::Cost;

/// Every node's hop toward `to`.
pub fn column(graph: &Graph, to: Node, mut observe: impl FnMut(Comparison)) -> Vec<Cell> {
    let mut column = vec![Cell::NO_WAY; graph.len()];
    column[to] = Cell::new(to, Cost::ZERO);
    // Here a cell stands for a node and its own cost, so that the nearest comes out first.
    let mut frontier = BinaryHeap::from([Reverse(column[to])]);

    while let Some(Reverse(nearest)) = frontier.pop() {
        let via = nearest.next();
        let second_leg = column[via];
        if second_leg.cost() < nearest.cost() {
            continue; // It has had its turn, at that lower cost.
        }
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
    column
}
