//! Runs: the tick, the player, outcomes, and going back and forth in time.

mod frame;
mod judge;
mod pane;
mod player;
mod record;
mod report;
mod run;
mod setup;
mod stage;
mod timeline;

pub use frame::{Frame, Tools, Troll};
pub use judge::{Ending, Verdict};
pub use pane::Pane;
pub use record::{SharedRecord, Visits};
pub use report::Report;
pub use run::Run;
pub use setup::{Cast, Setup};
pub use stage::{Snapshot, Stage, When};
pub use timeline::Timeline;
