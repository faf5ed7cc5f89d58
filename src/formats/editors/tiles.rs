//! What the tiles of one layer of walls mean, or the question that would settle it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::canvas::{Canvas, Ink};
use super::limits;
use super::markers::Warnings;
use super::names::{Fit, Role, Stated, Words};
use super::neighbours::Unread;
use super::question::naming;
use crate::level::value::quoted;
use crate::level::{Choice, LevelError, Meaning};

const HELP: &str = "name the tiles by their ids, as in `--legend '7=floor'`";

/// What a file says of a tile or an IntGrid value.
#[derive(Clone, Default)]
pub struct Kind {
    pub name: String,
    /// The name of the group that an IntGrid value is in.
    pub group: String,
    /// What a property such as `collides` says.
    pub is_solid: Option<bool>,
    pub has_collision_shape: bool,
}

impl Kind {
    /// Whether the game is told that it blocks, which says more than a name does.
    pub fn collides(&self) -> bool {
        self.is_solid.unwrap_or(self.has_collision_shape)
    }

    pub fn is_wall(&self) -> bool {
        self.meaning(false) == Some(Meaning::WALL)
    }

    /// Seen from the side, ground is solid. It is walked on if the file has other tiles for walls.
    pub fn meaning(&self, has_walls: bool) -> Option<Meaning> {
        let words = Words::of(&[&self.name]);
        let named = words.terrain().or_else(|| words.role().map(Role::meaning));
        match (named.or_else(|| Words::of(&[&self.group]).terrain()), self.is_solid) {
            (None | Some(Meaning::WALL), Some(false)) => Some(Meaning::FLOOR),
            (Some(Meaning::Tile(tile)), Some(true)) if !tile.blocks() => Some(Meaning::WALL),
            (None, _) if self.collides() => Some(Meaning::WALL),
            (None, _) => (has_walls && words.is_ground()).then_some(Meaning::FLOOR),
            (named, _) => named,
        }
    }
}

/// Is given each tile that is not empty, with its position and its id.
pub type Visitor<'a> = &'a mut dyn FnMut([i64; 2], u32);

pub struct TileLayer<'a> {
    pub name: &'a str,
    pub each_tile: &'a dyn Fn(Visitor) -> Result<(), LevelError>,
    pub kind: &'a dyn Fn(u32) -> Result<Kind, Unread>,
    pub is_named_for_walls: bool,
    /// Whether the file names any of its tiles a wall.
    pub has_walls: bool,
}

/// How often each id occurs.
pub fn census(
    each_tile: &dyn Fn(Visitor) -> Result<(), LevelError>,
) -> Result<BTreeMap<u32, usize>, LevelError> {
    let (mut counts, mut within_limit) = (BTreeMap::new(), Ok(()));
    each_tile(&mut |_, id| {
        if within_limit.is_ok() {
            *counts.entry(id).or_default() += 1;
            within_limit = limits::values(counts.len());
        }
    })?;
    within_limit.map(|()| counts)
}

