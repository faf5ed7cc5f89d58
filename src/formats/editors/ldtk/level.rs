//! One LDtk level, on the finest grid among its layers of walls.

use std::collections::BTreeMap;

use super::schema::{Entity, Layer, LayerKind};
use crate::formats::editors::canvas::Canvas;
use crate::formats::editors::layers::{self, Candidate};
use crate::formats::editors::limits;
use crate::formats::editors::markers::Warnings;
use crate::formats::editors::model::Import;
use crate::formats::editors::names::{Fit, Stated, Words};
use crate::formats::editors::neighbours::Unread;
use crate::formats::editors::objects::{Figure, ObjectLayer, Objects};
use crate::formats::editors::tiles::{Kind, TileLayer, Visitor};
use crate::level::value::quoted;
use crate::level::{Format, LevelError};

/// What a project says of the values of one IntGrid layer.
pub struct Values {
    pub kinds: BTreeMap<u32, Kind>,
    pub has_walls: bool,
}

/// `values` is by the id of each layer's definition. A level that is opened alone has none.
pub fn import(
    layers: &[Layer],
    values: Option<&BTreeMap<i64, Values>>,
    wanted: Option<&str>,
    stated: &Stated,
) -> Result<Import, LevelError> {
    limits::layers(layers.len())?;
    let values_of = |layer: &Layer| {
        values?.get(&layer.definition?).filter(|_| layer.kind == LayerKind::IntGrid)
    };
    let has_walls = |layer: &Layer| values_of(layer).is_some_and(|it| it.has_walls);
    let mut candidates: Vec<_> = layers.iter().map(|it| candidate(it, has_walls(it))).collect();
    // Rules draw an auto-layer from the values of another, so it is only their picture.
    if layers
        .iter()
        .zip(&candidates)
        .any(|(layer, it)| layer.kind == LayerKind::IntGrid && it.fit >= Fit::HasWalls)
    {
        let drawn =
            layers.iter().zip(&mut candidates).filter(|it| it.0.kind == LayerKind::AutoLayer);
        drawn.for_each(|(_, it)| it.fit = Fit::Decoration);
    }
    layers::read(&candidates, wanted, |is_chosen| {
        let chosen = || layers.iter().zip(is_chosen).filter_map(|(layer, is)| is.then_some(layer));
        let grid = chosen().min_by_key(|it| (it.kind == LayerKind::Entities, it.grid_size));
        let grid = grid.unwrap_or(&layers[0]);
        let mut canvas = Canvas::new(grid.width.into(), grid.height.into(), stated)?;
        let painted = || chosen().filter(|it| it.kind != LayerKind::Entities);
        let work = painted().map(|it| super::area(it).max(canvas.cells.len() as u64));
        limits::work(work.sum(), "the layers")?;
        let mut warnings = Warnings::default();
        for layer in painted() {
            let cells = cells(layer)?;
            let kind = |value| match values {
                None if layer.kind == LayerKind::IntGrid => Err(Unread {
                    message: "the names of this level's values are in its .ldtk project".into(),
                    help: "open the project itself",
                    is_absent: false,
                }),
                _ => Ok(values_of(layer)
                    .and_then(|it| it.kinds.get(&value))
                    .cloned()
                    .unwrap_or_default()),
            };
            let tiles = TileLayer {
                name: &layer.name,
                each_tile: &|visit| {
                    resample(&cells, layer, grid, visit);
                    Ok(())
                },
                kind: &kind,
                is_named_for_walls: has_walls(layer)
                    || Words::of(&[&layer.name]).fit() >= Fit::Doubtful,
                has_walls: has_walls(layer),
            };
            tiles.paint(&mut canvas, stated, &mut warnings)?;
        }
        let mut objects = Objects::new(stated);
        for ((layer, it), &is_chosen) in layers.iter().zip(&candidates).zip(is_chosen) {
            let among = ObjectLayer::new(&it.names, it.fit, is_chosen);
            for entity in &layer.entity_instances {
                let tags: Vec<_> = entity.tags.iter().map(String::as_str).collect();
                objects.add(among, [&[&entity.name], &tags], None, locate(entity, layer, grid));
            }
        }
        Import::new(Format::Ldtk, canvas, objects.finish()?, warnings)
    })
}

