//! The library's public face. Everything here will keep working, so it is kept small, and wraps the
//! types that are free to change.

mod level;
mod mover;
mod path;
mod run;

pub use level::{Error, Level};
pub use mover::{BuiltIn, Decision, Mover, Senses};
pub use path::{Path, Pathfinder};
pub use run::Run;
#[cfg(feature = "terminal")]
pub use run::show;
