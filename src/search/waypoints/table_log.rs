//! The building of a table on record, so that it can be shown one comparison at a time.

use super::hop::Comparison;
use super::{Graph, Hop, Node, TableMethod, TableUpdate, dijkstra, floyd};
use crate::grid::Cost;

#[derive(Debug)]
pub struct TableLog {
    method: TableMethod,
    nodes: usize,
    updates: Vec<TableUpdate>,
    /// Row by row, each value that a cell took, with the number of updates made by then.
    histories: Vec<Vec<(usize, Hop)>>,
}

/// Builds the table as [`Table`](super::Table) does, and watches. Dijkstra's method starts with
/// only the diagonal filled in, and Floyd's with the links too.
pub fn record_table(graph: &Graph, method: TableMethod) -> Option<TableLog> {
    let nodes = graph.len();
    if nodes > TableLog::MOST_NODES {
        return None;
    }
    let histories = vec![Vec::new(); nodes * nodes];
    let mut log = TableLog { method, nodes, updates: Vec::new(), histories };
    for node in 0..nodes {
        log.set(node, node, Hop { next: node, cost: Cost::ZERO });
    }
    match method {
        TableMethod::Dijkstra => {
            for to in 0..nodes {
                dijkstra::column(graph, to, |comparison| log.note(comparison));
            }
        }
        TableMethod::Floyd => {
            for from in 0..nodes {
                graph.links(from).for_each(|(next, cost)| log.set(from, next, Hop { next, cost }));
            }
            floyd::rows(graph, |comparison| {
                // The way through its own end is the cell itself.
                if comparison.via != comparison.to {
                    log.note(comparison);
                }
            });
        }
    }
    Some(log)
}

impl TableLog {
    pub const MOST_NODES: usize = 64;

    pub const fn method(&self) -> TableMethod {
        self.method
    }

    pub const fn nodes(&self) -> usize {
        self.nodes
    }

    /// How many updates there are.
    pub const fn len(&self) -> usize {
        self.updates.len()
    }

    pub const fn is_empty(&self) -> bool {
        self.updates.is_empty()
    }

    pub fn update(&self, index: usize) -> Option<TableUpdate> {
        self.updates.get(index).copied()
    }

    /// A cell as it stood after `done` updates.
    pub fn cell(&self, from: Node, to: Node, done: usize) -> Option<Hop> {
        if from.max(to) >= self.nodes {
            return None;
        }
        let history = &self.histories[from * self.nodes + to];
        history.iter().rfind(|&&(since, _)| since <= done).map(|&(_, hop)| hop)
    }

    fn note(&mut self, comparison: Comparison) {
        if let Some(update) = comparison.update() {
            self.updates.push(update);
            if update.before != Some(update.after) {
                self.set(update.from, update.to, update.after);
            }
        }
    }

    fn set(&mut self, from: Node, to: Node, hop: Hop) {
        self.histories[from * self.nodes + to].push((self.updates.len(), hop));
    }
}
