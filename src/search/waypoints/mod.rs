//! The waypoint graph, and the table that says which node to go to next.

mod corners;
mod dijkstra;
mod floyd;
mod graph;
mod hop;
mod links;
mod placed;
mod places;
mod table;
mod table_log;

pub use graph::{Graph, Node};
pub use hop::{Hop, TableUpdate};
pub use placed::{BadLink, LinkFault};
pub use table::{Table, TableMethod};
pub use table_log::{TableLog, record_table};
