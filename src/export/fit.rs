//! How many cells a picture needs. The layout is asked, so none of its rules are repeated here.

use ratatui::layout::{Position, Rect, Size};

use super::CellSize;
use crate::view::{Camera, Chrome, Layout, Scale, Scene};

/// Past this, text is too small for a slide, and the map is zoomed out instead.
const LARGEST: Size = Size::new(180, 60);
/// What the panel and the level's text are written for.
const SMALLEST_WITH_PANEL: Size = Size::new(80, 24);

/// The smallest size that shows the whole map and the legend, with a panel for each mover if it can.
pub fn fitted_size(scene: &Scene) -> Size {
    let scale = whole_map(scene, LARGEST).scale.unwrap_or(Scale::Tiles(1));
    let is_enough = |width, height| {
        layout(scene, Size { width, height }).is_some_and(|layout| {
            scale.fits(&scene.level.grid, least_room(&layout)) && !layout.legend.is_empty()
        })
    };
    let smallest =
        if scene.chrome == Chrome::Bare { Layout::SMALLEST } else { SMALLEST_WITH_PANEL };
    let width_at = |height| least(smallest.width, LARGEST.width, |width| is_enough(width, height));
    let height_at =
        |width| least(smallest.height, LARGEST.height, |height| is_enough(width, height));

    // Panes can stand in one row or in two, so it matters which way is squeezed first.
    let (narrowest, lowest) = (width_at(LARGEST.height), height_at(LARGEST.width));
    let tall = Size::new(narrowest, height_at(narrowest));
    let wide = Size::new(width_at(lowest), lowest);
    let mut enough: Vec<_> =
        [tall, wide].into_iter().filter(|size| is_enough(size.width, size.height)).collect();
    let panels = |size| layout(scene, size).map(|layout| layout.panels.len());
    enough.sort_by_key(|&size| (panels(size), CellSize::for_slide(size)));
    enough.pop().unwrap_or(LARGEST)
}

/// A camera that shows all of the map in every pane.
pub fn whole_map(scene: &Scene, size: Size) -> Camera {
    Camera {
        scale: layout(scene, size).and_then(|layout| zoomed_out(scene, &layout)),
        centre: None,
    }
}

fn layout(scene: &Scene, size: Size) -> Option<Layout> {
    Layout::of(scene, Rect::from((Position::ORIGIN, size)))
}

/// None if the map fits as it is.
fn zoomed_out(scene: &Scene, layout: &Layout) -> Option<Scale> {
    let furthest = Scale::ladder(&scene.level.grid, least_room(layout)).pop();
    furthest.filter(|scale| matches!(scale, Scale::Patches(_)))
}

fn least_room(layout: &Layout) -> Size {
    let rooms = layout.maps.iter().filter_map(|&(pane, _)| layout.room(pane));
    rooms.fold(Size::MAX, |least, room| {
        Size::new(least.width.min(room.width), least.height.min(room.height))
    })
}

/// Bisects for the least value that is enough; `high` if there is none.
fn least(mut low: u16, mut high: u16, is_enough: impl Fn(u16) -> bool) -> u16 {
    while low < high {
        let middle = low.midpoint(high);
        if is_enough(middle) { high = middle } else { low = middle + 1 }
    }
    high
}
