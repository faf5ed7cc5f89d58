//! Searches on the grid, the waypoint graph and its next-hop table.
//!
//! Start with `best_first.rs`: its one loop is A*, Dijkstra's search, breadth-first search, greedy
//! search and jump point search.

mod atlas;
mod best_first;
mod distances;
mod frontier;
mod jumps;
mod path;
mod runs;
mod search_log;
mod steps;

mod strategy;
mod visits;
mod waypoints;

pub use atlas::Atlas;
pub use distances::{distances_from, distances_to};
pub use path::{Found, Path, Query, Scratch, cheapest_path, find_path, jps_applies};
pub use search_log::{SearchLog, Seen, record_search};
pub use strategy::{Heuristic, Scores, Strategy};
pub use waypoints::{
    BadLink, Graph, Hop, LinkFault, Node, Table, TableLog, TableMethod, TableUpdate, record_table,
};
