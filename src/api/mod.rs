//! The library's public face. Everything here will keep working, so it is kept small, and wraps the
//! types that are free to change.

mod error;
mod level;
mod path;
mod run;

pub use error::Error;
pub use level::Level;
pub use path::{Path, Pathfinder};
pub use run::{Decision, Run};
