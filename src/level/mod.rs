//! Levels: what they hold, their settings, and trollpath's own file format.

mod alphabet;
pub(crate) mod cells;
mod choice;
mod code;
pub(crate) mod encoding;
mod expect;
pub(crate) mod file;
pub mod generate;
pub(crate) mod header;
mod item;
pub(crate) mod legend;
mod lesson;
mod line_ranges;
pub(crate) mod missing;
mod model;
mod named;
mod problem;
mod project;
mod role;
mod route;
#[cfg(feature = "terminal")]
mod save;
mod script;
mod settings;
pub(crate) mod sheet;
pub(crate) mod source;
pub(crate) mod symbols;
mod table;
mod troll_kind;
pub(crate) mod under;
pub(crate) mod value;
mod write;

pub use choice::Choice;
pub use code::{Code, Severity};
pub use expect::{Answer, Bound, Expectation, Expected, Measure, Outcome};
pub use file::{MAX_FILE_BYTES, read_file, read_stream};
pub use item::{Item, ItemKind};
pub use legend::{Format, Legend, Meaning};
pub use lesson::{BuiltIn, Lesson, all_built_in, built_in, is_built_in, lesson};
pub use line_ranges::LineRanges;
pub use model::{Level, Waypoint};
pub use problem::{LevelError, Warning};
pub use project::{Neighbours, Project};
pub use role::Role;
pub use route::{Route, Tick};
#[cfg(feature = "terminal")]
pub use save::{save, save_new};
pub use script::{Ask, At, Say, Script, When};
pub use settings::{Crowding, Key, Link, PlayerMode, Settings};
pub use source::{Place, SourceMap};
pub use symbols::{Symbol, Symbols};
pub use table::{Scope, Takes};
pub use troll_kind::TrollKind;
pub use value::SettingError;
pub use write::{write, write_in};
