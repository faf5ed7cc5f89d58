//! From named objects to the player, the trolls and the items, each on a tile of its own.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::canvas::{Point, tiles_between};
use super::names::Role;
use crate::grid::Pos;
use crate::level::value::quoted;
use crate::level::{Code, ItemKind, Level, LevelError, Meaning, Warning};

const MOST_WARNINGS: usize = 100;
/// A larger object is an area that is named after a door.
const WIDEST_DOOR: f64 = 16.0;

/// An object whose name gives it a role.
pub struct Marker<'a> {
    pub name: &'a str,
    pub role: Role,
    /// A point in the tile that it stands on.
    pub at: Point,
    /// The top left and bottom right of all that it covers.
    pub area: [Point; 2],
}

/// What was passed over or guessed.
#[derive(Default)]
pub struct Warnings(pub Vec<Warning>);

impl Warnings {
    pub fn add(&mut self, tile: Option<Pos>, message: impl FnOnce() -> String, help: &str) {
        if self.0.len() < MOST_WARNINGS {
            self.0
                .push(Warning { tile, ..Warning::new(Code::UnknownTile, &message(), help, None) });
        }
    }
}

/// A map that markers are being put on.
pub struct Board<'a> {
    size: [usize; 2],
    blocks: &'a dyn Fn(Pos) -> bool,
    warnings: &'a mut Warnings,
    /// By reading order.
    taken: BTreeMap<(i32, i32), Meaning>,
    player: Option<Pos>,
    trolls: usize,
    items: usize,
}

impl<'a> Board<'a> {
    pub fn new(
        size: [usize; 2],
        blocks: &'a dyn Fn(Pos) -> bool,
        warnings: &'a mut Warnings,
    ) -> Self {
        Self { size, blocks, warnings, taken: BTreeMap::new(), player: None, trolls: 0, items: 0 }
    }

    pub fn put(&mut self, marker: &Marker) -> Result<(), LevelError> {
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
        let at = Pos::new(marker.at[0].floor() as i32, marker.at[1].floor() as i32);
        let is_on_map = [0, 1].map(|axis| (0.0..self.size[axis] as f64).contains(&marker.at[axis]));
        let (tile, fault, help) = if is_on_map != [true; 2] {
            (None, "is off the map", "move it onto the map")
        } else if (self.blocks)(at) {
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
        let message = || format!("{} at {at} {fault}, so it is left out", quoted(marker.name));
        self.warnings.add(tile, message, help);
        Ok(())
    }

    /// In reading order.
    pub fn finish(self) -> Vec<(Pos, Meaning)> {
        self.taken.into_iter().map(|((y, x), meaning)| (Pos::new(x, y), meaning)).collect()
    }

    /// The free tiles that a door covers. It takes them all, or one could walk round it.
    fn doorway(&self, marker: &Marker) -> Vec<Pos> {
        let [least, most] = marker.area;
        let is_small = [0, 1].iter().all(|&axis| most[axis] - least[axis] <= WIDEST_DOOR);
        if marker.role != Role::Item(ItemKind::Door) || !is_small {
            return Vec::new();
        }
        let span = |axis: usize| tiles_between(least[axis], most[axis], self.size[axis]);
        let tiles = span(1).flat_map(|y| span(0).map(move |x| Pos::new(x as i32, y as i32)));
        tiles
            .filter(|&at| !(self.blocks)(at) && !self.taken.contains_key(&at.reading_order()))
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
