//! The command line: one file per subcommand.

pub mod diagnostic;
pub mod settings_flags;
pub mod source;
