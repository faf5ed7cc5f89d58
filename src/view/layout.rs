//! Where everything goes. The mouse asks the same layout that the drawing does.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout as Split, Margin, Position, Rect, Size};

use super::{Chrome, Scale, Scene, Study, Viewport, caption};
use crate::grid::{Grid, Pos};

/// How many runs can be shown side by side.
pub const MOST_PANES: usize = 4;

/// The panel under a map: its borders, three rows of reason and three of weights.
const STRIP: u16 = 7;
/// The tallest that a panel under a map needs to be.
const TALL_STRIP: u16 = 14;
/// A pane any narrower has no room for a panel of its own.
const NARROWEST_STRIP: u16 = 32;
/// The least [`closeness`] at which every tile has cells of its own.
const FULL_SIZE: u16 = 2;
const NARROWEST_MAP: u16 = 24;
const NARROWEST_FOR_SIDE_PANEL: u16 = 64;

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub header: Rect,
    /// The pane that each box shows, and the box with its border.
    pub maps: Vec<(usize, Rect)>,
    pub panels: Vec<(usize, Rect)>,
    /// Whether the panels hang under the maps and share a border with them.
    pub is_stacked: bool,
    pub comparison: Rect,
    pub caption: Rect,
    pub legend: Rect,
    pub timeline: Rect,
    pub footer: Rect,
}

impl Layout {
    pub const SMALLEST: Size = Size::new(40, 14);

    /// None if `area` is too small.
    pub fn of(scene: &Scene, area: Rect) -> Option<Self> {
        if area.width < Self::SMALLEST.width || area.height < Self::SMALLEST.height {
            return None;
        }
        let is_full = scene.chrome != Chrome::Bare;
        let rows = |is_shown: bool, rows: u16| Constraint::Length(if is_shown { rows } else { 0 });
        let caption_rows = caption::rows(scene, area.width - 2).min((area.height - 8) / 5);
        let [header, body, caption, legend, timeline, footer] = Split::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            rows(is_full, caption_rows),
            rows(!is_full || area.height >= 22 + caption_rows, 1),
            rows(is_full, 1),
            rows(scene.chrome == Chrome::Screen, 1),
        ])
        .areas(area);
        let [header, caption, legend, timeline, footer] =
            [header, caption, legend, timeline, footer].map(|row| row.inner(Margin::new(1, 0)));
        let mut layout = Self { header, caption, legend, timeline, footer, ..Self::default() };

        let panes = match scene.study {
            Study::Watch => 0..scene.movers.len().max(1),
            _ => scene.focus..scene.focus + 1,
        };
        if !is_full {
            layout.maps = boxes(&scene.level.grid, body, panes);
        } else if area.width >= NARROWEST_FOR_SIDE_PANEL
            && (panes.len() == 1 || is_crowded(&scene.level.grid, body, panes.clone()))
        {
            let panel_width =
                if area.width < 100 { 32 } else { (area.width * 3 / 10).clamp(40, 56) };
            let [map, side] =
                Split::horizontal([Constraint::Fill(1), Constraint::Length(panel_width)])
                    .areas(body);
            (layout.maps, layout.panels) =
                (boxes(&scene.level.grid, map, panes), vec![(scene.focus, side)]);
        } else {
            layout.stack(scene, body, panes);
        }
        Some(layout)
    }

    /// Maps above, panels below, and a comparison under those if there is room.
    fn stack(&mut self, scene: &Scene, body: Rect, panes: Range<usize>) {
        let grid = &scene.level.grid;
        let least_strip = STRIP.min(body.height / 2 - 1);
        let above = |rows: u16| Rect { height: body.height - rows, ..body };
        let scale_above = |rows: u16| closeness(grid, &boxes(grid, above(rows), panes.clone()));

        // Words get more room only while that costs the maps nothing, or while the maps can't fit anyway.
        let best = scale_above(least_strip);
        let most = if best >= FULL_SIZE { body.height - 3 } else { body.height / 2 };
        let is_free = |rows: u16| rows <= most && scale_above(rows) == best;
        let comparison = if panes.len() > 1 { panes.len() as u16 + 3 } else { 0 };
        let comparison = if is_free(least_strip + comparison) { comparison } else { 0 };
        let strip = (least_strip..=TALL_STRIP)
            .rfind(|strip| is_free(strip + comparison))
            .unwrap_or(least_strip);

        let maps = above(strip + comparison);
        self.is_stacked = true;
        self.maps = boxes(grid, maps, panes);
        self.comparison = Rect { y: maps.bottom() + strip, height: comparison, ..body };
        let under = |map: Rect| Rect { y: maps.bottom() - 1, height: strip + 1, ..map };
        self.panels =
            if self.maps.iter().all(|(_, map)| map.y == maps.y && map.width >= NARROWEST_STRIP) {
                self.maps.iter().map(|&(pane, map)| (pane, under(map))).collect()
            } else {
                self.is_stacked = false;
                vec![(scene.focus, Rect { y: maps.bottom(), height: strip, ..body })]
            };
    }

    pub fn viewport(&self, scene: &Scene, pane: usize) -> Option<Viewport> {
        let room = self.room(pane)?;
        let inside = || scene.exhibit(scene.pane(pane)?).centre;
        let troll = || {
            scene.pane(pane).map(|pane| pane.troll().at).or(scene
                .level
                .troll_starts()
                .first()
                .copied())
        };
        let subject = scene.cursor.or_else(inside).or_else(troll).unwrap_or_default();
        let (grid, mut camera) = (&scene.level.grid, scene.camera);
        let fits = |scale: Scale| scale.fits(grid, room.as_size());
        // Three or four runs are compared best as wholes.
        if self.maps.len() > 2 && !fits(Scale::Tiles(1)) && fits(Scale::Patches(1)) {
            camera.scale.get_or_insert(Scale::Patches(1));
        }
        Some(Viewport::new(grid, room, camera, subject))
    }

    /// The inside of a pane's box.
    pub fn room(&self, pane: usize) -> Option<Rect> {
        self.maps
            .iter()
            .find(|(shown, _)| *shown == pane)
            .map(|(_, map)| map.inner(Margin::new(1, 1)))
    }

    /// The pane and the tile under that cell of the screen.
    pub fn tile_at(&self, scene: &Scene, cell: Position) -> Option<(usize, Pos)> {
        self.maps
            .iter()
            .find_map(|&(pane, _)| Some((pane, self.viewport(scene, pane)?.tile_at(cell)?)))
    }
}

