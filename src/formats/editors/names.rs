//! What an author meant by the name of an object, a kind of tile or a layer.

use std::collections::BTreeMap;

use heck::ToSnakeCase;

use crate::grid::Tile;
use crate::level::{ItemKind, Meaning};
use crate::text::clipped;

/// No more of a name than this is read.
pub const LONGEST_NAME: usize = 100;

const ROLES: [(Role, &str); 6] = [
    (Role::Player, "player hero"),
    (Role::Troll, "enemy enemies troll monster mob guard ghost boss"),
    (Role::Item(ItemKind::Exit), "exit goal finish"),
    (Role::Item(ItemKind::Treasure), "treasure chest coin gem gold loot"),
    (Role::Item(ItemKind::Key), "key"),
    (Role::Item(ItemKind::Door), "door gate"),
];

/// An `enemy_path` is no enemy, and a `DoorSwitch` no door.
const ACCESSORIES: &str = "wall path patrol route waypoint trigger switch button lever camera";

const TERRAINS: [(Tile, &str); 6] = [
    (Tile::Wall, "wall solid collision obstacle"),
    (Tile::Floor, "floor empty walkable passable air ladder bridge"),
    (Tile::Road, "road path"),
    (Tile::Swamp, "swamp mud marsh"),
    (Tile::Water, "water"),
    (Tile::Tree, "tree forest"),
];

/// Seen from the side these are solid, and from above they are walked on.
const GROUND: &str = "ground grass dirt sand";

/// What an object is in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Player,
    /// A start or a spawn point that doesn't say whose: the player's, if there is no other.
    Start,
    Troll,
    Item(ItemKind),
}

impl Role {
    pub const fn meaning(self) -> Meaning {
        match self {
            Self::Player | Self::Start => Meaning::Player,
            Self::Troll => Meaning::Troll,
            Self::Item(kind) => Meaning::Item(kind),
        }
    }
}

/// What a named tile or IntGrid value is.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Terrain(Tile),
    Marker(Role),
}

/// The words of a name in small letters: `PlayerStart2` has `player` and `start`.
pub struct Words(Vec<String>);

impl Words {
    pub fn of(names: &[&str]) -> Self {
        let mut words = Vec::new();
        for name in names {
            let name = clipped(name, LONGEST_NAME).to_snake_case();
            let found = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
            words.extend(found.map(String::from));
        }
        Self(words)
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any is among the words of `list`.
    pub fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_among(word, list))
    }

    pub fn has_only(&self, list: &str) -> bool {
        self.0.iter().all(|word| is_among(word, list))
    }

    /// As in `NoCollision` and `not_walkable`.
    pub fn is_negated(&self) -> bool {
        self.has("no non not")
    }

    pub fn role(&self) -> Option<Role> {
        if self.0.last().is_some_and(|word| is_among(word, ACCESSORIES)) {
            return None;
        }
        let is_start =
            self.has("start spawn") && self.has_only("start spawn spawnpoint point position pos");
        match self.last_of(&ROLES) {
            Some(Role::Item(ItemKind::Door)) if self.has("exit goal") => {
                Some(Role::Item(ItemKind::Exit))
            }
            None if is_start => Some(Role::Start),
            role => role,
        }
    }

    /// The last word says what a thing is: a `door_key` is a key, and a `key_door` a door.
    fn last_of<T: Copy>(&self, table: &[(T, &str)]) -> Option<T> {
        let look_up = |word: &String| table.iter().find(|(_, list)| is_among(word, list));
        self.0.iter().rev().find_map(look_up).map(|&(found, _)| found)
    }
}

/// A plural counts too.
fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| matches!(word.strip_prefix(listed), Some("" | "s")))
}

/// What each of the named values is, where its name says.
pub fn values<'a>(named: impl Iterator<Item = (u32, &'a str)>) -> BTreeMap<u32, Value> {
    let (mut values, mut ground, mut has_wall) = (BTreeMap::new(), Vec::new(), false);
    for (value, name) in named {
        let words = Words::of(&[name]);
        if words.is_negated() {
            continue;
        }
        // A `wall_top` or a `gold_wall` is a wall, whichever word comes last.
        let terrain = if words.has("wall") { Some(Tile::Wall) } else { words.last_of(&TERRAINS) };
        has_wall |= terrain == Some(Tile::Wall);
        match terrain.map(Value::Terrain).or_else(|| words.role().map(Value::Marker)) {
            Some(meaning) => drop(values.insert(value, meaning)),
            None if words.has(GROUND) => ground.push(value),
            None => {}
        }
    }
    if has_wall {
        values.extend(ground.into_iter().map(|value| (value, Value::Terrain(Tile::Floor))));
    }
    values
}
