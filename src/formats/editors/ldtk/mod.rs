//! LDtk projects, and levels that were saved in files of their own.

mod level;
mod schema;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::model::Import;
use super::names::{self, LONGEST_NAME};
use super::{json, layers, limits};
use crate::level::LevelError;
use crate::text::clipped;
use schema::{Layer, LayerKind, Level};

pub struct Project {
    levels: Vec<Level>,
    values: level::Values,
}

impl Project {
    pub fn read(text: &Arc<String>) -> Result<Self, LevelError> {
        let schema::Project { defs, mut levels, worlds } = json::parse(text, "LDtk project")?;
        let has_several = worlds.len() > 1;
        for world in worlds {
            let name = clipped(&world.identifier, LONGEST_NAME);
            for mut level in world.levels {
                // Each world numbers its levels from `Level_0`.
                if has_several {
                    level.identifier = format!("{name}/{}", level.identifier);
                }
                levels.push(level);
            }
        }
        let values = defs.layers.iter().map(|layer| {
            let values = layer.int_grid_values.iter();
            let named = values.filter_map(|it| Some((it.value, it.identifier.as_deref()?)));
            (layer.uid, names::values(named))
        });
        Self::new(levels, values.collect())
    }

    /// The names of IntGrid values are in the project's file, so here there are none.
    pub fn read_level(text: &Arc<String>) -> Result<Self, LevelError> {
        Self::new(vec![json::parse(text, "LDtk level")?], BTreeMap::new())
    }

    fn new(levels: Vec<Level>, values: level::Values) -> Result<Self, LevelError> {
        if levels.is_empty() {
            return Err(LevelError::new("this LDtk project has no levels"));
        }
        // An empty layer of any size takes one line of the file.
        let largest = |level: &Level| level.layer_instances.iter().flatten().map(tiles).max();
        limits::work(levels.iter().filter_map(largest).sum(), "the project's levels")?;
        Ok(Self { levels, values })
    }

    pub const fn len(&self) -> usize {
        self.levels.len()
    }

    pub fn import(&self, index: usize, layer: Option<&str>) -> Option<Result<Import, LevelError>> {
        Some(level::import(self.levels.get(index)?, &self.values, layer))
    }
}

/// How many tiles `layer` would have as a map. Entities often have a fine grid, and are seldom one.
fn tiles(layer: &Layer) -> u64 {
    if layer.kind == LayerKind::Entities && layers::fitness(&layer.name).is_none() {
        return 0;
    }
    let size = limits::size(layer.width.into(), layer.height.into());
    size.map_or(0, |[width, height]| (width * height) as u64)
}
