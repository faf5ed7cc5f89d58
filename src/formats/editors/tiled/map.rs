//! A Tiled map, whichever way it was saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::data::Block;
use crate::formats::editors::canvas::Point;
use crate::formats::editors::limits;
use crate::formats::editors::names::LONGEST_NAME;
use crate::level::LevelError;
use crate::level::value::quoted;
use crate::text::clipped;

pub struct Map {
    pub text: Arc<String>,
    pub is_isometric: bool,
    /// Means nothing in an infinite map.
    pub size: [i64; 2],
    /// In pixels.
    pub tile_size: [f64; 2],
    pub is_infinite: bool,
    /// For each tileset's first id, the point by which its tiles are held, if the map says.
    pub anchors: BTreeMap<u32, Option<Point>>,
    /// The class of each tile that has one, from the tilesets that are inside the map.
    pub classes: BTreeMap<u32, String>,
    /// Each group comes before what is in it.
    pub layers: Vec<Layer>,
}

#[derive(Default)]
pub struct Layer {
    pub name: String,
    pub path: String,
    /// The index of its group.
    pub parent: Option<usize>,
    /// In tiles, with those of its groups.
    pub offset: Point,
    pub blocks: Vec<Block>,
    pub objects: Vec<Object>,
}

/// Its lengths are in pixels.
#[derive(Default)]
pub struct Object {
    pub name: String,
    pub class: String,
    pub template: String,
    pub at: Point,
    pub size: [f64; 2],
    /// In degrees, clockwise about `at`.
    pub rotation: f64,
    /// The tile that it shows, or 0.
    pub tile: u32,
    pub shape: Shape,
}

#[derive(Default)]
pub enum Shape {
    /// A point is one with no size.
    #[default]
    Rectangle,
    Ellipse,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    Text,
}

impl Map {
    pub fn new(
        text: &Arc<String>,
        orientation: &str,
        size: [i64; 2],
        tile_size: [f64; 2],
        is_infinite: bool,
    ) -> Result<Self, LevelError> {
        // An isometric map is a square grid that is drawn turned.
        if !matches!(orientation, "" | "orthogonal" | "isometric") {
            let kind = quoted(orientation);
            let message = format!("this Tiled map is {kind}, so its tiles are not a square grid");
            return Err(LevelError::new(message).with_help("use an orthogonal or isometric map"));
        }
        if tile_size.iter().any(|&side| side < 1.0) {
            return Err(LevelError::new("this Tiled map lacks a `tilewidth` or a `tileheight`"));
        }
        if !is_infinite {
            limits::size(size[0], size[1])?;
        }
        Ok(Self {
            text: Arc::clone(text),
            is_isometric: orientation == "isometric",
            size,
            tile_size,
            is_infinite,
            anchors: BTreeMap::new(),
            classes: BTreeMap::new(),
            layers: Vec::new(),
        })
    }

    pub fn add_tileset(&mut self, first_id: u32, alignment: &str) {
        let part = |least, most| match (alignment.contains(least), alignment.contains(most)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let anchor = [part("left", "right"), part("top", "bottom")];
        self.anchors.insert(first_id, (!matches!(alignment, "" | "unspecified")).then_some(anchor));
    }

    /// Names the `nth` tile of the tileset that starts at `first_id`.
    pub fn add_class(&mut self, first_id: u32, nth: u32, class: &str) {
        if !class.is_empty() {
            self.classes.insert(first_id.saturating_add(nth), clipped(class, LONGEST_NAME));
        }
    }

    /// Adds an empty layer or group, whose offset is in pixels on the screen, and gives its index.
    pub fn add_layer(
        &mut self,
        parent: Option<usize>,
        name: &str,
        offset: [f64; 2],
    ) -> Result<usize, LevelError> {
        limits::layers(self.layers.len() + 1)?;
        let name = clipped(name, LONGEST_NAME);
        let [x, y] = [0, 1].map(|axis| offset[axis] / self.tile_size[axis]);
        let own = if self.is_isometric { [y + x, y - x] } else { [x, y] };
        let (path, offset) = match parent.map(|index| &self.layers[index]) {
            Some(group) => (
                format!("{}/{name}", group.path),
                [0, 1].map(|axis| group.offset[axis] + own[axis]),
            ),
            None => (name.clone(), own),
        };
        self.layers.push(Layer { name, path, parent, offset, ..Layer::default() });
        Ok(self.layers.len() - 1)
    }
}
