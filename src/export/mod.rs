//! Pictures of a run, for slides and pages. Each is drawn from the same buffer as the screen.
//! For exams there are also a blank grid, and the table that answers it, and for games the waypoints.

mod fit;
mod font;
mod format;
mod navigation;
mod picture;
mod raster;
mod shapes;

pub mod answer_key;
pub mod gif;
pub mod svg;
pub mod worksheet;

pub use fit::{fitted_size, whole_map};
pub use font::Font;
pub use format::{Format, encode_png, encode_txt};
pub use gif::thinned_ticks;
pub use navigation::Navigation;
pub use picture::Picture;
pub use raster::CellSize;
