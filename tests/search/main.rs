//! The searches and the waypoint graph, against other implementations and brute force.
#![cfg(test)]

mod logs;
mod maps;
mod paths;
mod tables;
mod waypoints;
