//! Which tiles are on screen, and where.

use ratatui::layout::{Position, Rect, Size};

use crate::grid::{Grid, Pos};

/// How large a tile is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Each tile is this many rows tall, and twice as many columns wide.
    Tiles(u16),
    /// Each half of a cell stands for a square of this many tiles a side.
    Patches(u16),
}

/// The user's wishes for the view of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    /// None for the largest that suits the window.
    pub scale: Option<Scale>,
    /// The tile at the centre; none to follow the troll.
    pub centre: Option<Pos>,
}

impl Scale {
    const LARGEST: u16 = 4;
    /// With less room than this, a small whole map says more than a part at full size.
    const LEAST_ROOM_TO_FOLLOW: Size = Size::new(24, 8);

    /// The cells that the whole map takes.
    pub fn cells(self, grid: &Grid) -> Size {
        let (width, height) = (grid.width() as u16, grid.height() as u16);
        match self {
            Self::Tiles(rows) => {
                Size::new(width.saturating_mul(2 * rows), height.saturating_mul(rows))
            }
            Self::Patches(side) => Size::new(width.div_ceil(side), height.div_ceil(2 * side)),
        }
    }

    pub fn fits(self, grid: &Grid, room: Size) -> bool {
        let cells = self.cells(grid);
        cells.width <= room.width && cells.height <= room.height
    }

    /// Every scale worth offering, from the closest down to the first that shows the whole map.
    pub fn ladder(grid: &Grid, room: Size) -> Vec<Self> {
        let mut ladder: Vec<Self> = (1..=Self::LARGEST).rev().map(Self::Tiles).collect();
        if !Self::Tiles(1).fits(grid, room) {
            let across = (grid.width() as u16).div_ceil(room.width.max(1));
            let whole =
                across.max((grid.height() as u16).div_ceil(room.height.max(1).saturating_mul(2)));
            let sides = (0..).map(|power| 1 << power).take_while(|&side| side < whole);
            ladder.extend(sides.chain([whole.max(1)]).map(Self::Patches));
        }
        ladder
    }

    pub fn suited(grid: &Grid, room: Size) -> Self {
        let whole = (1..=Self::LARGEST).rev().map(Self::Tiles).find(|scale| scale.fits(grid, room));
        let is_cramped = (room.width < Self::LEAST_ROOM_TO_FOLLOW.width
            || room.height < Self::LEAST_ROOM_TO_FOLLOW.height)
            && Self::Patches(1).fits(grid, room);
        whole.unwrap_or(if is_cramped { Self::Patches(1) } else { Self::Tiles(1) })
    }

    /// How many tiles fit across and down.
    fn tiles_in(self, room: Size) -> (i32, i32) {
        let (width, height) = (i32::from(room.width), i32::from(room.height));
        match self {
            Self::Tiles(rows) => (width / (2 * i32::from(rows)), height / i32::from(rows)),
            Self::Patches(side) => (width * i32::from(side), 2 * height * i32::from(side)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub scale: Scale,
    /// The cells that the map covers.
    pub area: Rect,
    /// The top left tile.
    pub origin: Pos,
    /// How many tiles show across and down.
    pub span: (i32, i32),
}

impl Viewport {
    /// As much of the map as fits, centred in `room`, with `subject` in view unless the camera looks elsewhere.
    pub fn new(grid: &Grid, room: Rect, camera: Camera, subject: Pos) -> Self {
        let scale = camera.scale.unwrap_or_else(|| Scale::suited(grid, room.as_size()));
        let (across, down) = scale.tiles_in(room.as_size());
        let span = (across.min(grid.width()), down.min(grid.height()));
        let first = |at: i32, span: i32, all: i32| {
            // Following moves a quarter of the view at a time: a map that slides every tick is hard to read.
            let stride = if camera.centre.is_some() { 1 } else { (span / 4).max(1) };
            (at / stride * stride + stride / 2 - span / 2).clamp(0, all - span)
        };
        let centre = camera.centre.unwrap_or(subject);
        let origin =
            Pos::new(first(centre.x, span.0, grid.width()), first(centre.y, span.1, grid.height()));

        let (across, down) = (span.0 as u16, span.1 as u16);
        let (width, height) = match scale {
            Scale::Tiles(rows) => (across * 2 * rows, down * rows),
            Scale::Patches(side) => (across.div_ceil(side), down.div_ceil(2 * side)),
        };
        let area = Rect::new(
            room.x + (room.width - width) / 2,
            room.y + (room.height - height) / 2,
            width,
            height,
        );
        Self { scale, area, origin, span }
    }

    pub const fn centre(&self) -> Pos {
        Pos::new(self.origin.x + self.span.0 / 2, self.origin.y + self.span.1 / 2)
    }

    pub const fn is_zoomed_out(&self) -> bool {
        matches!(self.scale, Scale::Patches(_))
    }

    /// How many tiles a side the smallest thing on screen stands for.
    pub const fn grain(&self) -> i32 {
        match self.scale {
            Scale::Tiles(_) => 1,
            Scale::Patches(side) => side as i32,
        }
    }

    /// The column and row of `tile` among the tiles or patches on screen.
    pub fn slot(&self, tile: Pos) -> Option<(u16, u16)> {
        let (x, y) = (tile.x - self.origin.x, tile.y - self.origin.y);
        let is_shown = (0..self.span.0).contains(&x) && (0..self.span.1).contains(&y);
        is_shown.then(|| match self.scale {
            Scale::Tiles(_) => (x as u16, y as u16),
            Scale::Patches(side) => (x as u16 / side, y as u16 / side),
        })
    }

    /// Every tile on screen; zoomed out, the middle one of each patch.
    pub fn tiles(&self) -> impl Iterator<Item = Pos> + use<> {
        let (Self { origin, span, .. }, grain) = (*self, self.grain());
        let along = move |span: i32| {
            (0..span).step_by(grain as usize).map(move |at| (at + grain / 2).min(span - 1))
        };
        along(span.1)
            .flat_map(move |y| along(span.0).map(move |x| Pos::new(origin.x + x, origin.y + y)))
    }

    /// The tile under that cell of the screen.
    pub fn tile_at(&self, cell: Position) -> Option<Pos> {
        if !self.area.contains(cell) {
            return None;
        }
        let (column, row) = (i32::from(cell.x - self.area.x), i32::from(cell.y - self.area.y));
        let (x, y) = match self.scale {
            Scale::Tiles(rows) => (column / (2 * i32::from(rows)), row / i32::from(rows)),
            Scale::Patches(side) => (column * i32::from(side), 2 * row * i32::from(side)),
        };
        Some(Pos::new(self.origin.x + x, self.origin.y + y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Tile;

    #[test]
    fn zooming_out_ends_with_the_whole_of_a_huge_map() {
        let (grid, room) = (Grid::filled(1024, 1024, Tile::Floor), Rect::new(1, 2, 46, 15));
        let scale = Scale::ladder(&grid, room.as_size()).pop();
        let viewport = Viewport::new(&grid, room, Camera { scale, centre: None }, Pos::new(9, 9));
        assert_eq!(viewport.span, (1024, 1024));
        assert_eq!(viewport.area.intersection(room), viewport.area);
    }

    #[test]
    fn the_troll_is_always_in_view_when_it_is_followed() {
        let grid = Grid::filled(90, 70, Tile::Floor);
        for troll in grid.positions() {
            let viewport = Viewport::new(&grid, Rect::new(0, 0, 46, 9), Camera::default(), troll);
            assert!(viewport.slot(troll).is_some(), "{troll}");
        }
    }
}
