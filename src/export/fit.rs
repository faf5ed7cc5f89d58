//! How many cells a picture needs. The layout is asked, so none of its rules are repeated here.

use ratatui::layout::{Position, Rect, Size};

use super::CellSize;
use crate::view::{Camera, Chrome, Layout, MapPlace, Scale, Scene};

/// A 1080p slide in text that the back of a room can read.
const SLIDE: Size = Size::new(160, 45);
/// Past this, text is too small for any slide, and the map is zoomed out instead.
const LARGEST: Size = Size::new(180, 60);

/// The columns and the rows that keep a figure from looking cramped.
const AIR: Size = Size::new(3, 4);

/// A size that shows the whole map, with its axes and its legend. If it `is_text` that is the
/// smallest, and otherwise it has the largest tiles that a slide has room for.
pub fn fitted_size(scene: &Scene, is_text: bool) -> Size {
    let least = whole_map(scene, LARGEST).scale.unwrap_or(Scale::FULL_SIZE);
    let smallest = || squeezed(scene, least, LARGEST).unwrap_or(LARGEST);
    if is_text {
        return smallest();
    }
    let mut sizes = Scale::sizes(scene.look).filter(|it| matches!(it, Scale::Tiles(8 | 6 | 4 | 3)));
    let large = sizes.find_map(|scale| squeezed(scene, scale, SLIDE));
    large.map_or_else(smallest, |Size { width, height }| {
        Size::new((width + AIR.width).min(SLIDE.width), (height + AIR.height).min(SLIDE.height))
    })
}

fn squeezed(scene: &Scene, scale: Scale, limit: Size) -> Option<Size> {
    let is_enough = |width, height| {
        let Some(Layout { body, .. }) = layout(scene, Size { width, height }) else { return false };
        let is_explained = |map: &MapPlace| {
            let has_panel =
                body.panels.iter().any(|&(pane, panel)| pane == map.pane && panel.height > 3);
            has_panel || map.has_strip || scene.chrome == Chrome::Bare
        };
        // Larger tiles are worth no more than the room for their axes.
        let has_axes = |map: &MapPlace| map.has_axes || scale == Scale::FULL_SIZE;
        scale.fits(&scene.level.grid, least_room(&body.maps))
            && body.maps.iter().all(|map| is_explained(map) && has_axes(map))
    };
    let smallest = if scene.chrome == Chrome::Bare { Layout::SMALLEST } else { Layout::USUAL };
    // Not a bisection: the layout changes shape as it grows, so more room is not always enough.
    let width_at = |height| (smallest.width..=limit.width).find(|&width| is_enough(width, height));
    let height_at =
        |width| (smallest.height..=limit.height).find(|&height| is_enough(width, height));
    // Panes can stand in one row or in two, so it matters which way is squeezed first.
    let tall = width_at(limit.height).and_then(|width| Some(Size::new(width, height_at(width)?)));
    let wide = height_at(limit.width).and_then(|height| Some(Size::new(width_at(height)?, height)));
    tall.into_iter().chain(wide).max_by_key(|&size| CellSize::for_slide(size))
}

/// A camera that shows all of the map in every pane.
pub fn whole_map(scene: &Scene, size: Size) -> Camera {
    let furthest = |layout: Layout| {
        Scale::ladder(&scene.level.grid, least_room(&layout.body.maps), scene.look).pop()
    };
    let scale = layout(scene, size).and_then(furthest).filter(|it| matches!(it, Scale::Patches(_)));
    Camera { scale, centre: None }
}

fn layout(scene: &Scene, size: Size) -> Option<Layout> {
    Layout::of(scene, Rect::from((Position::ORIGIN, size)))
}

fn least_room(maps: &[MapPlace]) -> Size {
    maps.iter().fold(Size::MAX, |least, MapPlace { room, .. }| {
        Size::new(least.width.min(room.width), least.height.min(room.height))
    })
}
