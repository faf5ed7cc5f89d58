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
    let with_panels = |panels| squeezed(scene, scale, panels);
    with_panels(scene.movers.len()).or_else(|| with_panels(0)).unwrap_or(LARGEST)
}

fn squeezed(scene: &Scene, scale: Scale, panels: usize) -> Option<Size> {
    let is_enough = |width, height| {
        layout(scene, Size { width, height }).is_some_and(|layout| {
            scale.fits(&scene.level.grid, least_room(&layout))
                && layout.panels.len() >= panels
                && !layout.legend.is_empty()
        })
    };
    let smallest =
        if scene.chrome == Chrome::Bare { Layout::SMALLEST } else { SMALLEST_WITH_PANEL };
    // Not a bisection: the layout changes shape as it grows, so more room is not always enough.
    let width_at =
        |height| (smallest.width..=LARGEST.width).find(|&width| is_enough(width, height));
    let height_at =
        |width| (smallest.height..=LARGEST.height).find(|&height| is_enough(width, height));

    // Panes can stand in one row or in two, so it matters which way is squeezed first.
    let tall = width_at(LARGEST.height).and_then(|width| Some(Size::new(width, height_at(width)?)));
    let wide =
        height_at(LARGEST.width).and_then(|height| Some(Size::new(width_at(height)?, height)));
    tall.into_iter().chain(wide).max_by_key(|&size| CellSize::for_slide(size))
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
