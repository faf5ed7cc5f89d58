//! Pictures of a run, for slides and pages. Each is drawn from the same buffer as the screen.

mod fit;
mod font;
mod format;
mod picture;
mod raster;
mod shapes;

pub mod gif;
pub mod svg;

pub use fit::{fitted_size, whole_map};
pub use font::Font;
pub use format::{Format, encode_png, encode_txt};
pub use gif::{Reel, thinned_ticks};
pub use picture::Picture;
pub use raster::CellSize;
