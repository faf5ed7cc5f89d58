//! The waypoint graph, and the table that says which node to go to next.

mod corners;
mod graph;
mod hops;
mod links;
mod placed;
mod places;
mod table;

pub use graph::Graph;
pub use hops::Hop;
pub use placed::{BadLink, LinkFault};
pub use places::Node;
pub use table::{Table, TableMethod, record_table};
