//! One run at one tick, with everything slow already worked out, so that drawing it never waits.

use std::sync::Arc;

use super::{Frame, Report, Setup, SharedRecord, Troll};
use crate::movers::{MoverKind, Trip};
use crate::search::{Atlas, Node, SearchLog, TableLog};

#[derive(Clone, Debug)]
pub struct Pane {
    pub setup: Arc<Setup>,
    pub frame: Frame,
    pub record: SharedRecord,
    /// How the run will end, once that is known, whether or not this frame has got there.
    pub report: Option<Arc<Report>>,
    pub visitable: usize,
    /// The search behind the first troll's plan.
    pub search: Option<Arc<SearchLog>>,
    pub table: Option<TableExcerpt>,
    /// How the next-hop table was built, if it is small enough to watch.
    pub table_log: Option<Arc<TableLog>>,
}

impl Pane {
    /// The troll that the panel explains. A level always has one.
    pub fn troll(&self) -> &Troll {
        &self.frame.trolls[0]
    }

    pub fn kind(&self) -> &'static MoverKind {
        self.setup.mover_of(0).kind()
    }

    /// How many expansions or updates there are to step through, if there is anything to step inside.
    pub fn steps_inside(&self) -> Option<usize> {
        let of_search = self.search.as_ref().map(|log| log.len());
        of_search.or(self.table_log.as_ref().map(|log| log.len()))
    }

    /// Whether the first troll was asked for a step, as it isn't while asleep or after the catch.
    pub fn has_decided(&self) -> bool {
        self.frame.catcher.is_none() && self.frame.tick >= self.setup.head_start
    }

    /// The report, if this frame has reached the outcome.
    pub fn verdict(&self) -> Option<&Report> {
        self.report.as_deref().filter(|report| self.frame.tick >= report.ticks)
    }
}

/// The whole of a small next-hop table, or the part of a large one that is in use.
#[derive(Clone, Debug)]
pub struct TableExcerpt {
    pub rows: Vec<Node>,
    pub columns: Vec<Node>,
    /// Row by row.
    cells: Vec<Option<Node>>,
}

impl TableExcerpt {
    const WHOLE_UP_TO: usize = 40;

    pub(super) fn around(trip: &Trip, atlas: &Atlas) -> Self {
        let (graph, table) = (atlas.graph(), atlas.table(trip.table));
        let (rows, columns): (Vec<_>, Vec<_>) = match trip.cell {
            _ if graph.len() <= Self::WHOLE_UP_TO => {
                ((0..graph.len()).collect(), (0..graph.len()).collect())
            }
            Some((row, column)) => {
                let onward = trip.nodes.iter().skip(trip.leg).copied().filter(|&node| node != row);
                (std::iter::once(row).chain(onward).take(Self::WHOLE_UP_TO).collect(), vec![column])
            }
            None => Default::default(),
        };
        let pairs = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
        let cells =
            pairs.map(|(row, column)| table.hop(graph, row, column).map(|hop| hop.next)).collect();
        Self { rows, columns, cells }
    }

    /// The next hop in the cell at these places in `rows` and `columns`.
    pub fn cell(&self, row: usize, column: usize) -> Option<Node> {
        self.cells.get(row * self.columns.len() + column).copied().flatten()
    }
}
