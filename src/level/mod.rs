//! Levels: what they hold, and how they are read and written.

mod expect;
mod model;
mod route;
mod settings;

pub use expect::{Expectation, Expected, Outcome};
pub use model::{Level, Waypoint};
pub use route::Route;
pub use settings::{Link, PlayerMode, Settings, Tick};