impl TileLayer<'_> {
    pub fn paint(
        &self,
        canvas: &mut Canvas,
        stated: &Stated,
        warnings: &mut Warnings,
    ) -> Result<(), LevelError> {
        let counts = census(self.each_tile)?;
        let (mut known, mut unknown, mut unread) = (Vec::new(), Vec::new(), None::<Unread>);
        let mut has_colliders = false;
        for &id in counts.keys() {
            let (kind, failure) = match (self.kind)(id) {
                Ok(kind) => (kind, None),
                Err(failure) => (Kind::default(), Some(failure)),
            };
            has_colliders |= kind.collides();
            let said = stated.id(id).or_else(|| stated.name(&kind.name));
            if let Some(meaning) = said.or_else(|| kind.meaning(self.has_walls)) {
                known.push((id, Ink::new(id, meaning, said.is_some())));
            } else {
                unknown.push(id);
                unread = unread.into_iter().chain(failure).min_by_key(|it| it.is_absent);
            }
        }
        unknown.sort_by_key(|id| Reverse(counts[id]));
        let is_full = counts.values().sum::<usize>() >= canvas.cells.len();
        let has_floor = known
            .iter()
            .any(|(_, ink)| !ink.meaning.blocks() && (ink.is_stated || self.is_named_for_walls));
        // Where a layer of scenery marks the tiles that block, the rest don't.
        let is_scenery = has_colliders && !self.is_named_for_walls;
        let layer = quoted(self.name);
        match unread {
            _ if unknown.is_empty() => {}
            _ if is_full && !has_floor && !is_scenery => {
                let has_wall = known.iter().any(|(_, ink)| ink.meaning.blocks());
                let cause = unread.map(|it| format!(", and {}", it.message)).unwrap_or_default();
                let message = format!("the layer {layer} has no empty cell to be the floor{cause}");
                return Err(ask_for_floor(&message, &unknown, has_wall));
            }
            Some(it) if !it.is_absent && counts.len() > 1 => {
                let help = format!("{}, or {HELP}", it.help);
                return Err(ask_for_walls(&it.message, &unknown, counts.len()).with_help(help));
            }
            _ if has_colliders && !is_scenery => {
                let message = format!("only some tiles of the layer {layer} are marked as solid");
                return Err(ask_for_walls(&message, &unknown, counts.len()));
            }
            Some(it) => warnings.unread(&it, "its tiles are assumed to be walls"),
            None => {}
        }
        let rest = if is_scenery { Meaning::FLOOR } else { Meaning::WALL };
        known.extend(unknown.into_iter().map(|id| (id, Ink::new(id, rest, false))));
        let inks = known.into_iter().map(|(id, ink)| Ok((id, canvas.add_ink(ink)?)));
        let inks = inks.collect::<Result<BTreeMap<_, _>, LevelError>>()?;
        (self.each_tile)(&mut |[x, y], id| canvas.set(x, y, inks[&id]))
    }
}

/// How well a layer with these kinds of tile suits the walls, whatever its name.
pub fn fit(kinds: &[Kind]) -> Fit {
    match kinds.iter().any(Kind::is_wall) {
        false => Fit::No,
        true if kinds.iter().any(Kind::collides) => Fit::HasWalls,
        true if kinds.iter().all(|it| it.meaning(true).is_some()) => Fit::HasWalls,
        true => Fit::Doubtful,
    }
}

/// In both questions, `ids` are those with no meaning yet, the commonest first.
fn ask_for_floor(message: &str, ids: &[u32], has_wall: bool) -> LevelError {
    let all =
        (has_wall && ids.len() > 1).then(|| split(ids, "the unnamed tiles are floor", |_| true));
    let one = |id| naming(format!("tile {id} is the floor"), [(id, Meaning::FLOOR)]);
    let but = |id| split(ids, &format!("only tile {id} is a wall"), |it| it != id);
    let (first, others) = ids.split_at(ids.len().min(3));
    let buts = ids.iter().skip(1).chain(ids.first()).filter(|_| ids.len() > 2).map(|&id| but(id));
    let ones = |ids: &[u32]| ids.iter().take(3).map(|&id| one(id)).collect::<Vec<_>>();
    ask(message)
        .with_choices(all.into_iter().chain(ones(first)).chain(buts.take(3)).chain(ones(others)))
}

fn ask_for_walls(message: &str, ids: &[u32], kinds: usize) -> LevelError {
    let walls = split(ids, "every unnamed tile is a wall", |_| false);
    let floor = (ids.len() < kinds).then(|| split(ids, "the unnamed tiles are floor", |_| true));
    let but = (ids.len() > 2)
        .then(|| split(ids, &format!("only tile {} is a wall", ids[0]), |it| it != ids[0]));
    let one = |&id| split(ids, &format!("tile {id} is floor"), |it| it == id);
    let ones = ids.iter().skip(1).chain(ids.first()).filter(|_| ids.len() > 1).map(one);
    ask(message).with_choices([walls].into_iter().chain(floor).chain(but).chain(ones))
}

fn split(ids: &[u32], summary: &str, is_floor: impl Fn(u32) -> bool) -> Choice {
    let meaning = |id| if is_floor(id) { Meaning::FLOOR } else { Meaning::WALL };
    naming(summary, ids.iter().map(|&id| (id, meaning(id))))
}

fn ask(message: &str) -> LevelError {
    LevelError::new(message).with_help(HELP)
}
