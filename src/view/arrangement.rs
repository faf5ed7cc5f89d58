//! The maps, their cards and the legend. Every arrangement is tried, and the largest map wins.

use std::ops::Range;

use ratatui::layout::{Margin, Rect, Size};

use super::{Chrome, Scale, Scene, Study};

/// A card has room for a line of pseudocode at the least.
const CARD_WIDTHS: (u16, u16) = (30, 44);
/// The line that fired, three rows of reason and three of weights; and all that a card can use.
const CARD_HEIGHTS: (u16, u16) = (7, 14);
/// With one map, there is no reason for a card to do without its table or its list.
const SOLE_CARD: u16 = 10;
/// A card with room for little but the weights. It is used only where it keeps the map at full size.
const THIN_CARD: u16 = 3;
const NARROWEST_MAP: u16 = 19;
const GAP: u16 = 2;
/// About as many columns as the fullest legend takes, with up to two maps and with more.
const LEGEND_LENGTHS: [u16; 2] = [140, 190];

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub maps: Vec<MapPlace>,
    /// The pane that each card explains, and its place.
    pub cards: Vec<(usize, Rect)>,
    pub comparison: Rect,
    pub legend: Rect,
}

#[derive(Clone, Copy, Debug)]
pub struct MapPlace {
    pub pane: usize,
    /// The map with its title and all that is round it.
    pub slot: Rect,
    /// What the tiles may take, and the size that suits them there.
    pub room: Rect,
    pub scale: Scale,
    /// Whether there is room round the map for its axes. If not, they go on its edge.
    pub has_axes: bool,
    /// Whether there is a row under it for the line that fired, as it has no card of its own.
    pub has_strip: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cards {
    None,
    /// To the right: one for each row of maps, if that is one for each map and they fit.
    Beside,
    /// Underneath, at least this tall: one for each column, on the same terms.
    Under(u16),
}

struct Arranger<'a> {
    scene: &'a Scene<'a>,
    area: Rect,
    panes: Range<usize>,
}

impl Body {
    pub fn arranged(scene: &Scene, area: Rect) -> Self {
        let panes = match scene.study {
            Study::Watch | Study::Guess(_) => 0..scene.movers.len().max(1),
            _ => scene.focus..scene.focus + 1,
        };
        let count = panes.len() as u16;
        let (usual, thin) = (Cards::Under(CARD_HEIGHTS.0), Cards::Under(THIN_CARD));
        let (columns, cards): (&[u16], &[Cards]) = match (scene.chrome, count) {
            (Chrome::Film | Chrome::Slide | Chrome::Bare, 3..) => (&[2], &[Cards::None]),
            (Chrome::Bare, _) => (&[count, 1], &[Cards::None]),
            (_, 1) => (&[1], &[Cards::Beside, Cards::Under(SOLE_CARD), thin]),
            (_, 2) => (&[2, 1], &[usual, Cards::Beside, thin]),
            _ => (&[2, count, 1], &[Cards::Beside, usual, thin]),
        };
        let arranger = Arranger { scene, area, panes };
        let tried = cards.iter().flat_map(|&cards| columns.iter().map(move |&it| (it, cards)));
        let rank = |(body, cards): &(Self, Cards)| {
            let size = body.tile_size(scene);
            (size.min(2), *cards != thin, size, body.cards.len())
        };
        // Of equals the first is best, and `max_by_key` takes the last.
        let made = tried
            .rev()
            .filter_map(|(columns, cards)| Some((arranger.body(columns, cards)?, cards)));
        made.max_by_key(rank).map(|(body, _)| body).unwrap_or_default()
    }

    /// The pixels a side of a tile, if every map is whole and as large as suits so many; otherwise 0.
    fn tile_size(&self, scene: &Scene) -> i32 {
        let size = |map: &MapPlace| match map.scale {
            Scale::Patches(_) if self.maps.len() <= 2 => 0,
            scale if scale.fits(&scene.level.grid, map.room.as_size()) => scale.ratio().0,
            _ => 0,
        };
        self.maps.iter().map(size).min().unwrap_or(0)
    }
}

