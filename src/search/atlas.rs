//! All that is worked out once for a level, and only when it is first needed.

use std::sync::{Arc, OnceLock};

use super::jumps::JumpPoints;
use super::{Graph, Table, TableMethod};
use crate::grid::{Board, Grid, Moves, Regions, Tile};
use crate::level::{Level, Link, Waypoint};

/// What every troll and every thread shares.
#[derive(Debug)]
pub struct Atlas {
    grid: Arc<Grid>,
    moves: Moves,
    waypoints: Vec<Waypoint>,
    links: Option<Vec<Link>>,
    board: OnceLock<Board>,
    regions: OnceLock<Arc<Regions>>,
    has_swamp: OnceLock<bool>,
    jump_points: OnceLock<JumpPoints>,
    graph: OnceLock<Graph>,
    by_dijkstra: OnceLock<Table>,
    by_floyd: OnceLock<Table>,
}

impl Atlas {
    pub fn new(level: &Level) -> Self {
        Self {
            waypoints: level.waypoints.clone(),
            links: level.settings.links.clone(),
            ..Self::of_grid(Arc::clone(&level.grid), level.settings.moves.unwrap_or_default())
        }
    }

    /// The atlas of a bare map, with no waypoints of its own.
    pub fn of_grid(grid: Arc<Grid>, moves: Moves) -> Self {
        Self {
            grid,
            moves,
            waypoints: Vec::new(),
            links: None,
            board: OnceLock::new(),
            regions: OnceLock::new(),
            has_swamp: OnceLock::new(),
            jump_points: OnceLock::new(),
            graph: OnceLock::new(),
            by_dijkstra: OnceLock::new(),
            by_floyd: OnceLock::new(),
        }
    }

    /// Whether `level` would have the same atlas, and so can use this one.
    pub fn suits(&self, level: &Level) -> bool {
        Arc::ptr_eq(&self.grid, &level.grid)
            && self.moves == level.settings.moves.unwrap_or_default()
            && self.waypoints == level.waypoints
            && self.links == level.settings.links
    }

    pub fn board(&self) -> &Board {
        self.board.get_or_init(|| Board::new(Arc::clone(&self.grid), self.moves))
    }

    pub fn regions(&self) -> &Regions {
        self.shared_regions()
    }

    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self, &self.waypoints, self.links.as_deref()))
    }

    /// The graph if it is ready, for a caller that must not wait.
    pub fn built_graph(&self) -> Option<&Graph> {
        self.graph.get()
    }

    pub fn table(&self, method: TableMethod) -> &Table {
        let table = match method {
            TableMethod::Dijkstra => &self.by_dijkstra,
            TableMethod::Floyd => &self.by_floyd,
        };
        table.get_or_init(|| Table::new(self.graph(), method))
    }

    pub(super) fn shared_regions(&self) -> &Arc<Regions> {
        self.regions.get_or_init(|| Arc::new(Regions::of(&self.grid)))
    }

    /// Without swamp, a step costs its length wherever it is taken.
    pub(super) fn has_swamp(&self) -> bool {
        *self.has_swamp.get_or_init(|| self.grid.tiles().contains(&Tile::Swamp))
    }

    pub(super) fn jump_points(&self) -> &JumpPoints {
        self.jump_points.get_or_init(|| JumpPoints::of(self.board()))
    }
}
