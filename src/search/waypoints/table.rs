//! The next-hop table. Row: where I am. Column: where I'm going. Cell: the node to go to next.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::hop::Cell;
use super::{Graph, Hop, Node, dijkstra, floyd};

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

/// Filled in outside the lock, so that threads wait only for the column that they need.
type Column = Arc<OnceLock<Vec<Cell>>>;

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

    pub fn new(graph: &Graph, method: TableMethod) -> Self {
        Self(if method == TableMethod::Floyd && graph.len() <= Self::MOST_FLOYD_NODES {
            Cells::Rows(floyd::rows(graph, |_| ()))
        } else {
            Cells::Columns(Mutex::default())
        })
    }

    /// The hop from `from` toward `to`, if there is a way. `graph` is the one that it was made for.
    pub fn hop(&self, graph: &Graph, from: Node, to: Node) -> Option<Hop> {
        if from.max(to) >= graph.len() {
            return None;
        }
        match &self.0 {
            Cells::Rows(rows) => rows[from][to].hop(),
            Cells::Columns(columns) => {
                let room = Self::MOST_CELLS / graph.len();
                let column = columns.lock().unwrap_or_else(PoisonError::into_inner).get(to, room);
                column.get_or_init(|| dijkstra::column(graph, to, |_| ()))[from].hop()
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