fn candidate(layer: &Layer, has_walls: bool) -> Candidate<'_> {
    let fit = match Words::of(&[&layer.name]).fit() {
        Fit::No if has_walls => Fit::HasWalls,
        fit => fit,
    };
    let is_empty = layer.int_grid_csv.iter().flatten().all(|&value| value == 0)
        && layer.grid_tiles.len() + layer.auto_layer_tiles.len() + layer.entity_instances.len()
            == 0;
    Candidate {
        path: &layer.name,
        names: vec![[&layer.name; 2].map(String::as_str)],
        fit,
        is_empty,
    }
}

/// In reading order: an IntGrid value, or a tile's id from 1. An empty cell is 0.
fn cells(layer: &Layer) -> Result<Vec<u32>, LevelError> {
    let name = quoted(&layer.name);
    let [width, height] = limits::size(layer.width.into(), layer.height.into())?;
    match (layer.kind, &layer.int_grid_csv) {
        (LayerKind::IntGrid, Some(cells)) if cells.len() == width * height => Ok(cells.clone()),
        (LayerKind::IntGrid, Some(cells)) => Err(LevelError::new(format!(
            "the layer {name} is {width}x{height}, but has {} values",
            cells.len()
        ))),
        (LayerKind::IntGrid, None) => {
            Err(LevelError::new(format!("the layer {name} has no `intGridCsv`"))
                .with_help("save the project with LDtk 0.8 or later"))
        }
        _ => {
            let (side, mut cells) = (f64::from(layer.grid_size.get()), vec![0; width * height]);
            for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
                // A rule may nudge its tiles off the grid.
                if let Some(index) = index(layer, tile.px.map(|px| (px / side).round())) {
                    cells[index] = tile.id.saturating_add(1);
                }
            }
            Ok(cells)
        }
    }
}

fn index(layer: &Layer, [x, y]: [f64; 2]) -> Option<usize> {
    let is_inside =
        (0.0..layer.width.into()).contains(&x) && (0.0..layer.height.into()).contains(&y);
    is_inside.then(|| y as usize * layer.width as usize + x as usize)
}

/// Visits each tile of `grid` with the cell of `layer` that is under its middle.
fn resample(cells: &[u32], layer: &Layer, grid: &Layer, visit: Visitor) {
    let [own, side] = [layer, grid].map(|it| f64::from(it.grid_size.get()));
    let shift = [grid.offset_x - layer.offset_x, grid.offset_y - layer.offset_y];
    for tile in (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| [x, y])) {
        let under = [0, 1].map(|i| ((f64::from(tile[i]) + 0.5) * side + shift[i]) / own);
        if let Some(value @ 1..) = index(layer, under).map(|index| cells[index]) {
            visit(tile.map(i64::from), value);
        }
    }
}

/// Where an entity of `layer` is, in the tiles of `grid`.
fn locate(entity: &Entity, layer: &Layer, grid: &Layer) -> Figure {
    let [own, side] = [layer, grid].map(|it| f64::from(it.grid_size.get()));
    let shift = [layer.offset_x - grid.offset_x, layer.offset_y - grid.offset_y];
    let extent = [entity.width, entity.height].map(|length| length.unwrap_or(own));
    let point = |part: [f64; 2], size: [f64; 2]| {
        let px = |axis: usize| entity.px[axis] + (part[axis] - entity.pivot[axis]) * size[axis];
        [0, 1].map(|axis| (px(axis) + shift[axis]) / side)
    };
    let outline =
        [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|it| point(it, extent)).into();
    // The pivot is often on a line of the grid, so the entity stands half a cell in from it.
    Figure { at: point([0.5; 2], extent.map(|length| length.min(own))), outline, is_line: false }
}
