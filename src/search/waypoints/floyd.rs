//! The whole next-hop table, by Floyd's method.

use super::Graph;
use super::hop::{Cell, Comparison};
use crate::grid::Cost;

/// The table that knows only the links, row by row.
fn links_only(graph: &Graph) -> Vec<Vec<Cell>> {
    let row = |from| {
        let mut row = vec![Cell::NO_WAY; graph.len()];
        for (to, cost) in graph.links(from).chain([(from, Cost::ZERO)]) {
            row[to] = Cell::new(to, cost);
        }
        row
    };
    (0..graph.len()).map(row).collect()
}

/// Offers each node in turn as a stop on the way between every two others.
pub fn rows(graph: &Graph, mut observe: impl FnMut(Comparison)) -> Vec<Vec<Cell>> {
    let mut table = links_only(graph);
    for via in 0..graph.len() {
        let onward = table[via].clone();
        for (from, row) in table.iter_mut().enumerate() {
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
