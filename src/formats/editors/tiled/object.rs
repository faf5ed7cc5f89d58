//! What a Tiled object is, and where it lies among the tiles.

use std::f64::consts::TAU;

use super::data::ID_BITS;
use super::map::{Layer, Map, Object, Shape};
use crate::formats::editors::canvas::{Point, bounds};
use crate::formats::editors::names::{Role, Words};

/// An ellipse is painted as a polygon of this many sides.
const ELLIPSE_SIDES: u32 = 32;

/// An object, with the map and the layer that give it its meaning.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub map: &'a Map,
    pub layer: &'a Layer,
    pub object: &'a Object,
}

impl<'a> Placed<'a> {
    /// Its name and its class, which it may have from its template or its tile.
    fn names(self) -> [&'a str; 2] {
        let Object { name, class, template, tile, .. } = self.object;
        let file = template.rsplit(['/', '\\']).next().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let inherited = self.map.classes.get(&(tile & ID_BITS)).map_or(stem, String::as_str);
        [name, if class.is_empty() { inherited } else { class }]
    }

    /// What to call it in a message.
    pub fn name(self) -> &'a str {
        self.names().into_iter().find(|name| !name.is_empty()).unwrap_or(&self.layer.name)
    }

    /// `of_layer` is the role of an object with no name, such as one in a layer called `Enemies`.
    pub fn role(self, of_layer: Option<Role>) -> Option<Role> {
        let words = Words::of(&self.names());
        if words.is_empty() { of_layer } else { words.role() }
    }

    /// Whether its shape is only in its template, which is another file.
    pub fn is_unknown(self) -> bool {
        let Object { template, tile, shape, .. } = self.object;
        !template.is_empty() && *tile == 0 && matches!(shape, Shape::Rectangle) && !self.has_size()
    }

    /// Whether it is unknown and on a line of the grid: above that if a tile, and below if not.
    pub fn is_guessed(self) -> bool {
        self.is_unknown() && self.object.at[1] % self.cell()[1] == 0.0
    }

    /// The corners of its shape, in tiles. A point has none.
    pub fn outline(self) -> Vec<Point> {
        let (size, anchor) = self.frame().unwrap_or((self.object.size, [0.0; 2]));
        let within = |part: Point| self.in_tiles([0, 1].map(|i| (part[i] - anchor[i]) * size[i]));
        match &self.object.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => {
                points.iter().map(|&point| self.in_tiles(point)).collect()
            }
            _ if size.iter().all(|&side| side == 0.0) => Vec::new(),
            Shape::Ellipse => (0..ELLIPSE_SIDES)
                .map(|nth| (TAU * f64::from(nth) / f64::from(ELLIPSE_SIDES)).sin_cos())
                .map(|(sin, cos)| within([0.5 + cos / 2.0, 0.5 + sin / 2.0]))
                .collect(),
            _ => [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(within).into(),
        }
    }

    /// A point in the tile that it stands on, and the box round it.
    pub fn footing(self) -> (Point, [Point; 2]) {
        let mut outline = self.outline();
        if outline.is_empty() {
            outline.push(self.in_tiles([0.0; 2]));
        }
        let [least, most] = bounds(&outline);
        let at = match self.frame() {
            // A sprite that is larger than a tile stands where it is held: as a rule, by its feet.
            Some((size, anchor)) => {
                self.in_tiles([0, 1].map(|i| (0.5 - anchor[i]) * size[i].min(self.cell()[i])))
            }
            None => [0, 1].map(|axis| least[axis].midpoint(most[axis])),
        };
        (at, [least, most])
    }

    fn has_size(self) -> bool {
        self.object.size.iter().any(|&side| side != 0.0)
    }

    /// For an object that shows a tile: its size, and which point of it is at its position.
    fn frame(self) -> Option<([f64; 2], Point)> {
        let id = self.object.tile & ID_BITS;
        if id == 0 && !self.is_guessed() {
            return None;
        }
        let stated = self.map.anchors.range(..=id).next_back().and_then(|(_, &anchor)| anchor);
        if self.map.is_isometric {
            // The picture stands upright, and the middle of its base is its tile's nearest corner.
            let down = stated.map_or(1.0, |[_, down]| down);
            return Some((self.cell(), [down; 2]));
        }
        let size = if self.has_size() { self.object.size } else { self.cell() };
        Some((size, stated.unwrap_or([0.0, 1.0])))
    }

    /// A tile's size in the units of objects. An isometric map uses its height both ways.
    const fn cell(self) -> [f64; 2] {
        if self.map.is_isometric { [self.map.tile_size[1]; 2] } else { self.map.tile_size }
    }

    /// From pixels beside the object's position, before it is turned, to tiles.
    fn in_tiles(self, [x, y]: [f64; 2]) -> Point {
        let (sin, cos) = self.object.rotation.to_radians().sin_cos();
        let turned = [x * cos - y * sin, x * sin + y * cos];
        [0, 1].map(|i| {
            let tiles = (self.object.at[i] + turned[i]) / self.cell()[i] + self.layer.offset[i];
            // A quarter turn is inexact, and must not take a corner over a line of the grid.
            (tiles * 1e6).round() / 1e6
        })
    }
}
