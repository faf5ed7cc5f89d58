//! Pictures of a run, for slides and pages. Each is drawn from the same buffer as the screen.

mod fit;
mod font;
mod format;
mod palette;
mod picture;
mod raster;
mod reel;
mod shapes;

pub mod gif;
pub mod png;
pub mod svg;
pub mod txt;

pub use fit::{fitted_size, whole_map};
pub use font::Font;
pub use format::Format;
pub use picture::Picture;
pub use raster::CellSize;
pub use reel::{Reel, thinned_ticks};
