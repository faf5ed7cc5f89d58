//! From a Tiled map's layers to one grid, with its markers.

use super::data::Block;
use super::map::{Layer, Map, Shape};
use super::object::Placed;
use crate::formats::editors::canvas::{Canvas, Point, bounds};
use crate::formats::editors::layers::{self, LayerName};
use crate::formats::editors::limits::{self, MAX_SIDE};
use crate::formats::editors::markers::{Marker, Warnings};
use crate::formats::editors::model::Import;
use crate::formats::editors::names::{self, Words};
use crate::formats::editors::xml::place;
use crate::level::value::quoted;
use crate::level::{Format, LevelError};

const DETACH: &str = "in Tiled, detach it from its template";

pub fn import(map: &Map, wanted: Option<&str>) -> Result<Import, LevelError> {
    let names = map.layers.iter().map(|it| LayerName { name: &it.name, path: &it.path });
    let path = &map.layers[layers::choose(&names.collect::<Vec<_>>(), wanted)?].path;
    let mut is_wall: Vec<bool> = Vec::new();
    for layer in &map.layers {
        is_wall.push(layer.path == *path || layer.parent.is_some_and(|group| is_wall[group]));
    }
    let walls = map.layers.iter().zip(&is_wall).filter_map(|(layer, is)| is.then_some(layer));
    let walls: Vec<_> = walls.filter(|layer| !layer.blocks.is_empty()).collect();
    let mut warnings = Warnings::default();
    let (mut markers, shapes) = sort_objects(map, &is_wall, &mut warnings);

    // The grid moves with the walls, so that an offset loses none of them.
    let offset = walls.first().map_or([0.0; 2], |layer| layer.offset);
    let (origin, mut canvas) = if map.is_infinite {
        crop(map, offset, &markers, &shapes)?
    } else {
        (offset, Canvas::new(map.size[0], map.size[1])?)
    };
    each_tile(map, &walls, origin, |[x, y], id| canvas.set(x, y, id))?;
    let on_canvas = |point: Point| [point[0] - origin[0], point[1] - origin[1]];
    for shape in &shapes {
        let points: Vec<_> = shape.outline().into_iter().map(on_canvas).collect();
        match shape.object.shape {
            Shape::Polyline(_) => canvas.trace(&points)?,
            _ => canvas.fill(&points)?,
        }
    }
    for marker in &mut markers {
        (marker.at, marker.area) = (on_canvas(marker.at), marker.area.map(on_canvas));
    }
    // Shapes are painted as tile 1, whose class says nothing of them.
    let classes = map.classes.iter().filter(|&(&id, _)| id != Canvas::SOLID || shapes.is_empty());
    let by_value = names::values(classes.map(|(&id, class)| (id, class.as_str())));
    let import = Import::new(Format::Tiled, canvas, &by_value, markers, warnings)?;
    Ok(Import { layer: Some(path.clone()), ..import })
}

/// The objects that have a role, and the others that are in a layer of walls.
fn sort_objects<'a>(
    map: &'a Map,
    is_wall: &[bool],
    warnings: &mut Warnings,
) -> (Vec<Marker<'a>>, Vec<Placed<'a>>) {
    let (mut markers, mut shapes) = (Vec::new(), Vec::new());
    for (layer, &is_wall) in map.layers.iter().zip(is_wall) {
        let of_layer = Words::of(&[&layer.name]).role().filter(|_| !is_wall);
        for object in layer.objects.iter().filter(|it| !matches!(it.shape, Shape::Text)) {
            let placed = Placed { map, layer, object };
            let mut warn = |guess: &str| {
                let (name, [x, y]) = (placed.name(), object.at);
                let message = || {
                    let object = format!("{} at pixel {x:.0},{y:.0}", quoted(name));
                    format!("the shape of {object} is in a template, so it is {guess}")
                };
                warnings.add(None, message, DETACH);
            };
            if let Some(role) = placed.role(of_layer) {
                if placed.is_guessed() {
                    warn("taken to be a tile");
                }
                let (at, area) = placed.footing();
                markers.push(Marker { name: placed.name(), role, at, area });
            } else if is_wall && placed.is_unknown() {
                warn("left out");
            } else if is_wall {
                shapes.push(placed);
            }
        }
    }
    (markers, shapes)
}

/// The top left of all that is drawn on an infinite map, and a canvas that just holds it.
fn crop(
    map: &Map,
    offset: Point,
    markers: &[Marker],
    shapes: &[Placed],
) -> Result<(Point, Canvas), LevelError> {
    let [mut least, mut most] = bounds(&[]);
    let mut include = |tile: Point| [least, most] = extended([least, most], tile);
    let layers: Vec<_> = map.layers.iter().collect();
    each_tile(map, &layers, offset, |tile, _| include(tile.map(|it| it as f64)))?;
    for marker in markers {
        include([0, 1].map(|axis| (marker.at[axis] - offset[axis]).floor()));
    }
    for outline in shapes.iter().map(|shape| shape.outline()).filter(|it| !it.is_empty()) {
        let [from, to] = bounds(&outline);
        include([0, 1].map(|axis| (from[axis] - offset[axis]).floor()));
        include([0, 1].map(|axis| (to[axis] - offset[axis]).ceil() - 1.0));
    }
    let [width, height] = [0, 1].map(|axis| (most[axis] - least[axis] + 1.0).max(0.0) as i64);
    Ok(([least[0] + offset[0], least[1] + offset[1]], Canvas::new(width, height)?))
}

const fn extended([least, most]: [Point; 2], [x, y]: Point) -> [Point; 2] {
    [[least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]]
}

/// Visits each tile that is not empty, with its position from `origin` and its id.
fn each_tile(
    map: &Map,
    layers: &[&Layer],
    origin: Point,
    mut visit: impl FnMut([i64; 2], u32),
) -> Result<(), LevelError> {
    let blocks = || layers.iter().flat_map(|&layer| layer.blocks.iter().map(move |it| (layer, it)));
    let blame = |block: &Block, error: LevelError| error.at(place(&map.text, block.at));
    for (_, block) in blocks().filter(|(_, it)| it.size.iter().any(|&it| it as usize > MAX_SIDE)) {
        let [width, height] = block.size.map(i64::from);
        limits::size(width, height).map_err(|error| blame(block, error))?;
    }
    limits::work(blocks().map(|(_, block)| block.area()).sum(), "the layers")?;
    for (layer, block) in blocks() {
        let ids = block.ids().map_err(|fault| {
            blame(block, LevelError::new(format!("the layer {} {fault}", quoted(&layer.path))))
        })?;
        let [left, top] = [0, 1].map(|axis| {
            let shift = (layer.offset[axis] - origin[axis]).round() as i32;
            i64::from(shift) + i64::from(block.origin[axis])
        });
        for (y, row) in (top..).zip(ids.chunks(block.size[0].max(1) as usize)) {
            for (x, &id) in (left..).zip(row).filter(|&(_, &id)| id != 0) {
                visit([x, y], id);
            }
        }
    }
    Ok(())
}
