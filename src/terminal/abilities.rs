//! What the terminal can show, and what its user wants of that.

use std::env;
use std::io::{self, IsTerminal};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};

use crate::platform::Platform;
use crate::view::{Look, Theme};

/// Why there can be no screen.
#[derive(Debug, thiserror::Error)]
pub enum NoScreen {
    #[error("the visualizer needs a terminal, and standard output isn't one")]
    Redirected,
    #[error(
        "the visualizer needs a terminal that can move its cursor, and this one says TERM=dumb"
    )]
    Dumb,
}

/// The stream, made ready for colour, and whether it wants any.
pub fn open_stream<S: RawStream>(stream: S) -> (AutoStream<S>, bool) {
    let wants_colour = AutoStream::choice(&stream) != ColorChoice::Never;
    // The colour is left out by whoever writes, since stripping it would also change data.
    (AutoStream::always(stream), wants_colour)
}

/// The look that this terminal asks for.
pub fn look() -> Result<Look, NoScreen> {
    if !io::stdout().is_terminal() {
        return Err(NoScreen::Redirected);
    }
    if env::var("TERM").is_ok_and(|term| term == "dumb") {
        return Err(NoScreen::Dumb);
    }
    let (_, wants_colour) = open_stream(io::stdout());
    Ok(Look {
        theme: if wants_colour { Theme::Dark } else { Theme::Mono },
        true_colour: has_true_colour(Platform::HERE, &env::var("COLORTERM").unwrap_or_default()),
        ascii: false,
    })
}

/// Every console since Windows 10 has it, and none says so.
fn has_true_colour(platform: Platform, colorterm: &str) -> bool {
    platform == Platform::Windows || ["truecolor", "24bit"].contains(&colorterm)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_windows_has_true_colour_without_saying_so() {
        assert!(has_true_colour(Platform::Windows, ""));
        assert!(!has_true_colour(Platform::Unix, ""));
        assert!(has_true_colour(Platform::Unix, "truecolor"));
    }
}
