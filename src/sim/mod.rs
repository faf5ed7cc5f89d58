//! Runs: the tick, the player, outcomes, and going back and forth in time.

mod frame;
mod judge;
mod loops;
mod player;
mod record;
mod report;
mod run;
mod setup;
mod stage;
mod timeline;

pub use frame::{Frame, Troll};
pub use judge::{Ending, Verdict};
pub use record::Visits;
pub use report::Report;
pub use run::Run;
pub use setup::{Actor, Cast, Setup};
pub use stage::{Pane, Snapshot, Stage};
pub use timeline::{History, Timeline};
