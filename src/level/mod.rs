//! Levels: what they hold, and how they are read and written.

mod alphabet;
mod cells;
pub(crate) mod encoding;
mod expect;
mod file;
pub mod generate;
mod import;
mod item;
mod json;
mod legend;
mod lesson;
mod missing;
mod model;
mod named;
mod patch;
mod problem;
mod read;
mod role;
mod route;
#[cfg(feature = "terminal")]
mod save;
mod script;
mod settings;
mod source;
mod symbols;
mod troll_kind;
mod under;
mod value;
mod write;

pub use expect::{Answer, Bound, Expectation, Expected, Measure, Outcome};
pub use file::{MAX_FILE_BYTES, read_file, read_stream};
pub use item::{Item, ItemKind};
pub use legend::{Format, Legend, Meaning};
pub use lesson::{BuiltIn, Lesson, all_built_in, built_in, is_built_in, lesson};
pub use model::{Level, Waypoint};
pub use patch::{Original, PatchError};
pub use problem::{Code, LevelError, Severity, Warning};
pub use read::{Levels, Project, parse, read};
pub use role::Role;
pub use route::{Route, Tick};
#[cfg(feature = "terminal")]
pub use save::{save, save_new};
pub use script::{Ask, At, Say, Script, When};
pub use settings::{Crowding, Link, PlayerMode, Settings};
pub use source::{Place, SourceMap};
pub use symbols::{Symbol, Symbols};
pub use troll_kind::TrollKind;
pub use value::{Key, SettingError};
pub use write::{write, write_in};