/// Whether three or four panes over a strip would each be too small to say much.
fn is_crowded(grid: &Grid, body: Rect, panes: Range<usize>) -> bool {
    let above = Rect { height: body.height.saturating_sub(STRIP), ..body };
    panes.len() > 2
        && body.width < panes.len() as u16 * NARROWEST_STRIP
        && closeness(grid, &boxes(grid, above, panes)) < FULL_SIZE
}

/// The panes in one row or in two, whichever shows the map better.
fn boxes(grid: &Grid, area: Rect, panes: Range<usize>) -> Vec<(usize, Rect)> {
    let in_rows = |rows: usize| -> Vec<(usize, Rect)> {
        let even = |parts: usize| vec![Constraint::Ratio(1, parts as u32); parts];
        let columns = Split::horizontal(even(panes.len().div_ceil(rows)));
        let rows = Split::vertical(even(rows)).split(area);
        panes.clone().zip(rows.iter().flat_map(|&row| columns.split(row).to_vec())).collect()
    };
    let (one_row, two_rows) = (in_rows(1), in_rows(panes.len().min(2)));
    let is_narrow = area.width < panes.len() as u16 * NARROWEST_MAP && panes.len() > 2;
    // One row leaves room for a panel under each map, which is worth more than larger tiles
    // unless it leaves most of a large window empty.
    let is_roomy = panes.len() > 2 && area.height >= 3 * grid.height() as u16;
    let in_one_row = closeness(grid, &one_row);
    if is_narrow
        || ((in_one_row < FULL_SIZE || is_roomy) && closeness(grid, &two_rows) > in_one_row)
    {
        two_rows
    } else {
        one_row
    }
}

/// Ranks layouts by the closest scale at which their smallest box holds the whole map; 0 if none does.
fn closeness(grid: &Grid, boxes: &[(usize, Rect)]) -> u16 {
    let rank = |(_, map): &(usize, Rect)| {
        let room = map.inner(Margin::new(1, 1)).as_size();
        match Scale::suited(grid, room) {
            Scale::Tiles(rows) if Scale::Tiles(rows).fits(grid, room) => rows + 1,
            Scale::Tiles(_) => 0,
            Scale::Patches(_) => 1,
        }
    };
    boxes.iter().map(rank).min().unwrap_or(0)
}
