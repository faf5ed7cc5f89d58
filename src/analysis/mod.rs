//! What can be learnt from many runs, or from none.

pub mod expectations;
pub mod scenario;
