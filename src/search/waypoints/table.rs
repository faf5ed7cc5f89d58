//! The next-hop table. Row: where I am. Column: where I'm going. Cell: the node to go to next.

use std::collections::VecDeque;
use std::sync::Arc;

use async_lock::OnceCell;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::hops::{Cell, Comparison, Hop, dijkstra, floyd};
use super::places::Node;
use crate::explain::{Event, Log};
use crate::grid::{Cost, Pos};

/// Both give the same table: of equally cheap ways, the one whose next node is first by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TableMethod {
    Dijkstra,
    Floyd,
}

#[derive(Debug)]
pub struct Table(Cells);

#[derive(Debug)]
enum Cells {
    /// Floyd's method can only work out every row at once.
    Rows(Vec<Vec<Cell>>),
    /// Dijkstra's works out each column when it is first asked for.
    Columns(Mutex<Columns>),
}

/// Filled in outside the lock, so that jobs wait only for the column that they need.
type Column = Arc<OnceCell<Vec<Cell>>>;

#[derive(Debug, Default)]
struct Columns {
    kept: FxHashMap<Node, Column>,
    oldest_first: VecDeque<Node>,
}

impl Table {
    /// Past this many nodes Floyd's method would take too long, and Dijkstra's stands in for it.
    pub const MOST_FLOYD_NODES: usize = 2000;
    /// 64 MB of columns are kept.
    const MOST_CELLS: usize = 8_000_000;

    pub async fn new(graph: &Graph, method: TableMethod) -> Self {
        Self(if method == TableMethod::Floyd && graph.len() <= Self::MOST_FLOYD_NODES {
            Cells::Rows(floyd(graph, |_| ()).await)
        } else {
            Cells::Columns(Mutex::default())
        })
    }

    /// The hop from `from` toward `to`, if there is a way. `graph` is the one that it was made for.
    pub async fn hop(&self, graph: &Graph, from: Node, to: Node) -> Option<Hop> {
        if from.max(to) >= graph.len() {
            return None;
        }
        match &self.0 {
            Cells::Rows(rows) => rows[from][to].hop(),
            Cells::Columns(columns) => {
                let room = Self::MOST_CELLS / graph.len();
                let column = columns.lock().get(to, room);
                column.get_or_init(|| dijkstra(graph, to, |_| ())).await[from].hop()
            }
        }
    }
}

impl Columns {
    fn get(&mut self, to: Node, room: usize) -> Column {
        if let Some(column) = self.kept.get(&to) {
            return Arc::clone(column);
        }
        if self.kept.len() >= room
            && let Some(oldest) = self.oldest_first.pop_front()
        {
            self.kept.remove(&oldest);
        }
        self.oldest_first.push_back(to);
        Arc::clone(self.kept.entry(to).or_default())
    }
}

/// Builds the table as [`Table`] does, and logs it, with each cell at its column and its row.
/// Dijkstra's method starts with only the diagonal filled in, and Floyd's with the links too.
pub async fn record_table(graph: &Graph, method: TableMethod) -> Log {
    let cell = |from: Node, to: Node| Pos::new(to as i32, from as i32);
    let mut log = Log::new(graph.len() as i32, graph.len() as i32);
    for from in 0..graph.len() {
        let links = graph.links(from).filter(|_| method == TableMethod::Floyd);
        for (next, cost) in links.chain([(from, Cost::ZERO)]) {
            log.push(cell(from, next), Event::Filled { next, cost });
        }
    }
    let mut note = |comparison: Comparison| {
        let Comparison { from, via, to, first_leg, second_leg, before } = comparison;
        // To Floyd, the way through its own end is the cell itself.
        let is_idle = from == to || via == to && method == TableMethod::Floyd;
        if let (false, Some(first), Some(second)) = (is_idle, first_leg.hop(), second_leg.hop()) {
            log.push(cell(from, to), Event::Tried { via, legs: [first.cost, second.cost] });
            if let after = comparison.winner()
                && after != before
            {
                log.push(cell(from, to), Event::Filled { next: after.next(), cost: after.cost() });
            }
        }
    };
    match method {
        TableMethod::Floyd => _ = floyd(graph, note).await,
        TableMethod::Dijkstra => {
            for to in 0..graph.len() {
                dijkstra(graph, to, &mut note).await;
            }
        }
    }
    log
}
