//! Drawing a [`Scene`] into a buffer of cells. Nothing here changes state or works out a mover's logic.

mod ascii;
mod caption;
mod compare;
mod header;
mod inspect;
mod layout;
mod legend;
mod map;
mod panel;
mod popup;
mod scene;
mod screen;
mod symbol;
mod text;
mod theme;
mod timeline;
mod viewport;

pub use layout::{Layout, MOST_PANES};
pub use panel::WORST_STARTS;
pub use popup::{List, Placement, Popup, Row};
pub use scene::{
    BRUSHES, Brush, Chrome, Easel, Guess, Hint, Notice, Overlay, Overlays, Quiz, Scene, Study,
    Tone, Tool,
};
pub use theme::{Ink, Look, Theme};
pub use timeline::Bar;
pub use viewport::{Camera, Scale, Viewport};
