//! Starting the binary, so that no test depends on the shell that it is run from.

use std::process::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_trollpath");

/// The variables that change what the binary prints. A test that is about one sets it.
pub const OUTPUT_VARIABLES: [&str; 7] =
    ["CI", "CLICOLOR", "CLICOLOR_FORCE", "COLORTERM", "COLUMNS", "GITHUB_WORKSPACE", "NO_COLOR"];

pub fn binary() -> Command {
    let mut command = Command::new(BINARY);
    for name in OUTPUT_VARIABLES {
        command.env_remove(name);
    }
    command
}
