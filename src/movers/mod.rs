//! The movers: the rules by which a troll picks its next step. Each has a file of its own.

mod astar;
mod bfs;
mod chase;
mod crumbs;
mod dijkstra;
mod exec;
mod greedy;
mod jps;
mod line;
mod random;
mod road;
mod trace;
mod trace_sight;
mod wall;
mod waypoint;

mod decision;
mod hand;
mod kind;
mod planner;
mod registry;
mod senses;
mod spec;
#[cfg(test)]
mod testing;
mod trail;
mod weights;

pub(crate) use decision::because;
pub use decision::{Action, Decision, Marks, Reason, Trip, Work};
pub use exec::{Answer, Fault, KIND as EXEC, Program, Request};
pub use hand::Hand;
pub use kind::{Mover, MoverKind, MoverOption, Recipe, Role, Value, Values};
pub use planner::Plan;
pub use random::pick;
pub use registry::{Roster, is_exec};
pub use senses::Senses;
pub use spec::{MoverError, MoverSpec};
pub use trail::Trail;
pub use weights::{Notation, Refusal, Scale, Weight, Weights};
