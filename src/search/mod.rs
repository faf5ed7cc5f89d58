//! Searches on the grid, the waypoint graph and its next-hop table.