impl Arranger<'_> {
    fn body(&self, columns: u16, cards: Cards) -> Option<Body> {
        match cards {
            Cards::None => {
                let (rest, legend) = self.with_legend(self.area.inner(Margin::new(1, 0)));
                Some(Body { maps: self.maps(rest, columns, false), legend, ..Body::default() })
            }
            Cards::Beside => self.cards_beside(columns),
            Cards::Under(least) => self.cards_under(columns, least),
        }
    }

    fn cards_beside(&self, columns: u16) -> Option<Body> {
        let (area, count) = (self.area, self.panes.len() as u16);
        let is_own = columns == 1 && area.height / count > CARD_HEIGHTS.0;
        let with_card = |width: u16| {
            let left = Rect { width: area.width.checked_sub(width + 1)?, ..area };
            let (rest, legend) = self.with_legend(left);
            let side = Rect { x: area.right() - width, width, ..area };
            let cards = self.cards(is_own, |count| parts(side, 1, count, 1));
            let legend = Rect { x: legend.x + 1, width: legend.width.checked_sub(1)?, ..legend };
            let body =
                Body { maps: self.maps(rest, columns, is_own), cards, legend, ..Body::default() };
            (left.width >= (columns * (NARROWEST_MAP + GAP)).max(CARD_WIDTHS.0)).then_some(body)
        };
        // Words get more room only while that costs the maps nothing.
        let narrow = with_card(CARD_WIDTHS.0)?;
        let merit =
            |body: &Body| (body.tile_size(self.scene), body.maps[0].room.x - body.maps[0].slot.x);
        let widest = (area.width * 3 / 10).clamp(CARD_WIDTHS.0, CARD_WIDTHS.1);
        (CARD_WIDTHS.0..=widest).rev().filter_map(with_card).find(|it| merit(it) == merit(&narrow))
    }

    fn cards_under(&self, columns: u16, least: u16) -> Option<Body> {
        let (rest, legend) = self.with_legend(self.area.inner(Margin::new(1, 0)));
        let count = self.panes.len() as u16;
        let is_own =
            least != THIN_CARD && columns == count && rest.width / count >= CARD_WIDTHS.0 + GAP;
        let rows = count.div_ceil(columns);
        let most = rest
            .height
            .checked_sub(least)
            .filter(|&most| least == THIN_CARD || most >= 6 * rows)?;
        let with_rows = |height| Body {
            maps: self.maps(Rect { height, ..rest }, columns, is_own),
            ..Body::default()
        };

        // Maps that are whole leave their spare rows to the cards.
        let tallest = with_rows(most);
        let map @ MapPlace { scale, .. } = tallest.maps[0];
        let needed = scale.cells(&self.scene.level.grid).height
            + 1
            + u16::from(map.has_axes)
            + u16::from(map.has_strip);
        let used = if tallest.tile_size(self.scene) > 0 { most.min(rows * needed) } else { most };

        let spare = rest.height - used;
        let gap = u16::from(
            spare > CARD_HEIGHTS.1
                || self.scene.chrome != Chrome::Screen && spare > CARD_HEIGHTS.0 + 1,
        );
        // The table has a heading, and a blank row on each side.
        let table =
            Some(count + 3).filter(|&rows| count > 1 && spare >= gap + CARD_HEIGHTS.1 - 3 + rows);
        let height = (spare - gap - table.unwrap_or(0)).min(CARD_HEIGHTS.1);
        let under = Rect { y: rest.y + used + gap, height, ..rest };
        let cards = self.cards(is_own, |count| parts(under, count, 1, 0));
        let comparison = table.map_or(Rect::ZERO, |rows| Rect {
            y: under.bottom() + 1,
            height: rows - 2,
            ..rest
        });
        Some(Body { cards, comparison, legend, ..with_rows(used) })
    }

    /// One card for each pane, or else one for the pane in focus.
    fn cards(&self, is_own: bool, places: impl Fn(u16) -> Vec<Rect>) -> Vec<(usize, Rect)> {
        let panes =
            if is_own { self.panes.clone() } else { self.scene.focus..self.scene.focus + 1 };
        panes.clone().zip(places(panes.len() as u16)).collect()
    }

    /// What is left of `area` above the legend, and the legend.
    fn with_legend(&self, area: Rect) -> (Rect, Rect) {
        let most =
            if self.scene.chrome == Chrome::Bare { 4 } else { area.height.saturating_sub(7) / 3 };
        let rows =
            LEGEND_LENGTHS[usize::from(self.panes.len() > 2)].div_ceil(area.width.max(1)).min(most);
        let rest = Rect { height: area.height - rows, ..area };
        (rest, Rect { y: rest.bottom(), height: rows, ..area })
    }

    fn maps(&self, area: Rect, columns: u16, have_cards: bool) -> Vec<MapPlace> {
        let (scene, grid, count) = (self.scene, &self.scene.level.grid, self.panes.len() as u16);
        let suited = |room: Rect| {
            let scale = Scale::suited(grid, room.as_size(), scene.look, count > 2);
            (scale, scale.fits(grid, room.as_size()))
        };
        let digits = (grid.height() - 1).max(1).ilog10() as u16 + 1;
        let wants_strip = count > 1 && !have_cards && scene.chrome != Chrome::Bare;
        let place = |(pane, slot): (usize, Rect)| {
            let mut room = shrunk(slot, Size::new(0, 1), 0);
            let best = suited(room);
            let mut take_if_free = |less: Rect| {
                let is_free = suited(less) == best && (best.1 || less.height >= 12);
                is_free.then_some(less).inspect(|&less| room = less)
            };
            let bare = shrunk(slot, Size::new(0, 1), 0);
            let axes = [digits + 1, digits]
                .into_iter()
                .find_map(|it| take_if_free(shrunk(bare, Size::new(it, 1), 0)));
            let has_strip =
                wants_strip && take_if_free(shrunk(axes.unwrap_or(bare), Size::ZERO, 1)).is_some();
            MapPlace { pane, slot, room, scale: best.0, has_axes: axes.is_some(), has_strip }
        };
        self.panes
            .clone()
            .zip(parts(area, columns, count.div_ceil(columns), 0))
            .map(place)
            .collect()
    }
}

/// `area` less so much at its left and its top, and less so many rows at its bottom.
const fn shrunk(area: Rect, by: Size, bottom: u16) -> Rect {
    let (width, height) =
        (area.width.saturating_sub(by.width), area.height.saturating_sub(by.height + bottom));
    Rect { x: area.x + by.width, y: area.y + by.height, width, height }
}

/// Equal parts of `area`, row by row, with `between` rows from one row of them to the next.
fn parts(area: Rect, columns: u16, rows: u16, between: u16) -> Vec<Rect> {
    let width = ((area.width + GAP) / columns).saturating_sub(GAP);
    let height = ((area.height + between) / rows).saturating_sub(between);
    let part = |index: u16| {
        let (column, row) = (index % columns, index / columns);
        Rect {
            x: area.x + column * (width + GAP),
            y: area.y + row * (height + between),
            width,
            height,
        }
    };
    (0..columns * rows).map(part).collect()
}
