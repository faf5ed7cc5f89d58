//! A Tiled map, whichever way it was saved.

use std::sync::Arc;

use super::data::Block;
use super::tileset::{Source, Template, Tileset, Tilesets};
use crate::formats::editors::canvas::Point;
use crate::formats::editors::kind::Kind;
use crate::formats::editors::limits;
use crate::formats::editors::names::{Fit, LONGEST_NAME, Words};
use crate::formats::editors::neighbours::{Files, Unread, beside};
use crate::level::value::quoted;
use crate::level::{LevelError, Project};
use crate::text::clipped;

pub struct Map {
    pub text: Arc<String>,
    pub is_isometric: bool,
    /// Means nothing in an infinite map.
    pub size: [i64; 2],
    /// In pixels.
    pub tile_size: [f64; 2],
    pub is_infinite: bool,
    /// How far a step across and a step down the screen each go on the grid, all in tiles.
    screen_axes: [Point; 2],
    pub tilesets: Tilesets,
    tileset_files: Files<Tileset>,
    pub templates: Files<Template>,
    /// Each group comes before what is in it.
    pub layers: Vec<Layer>,
}

#[derive(Default)]
pub struct Layer {
    pub name: String,
    pub path: String,
    /// The index of its group.
    pub parent: Option<usize>,
    pub is_group: bool,
    /// What its name, its class and its properties say, or else those of its group.
    pub fit: Fit,
    /// In tiles, with those of its groups.
    pub offset: Point,
    pub blocks: Vec<Block>,
    pub objects: Vec<Object>,
}

/// Its lengths are in pixels. What it leaves empty comes from its template.
#[derive(Default)]
pub struct Object {
    pub name: String,
    pub class: String,
    pub template: String,
    pub at: Point,
    pub size: [f64; 2],
    /// In degrees, clockwise about `at`.
    pub rotation: Option<f64>,
    /// The tile that it shows, or 0.
    pub tile: u32,
    /// What a property such as `collides` says.
    pub is_solid: Option<bool>,
    /// A rectangle has none.
    pub shape: Option<Shape>,
}

pub enum Shape {
    Point,
    Capsule,
    Ellipse,
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    Text,
}

impl Map {
    pub fn new(
        text: &Arc<String>,
        around: &Project,
        (orientation, skew): (&str, [f64; 2]),
        size: [i64; 2],
        tile_size: [f64; 2],
        is_infinite: bool,
    ) -> Result<Self, LevelError> {
        // An isometric map is a square grid that is drawn turned, and an oblique one leans.
        let [across, down] = [0, 1].map(|axis| skew[axis] / tile_size[axis]);
        let screen_axes = match orientation {
            "" | "orthogonal" => [[1.0, 0.0], [0.0, 1.0]],
            "isometric" => [[1.0, -1.0], [1.0, 1.0]],
            "oblique" => [[1.0, -down], [-across, 1.0]].map(|axis| {
                axis.map(|it| {
                    Some(it / (1.0 - across * down)).filter(|it| it.is_finite()).unwrap_or(it)
                })
            }),
            _ => {
                let kind = quoted(orientation);
                let message =
                    format!("this Tiled map is {kind}, so its tiles are not a square grid");
                let help = "use an orthogonal, isometric or oblique map";
                return Err(LevelError::new(message).with_help(help));
            }
        };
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
            screen_axes,
            tilesets: Tilesets::new(),
            tileset_files: Files::new(around),
            templates: Files::new(around),
            layers: Vec::new(),
        })
    }

    /// The tileset of the map's tile `id`, and the tile's id within it.
    pub fn tileset(&self, id: u32) -> Result<(Arc<Tileset>, u32), Unread> {
        self.tileset_among(&self.tilesets, "", id)
    }

    /// The same for the `tilesets` that the file at `from` lists.
    pub fn tileset_among(
        &self,
        tilesets: &Tilesets,
        from: &str,
        id: u32,
    ) -> Result<(Arc<Tileset>, u32), Unread> {
        Ok(match tilesets.range(..=id).next_back() {
            Some((first, Source::Embedded(tileset))) => (Arc::clone(tileset), id - first),
            Some((first, Source::File(path))) => {
                (self.tileset_files.get(&beside(from, path))?, id - first)
            }
            None => (Arc::default(), id),
        })
    }

    pub fn kind(&self, id: u32) -> Result<Kind, Unread> {
        self.tileset(id).map(|(tileset, id)| tileset.kinds.get(&id).cloned().unwrap_or_default())
    }

    /// Adds an empty layer or group, whose offset is in pixels on the screen, and gives its index.
    pub fn add_layer(
        &mut self,
        parent: Option<usize>,
        [name, class]: [&str; 2],
        offset: [f64; 2],
    ) -> Result<usize, LevelError> {
        limits::layers(self.layers.len() + 1)?;
        let name = clipped(name, LONGEST_NAME);
        let [x, y] = [0, 1].map(|axis| offset[axis] / self.tile_size[axis]);
        let offset =
            [0, 1].map(|axis| x * self.screen_axes[0][axis] + y * self.screen_axes[1][axis]);
        let fit =
            [class, &name].map(|it| Words::of(&[it]).fit()).into_iter().find(|&it| it != Fit::No);
        let mut layer = Layer {
            path: name.clone(),
            name,
            parent,
            offset,
            fit: fit.unwrap_or_default(),
            ..Layer::default()
        };
        if let Some(group) = parent.map(|index| &mut self.layers[index]) {
            group.is_group = true;
            layer.path = format!("{}/{}", group.path, layer.name);
            layer.offset = [0, 1].map(|axis| group.offset[axis] + offset[axis]);
            layer.fit = fit.unwrap_or(group.fit);
        }
        self.layers.push(layer);
        Ok(self.layers.len() - 1)
    }
}

impl Layer {
    /// Takes what a property such as `collides` says.
    pub const fn set_solid(&mut self, is_solid: Option<bool>) {
        if let Some(is_solid) = is_solid {
            self.fit = if is_solid { Fit::Named } else { Fit::Decoration };
        }
    }
}
