//! What the page and the worker say to each other. The page's types are generated from these.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Resize {
        columns: u16,
        rows: u16,
    },
    /// `key` is as a `KeyboardEvent` has it.
    Key {
        key: String,
        has_shift: bool,
        has_ctrl: bool,
    },
    Mouse {
        gesture: Gesture,
        column: u16,
        row: u16,
    },
    Paste {
        text: String,
    },
    Open {
        files: Vec<GivenFile>,
    },
    /// What follows the `#` of an address.
    Follow {
        fragment: String,
    },
    /// Goes to the lesson of that number, from 0, or with none to the user's own levels.
    Shelf {
        lesson: Option<usize>,
    },
    MakeLink,
    MakePage,
    /// Something that the page has to say.
    Tell {
        text: String,
        is_error: bool,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Gesture {
    Press,
    PressRight,
    Drag,
    Release,
    ScrollUp,
    ScrollDown,
    ScrollLeft,
    ScrollRight,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct GivenFile {
    pub name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Reply {
    Frame(Box<Frame>),
    Download {
        name: String,
        #[serde(with = "serde_bytes")]
        #[tsify(type = "Uint8Array<ArrayBuffer>")]
        bytes: Vec<u8>,
    },
    Link {
        fragment: String,
    },
    /// What a copy of the page is to have in the place of this one's contents.
    Page {
        html: String,
    },
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    pub columns: u16,
    pub rows: u16,
    /// What brings the terminal's letters from the last frame to this one.
    pub ansi: String,
    /// The image behind them: RGBA, with 2x2 pixels to a cell.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub paper: Vec<u8>,
    /// The picture in words.
    pub texts: Vec<Text>,
    pub colours: Colours,
    /// The lesson on screen, from 0; none for the user's own levels.
    pub lesson: Option<usize>,
    pub has_own_levels: bool,
    pub part: Part,
    pub activity: Activity,
    pub has_unsaved_edits: bool,
}

/// What the user is to do, which decides the buttons of a touch screen.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    Watch,
    /// Give a direction: a guess, or a move in a chase.
    Point,
    Puzzle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Activity {
    Idle,
    Working,
    Playing,
}

/// What the element of that id says.
#[derive(Debug, Serialize, Tsify)]
pub struct Text {
    pub id: &'static str,
    pub text: String,
}

/// The theme, as CSS writes colours.
#[derive(Debug, Serialize, Tsify)]
pub struct Colours {
    pub page: String,
    pub panel: String,
    pub text: String,
    pub accent: String,
}
