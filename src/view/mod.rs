//! Drawing a [`Scene`] into a buffer of cells. Nothing here changes state or works out a mover's logic.

mod caption;
mod compare;
mod inspect;
mod layout;

mod map;
mod panel;
mod picture;
mod popup;
mod scene;
mod symbol;
mod text;
mod theme;
mod timeline;
mod viewport;

pub use layout::{Layout, MOST_PANES};
pub use panel::WORST_STARTS;
pub use scene::{
    BRUSHES, Brush, Chrome, Editing, Guess, Hint, List, Notice, Overlay, Overlays, Placement,
    Popup, Quiz, Row, Scene, Study, Tone, Tool,
};
pub use theme::{Ink, Look, Theme};
pub use timeline::Bar;
pub use viewport::{Camera, Scale, Viewport};
