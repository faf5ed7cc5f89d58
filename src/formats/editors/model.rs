//! One level of another program's file, in terms that no longer depend on the program.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::limits;
use super::markers::{Board, Marker, Warnings};
use super::names::{Role, Value};
use crate::grid::Pos;
use crate::level::{Format, LevelError, Meaning, Warning};

pub(in crate::formats) struct Import {
    pub title: Option<String>,
    pub format: Format,
    /// The layer that gave the walls, as `--layer` would name it.
    pub layer: Option<String>,
    pub width: usize,
    pub height: usize,
    /// In reading order: a tile's id from 1, an IntGrid value, or 1 for a shape or a dark pixel.
    /// 0 is empty.
    pub cells: Vec<u32>,
    /// The terrain of each value in `cells`, in rising order.
    pub meanings: Vec<(u32, Meaning)>,
    /// In reading order, each on an open tile of its own. At most one is the player.
    pub objects: Vec<(Pos, Meaning)>,
    pub warnings: Vec<Warning>,
}

impl Import {
    /// `named` has the values that the file names. Any other but 0 is a wall.
    pub(super) fn new(
        format: Format,
        canvas: Canvas,
        named: &BTreeMap<u32, Value>,
        mut markers: Vec<Marker>,
        mut warnings: Warnings,
    ) -> Result<Self, LevelError> {
        let Canvas { width, height, cells, .. } = canvas;
        let role_of = |value| match named.get(&value) {
            Some(&Value::Marker(role)) if value != 0 => Some(role),
            _ => None,
        };
        let meanings = meanings(&cells, named)?;
        let blocks = |at: Pos| {
            let meaning = meanings.get(&cells[at.y as usize * width + at.x as usize]);
            matches!(meaning, Some(Meaning::Tile(tile)) if tile.blocks())
        };
        let mut board = Board::new([width, height], &blocks, &mut warnings);
        // Where two want one tile, the player has it.
        markers.sort_by_key(|marker| (marker.role != Role::Player, marker.role != Role::Start));
        markers.iter().try_for_each(|marker| board.put(marker))?;
        if meanings.keys().any(|&value| role_of(value).is_some()) {
            for (index, &value) in cells.iter().enumerate() {
                let Some(role) = role_of(value) else { continue };
                let at = [(index % width) as f64, (index / width) as f64];
                board.put(&Marker { name: role.meaning().name(), role, at, area: [at; 2] })?;
            }
        }
        let objects = board.finish();
        let (meanings, warnings) = (meanings.into_iter().collect(), warnings.0);
        Ok(Self {
            title: None,
            format,
            layer: None,
            width,
            height,
            cells,
            meanings,
            objects,
            warnings,
        })
    }
}

fn meanings(
    cells: &[u32],
    named: &BTreeMap<u32, Value>,
) -> Result<BTreeMap<u32, Meaning>, LevelError> {
    let mut meanings = BTreeMap::new();
    for run in cells.chunk_by(|a, b| a == b) {
        meanings.entry(run[0]).or_insert_with(|| match (run[0], named.get(&run[0])) {
            (0, _) | (_, Some(Value::Marker(_))) => Meaning::FLOOR,
            (_, Some(&Value::Terrain(tile))) => Meaning::Tile(tile),
            (_, None) => Meaning::WALL,
        });
        limits::values(meanings.len())?;
    }
    Ok(meanings)
}
