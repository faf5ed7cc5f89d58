//! One LDtk level, on the grid of its layer of walls.

use std::collections::BTreeMap;

use super::schema::{Entity, Layer, LayerKind, Level};
use crate::formats::editors::canvas::{Canvas, Point};
use crate::formats::editors::layers::{self, LayerName};
use crate::formats::editors::limits;
use crate::formats::editors::markers::{Marker, Warnings};
use crate::formats::editors::model::Import;
use crate::formats::editors::names::{Value, Words};
use crate::level::value::quoted;
use crate::level::{Format, LevelError};
use crate::text::{clipped, printable};

/// What the named IntGrid values are, by the id of their layer's definition.
pub type Values = BTreeMap<i64, BTreeMap<u32, Value>>;

pub fn import(level: &Level, values: &Values, wanted: Option<&str>) -> Result<Import, LevelError> {
    let Some(layers) = &level.layer_instances else { return Err(saved_apart(level)) };
    limits::layers(layers.len())?;
    let names: Vec<_> =
        layers.iter().map(|it| LayerName { name: &it.name, path: &it.name }).collect();
    let chosen = layers::choose(&names, wanted)?;
    let walls = &layers[chosen];
    let mut canvas = draw(walls)?;
    let mut markers = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        for entity in &layer.entity_instances {
            let (at, area) = locate(entity, layer, walls);
            let by_tag = || entity.tags.iter().find_map(|tag| Words::of(&[tag]).role());
            if let Some(role) = Words::of(&[&entity.name]).role().or_else(by_tag) {
                markers.push(Marker { name: &entity.name, role, at, area });
            } else if index == chosen {
                let [[left, top], [right, bottom]] = area;
                canvas.fill(&[[left, top], [right, top], [right, bottom], [left, bottom]])?;
            }
        }
    }
    let none = BTreeMap::new();
    let definition = walls.definition.filter(|_| walls.kind == LayerKind::IntGrid);
    let by_value = definition.and_then(|uid| values.get(&uid)).unwrap_or(&none);
    Ok(Import {
        title: Some(printable(&level.identifier)),
        layer: Some(printable(&walls.name)),
        ..Import::new(Format::Ldtk, canvas, by_value, markers, Warnings::default())?
    })
}

fn saved_apart(level: &Level) -> LevelError {
    let name = quoted(&level.identifier);
    let file = level.external_rel_path.as_deref().map(|path| format!("`{}`", clipped(path, 200)));
    let file = file.as_deref().unwrap_or("its .ldtkl file");
    LevelError::new(format!("the LDtk level {name} is saved in a separate file"))
        .with_help(format!("open {file} itself"))
}

fn draw(layer: &Layer) -> Result<Canvas, LevelError> {
    let (name, width, height) = (quoted(&layer.name), layer.width, layer.height);
    let mut canvas = Canvas::new(width.into(), height.into())?;
    match (layer.kind, &layer.int_grid_csv) {
        (LayerKind::IntGrid, Some(cells)) if cells.len() == canvas.cells.len() => {
            canvas.cells.copy_from_slice(cells);
        }
        (LayerKind::IntGrid, Some(cells)) => {
            let count = cells.len();
            let message = format!("the layer {name} is {width}x{height}, but has {count} values");
            return Err(LevelError::new(message));
        }
        (LayerKind::IntGrid, None) => {
            return Err(LevelError::new(format!("the layer {name} has no `intGridCsv`"))
                .with_help("save the project with LDtk 0.8 or later"));
        }
        _ => {
            let side = f64::from(layer.grid_size.get());
            for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
                // A rule may nudge its tiles off the grid.
                let [x, y] = tile.px.map(|px| (px / side).round() as i64);
                canvas.set(x, y, tile.id.saturating_add(1));
            }
        }
    }
    Ok(canvas)
}

/// Where an entity of `layer` stands and what it covers, in the tiles of `walls`.
fn locate(entity: &Entity, layer: &Layer, walls: &Layer) -> (Point, [Point; 2]) {
    let [own, side] = [layer, walls].map(|it| f64::from(it.grid_size.get()));
    let shift = [layer.offset_x - walls.offset_x, layer.offset_y - walls.offset_y];
    let extent = [entity.width, entity.height].map(|length| length.unwrap_or(own));
    let point = |part: f64, size: [f64; 2]| {
        let px = |axis: usize| entity.px[axis] + (part - entity.pivot[axis]) * size[axis];
        [0, 1].map(|axis| (px(axis) + shift[axis]) / side)
    };
    // The pivot is often on a line of the grid, so the entity stands half a cell in from it.
    (point(0.5, extent.map(|length| length.min(own))), [point(0.0, extent), point(1.0, extent)])
}
