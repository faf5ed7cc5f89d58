//! The terms in which an algorithm describes itself. The view draws these, and knows no algorithm.

mod exhibit;
mod log;

pub use exhibit::{Exhibit, Inside, Listing, Mark, Pen, Shape, Sheet, Stress};
pub use log::{Event, Log, LogCache, Scores, Seen, Side, Ties};
