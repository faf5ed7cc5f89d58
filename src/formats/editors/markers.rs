//! From named objects to the player, the trolls and the items, each on a tile of its own.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::canvas::{Canvas, bounds, tiles_between};
use super::names::Role;
use super::neighbours::Unread;
use super::objects::Placed;
use crate::grid::Pos;
use crate::level::value::quoted;
use crate::level::{Code, ItemKind, Level, LevelError, Meaning, Warning};

const MOST_WARNINGS: usize = 100;
/// A larger object is an area that is named after a door.
const WIDEST_DOOR: f64 = 16.0;

/// What was passed over or assumed.
#[derive(Default)]
pub struct Warnings(pub Vec<Warning>);

impl Warnings {
    pub fn add(&mut self, tile: Option<Pos>, message: impl FnOnce() -> String, help: &str) {
        if self.0.len() < MOST_WARNINGS {
            self.0
                .push(Warning { tile, ..Warning::new(Code::UnknownTile, &message(), help, None) });
        }
    }

    /// Says once that a file was not read, and with what `result`.
    pub fn unread(&mut self, unread: &Unread, result: &str) {
        let message = format!("{}, so {result}", unread.message);
        if self.0.iter().all(|it| it.message != message) {
            self.add(None, || message, unread.help);
        }
    }
}

/// A map that markers are being put on.
pub struct Board<'a> {
    size: [usize; 2],
    canvas: &'a Canvas,
    warnings: &'a mut Warnings,
    /// By reading order.
    taken: BTreeMap<(i32, i32), Meaning>,
    player: Option<Pos>,
    trolls: usize,
    items: usize,
}

impl<'a> Board<'a> {
    pub const fn new(canvas: &'a Canvas, warnings: &'a mut Warnings) -> Self {
        let size = [canvas.width, canvas.height];
        Self { size, canvas, warnings, taken: BTreeMap::new(), player: None, trolls: 0, items: 0 }
    }

    fn blocks(&self, at: Pos) -> bool {
        let Canvas { cells, inks, width, .. } = self.canvas;
        inks[cells[at.y as usize * width + at.x as usize] as usize].meaning.blocks()
    }

    pub fn put(&mut self, marker: &Placed) -> Result<(), LevelError> {
        if marker.role == Role::Start && self.player.is_some() {
            return Ok(());
        }
        let meaning = marker.role.meaning();
        let doorway = self.doorway(marker);
        self.count(meaning, doorway.len().max(1))?;
        if !doorway.is_empty() {
            self.taken.extend(doorway.into_iter().map(|at| (at.reading_order(), meaning)));
            return Ok(());
        }
        let point = marker.figure.at;
        let at = Pos::new(point[0].floor() as i32, point[1].floor() as i32);
        let is_on_map = [0, 1].map(|axis| (0.0..self.size[axis] as f64).contains(&point[axis]));
        let (tile, fault, help) = if is_on_map != [true; 2] {
            (None, "is off the map", "move it onto the map")
        } else if self.blocks(at) {
            (Some(at), "is in a wall", "move it, or pick other walls with `--layer`")
        } else if meaning == Meaning::Player && self.player.is_some() {
            (Some(at), "is a second player", "keep one, or choose a tile with `--to`")
        } else if let Entry::Vacant(free) = self.taken.entry(at.reading_order()) {
            free.insert(meaning);
            self.player = self.player.or((meaning == Meaning::Player).then_some(at));
            return Ok(());
        } else {
            (Some(at), "shares its tile with another object", "give each a tile of its own")
        };
        let message = || format!("{} at {at} {fault}, so it is left out", quoted(&marker.name));
        self.warnings.add(tile, message, help);
        Ok(())
    }

    /// In reading order.
    pub fn finish(self) -> Vec<(Pos, Meaning)> {
        self.taken.into_iter().map(|((y, x), meaning)| (Pos::new(x, y), meaning)).collect()
    }

    /// The free tiles that a door covers. It takes them all, or one could walk round it.
    fn doorway(&self, marker: &Placed) -> Vec<Pos> {
        let [least, most] = bounds(&marker.figure.outline);
        let is_small = [0, 1].iter().all(|&axis| most[axis] - least[axis] <= WIDEST_DOOR);
        if marker.role != Role::Is(Meaning::Item(ItemKind::Door)) || !is_small {
            return Vec::new();
        }
        let span = |axis: usize| tiles_between(least[axis], most[axis], self.size[axis]);
        let tiles = span(1).flat_map(|y| span(0).map(move |x| Pos::new(x as i32, y as i32)));
        tiles
            .filter(|&at| !self.blocks(at) && !self.taken.contains_key(&at.reading_order()))
            .collect()
    }

    fn count(&mut self, meaning: Meaning, more: usize) -> Result<(), LevelError> {
        match meaning {
            Meaning::Troll => self.trolls += more,
            Meaning::Item(_) => self.items += more,
            _ => {}
        }
        if self.trolls > Level::MAX_TROLLS {
            Err(LevelError::new(Level::TOO_MANY_TROLLS))
        } else if self.items > Level::MAX_ITEMS {
            Err(LevelError::new(Level::TOO_MANY_ITEMS))
        } else {
            Ok(())
        }
    }
}
