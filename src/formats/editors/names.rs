//! What an author meant by the name of an object, a kind of tile or a layer.

use std::collections::BTreeMap;

use heck::ToSnakeCase;

use crate::grid::Tile;
use crate::level::{ItemKind, Legend, Meaning};
use crate::text::clipped;

/// No more of a name than this is read.
pub const LONGEST_NAME: usize = 100;

const ROLES: [(Meaning, &str); 6] = [
    (Meaning::Player, "player hero"),
    (Meaning::Troll, "enemy enemies troll monster mob guard ghost boss bosses"),
    (Meaning::Item(ItemKind::Exit), "exit goal finish"),
    (Meaning::Item(ItemKind::Treasure), "treasure chest coin gem gold loot"),
    (Meaning::Item(ItemKind::Key), "key"),
    (Meaning::Item(ItemKind::Door), "door gate"),
];

/// These words may follow a role without changing it, as in `Enemy spawn points`.
const STARTS: &str = "start spawn spawner spawnpoint point position pos object layer";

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

const GROUND: &str = "ground grass dirt sand";

const COLLISION: &str = "collision collider collide collidable";
const OBSTACLES: &str = "obstacle solid block blocked blocking blocker barrier impassable";
/// These words may follow `wall` or `collision` without changing what a layer is.
const PLAIN: &str = "layer level tile map grid int mask object shape box boxes rect area inner outer \
    inside outside interior exterior main extra north south east west left right a b c";
const DECORATION: &str = "shadow shade shading deco decor decoration decal light lighting";
/// A wall of such a kind may not stop everyone.
const PARTIAL: &str = "back background bg fake secret hidden old unused backup enemy bullet camera";

/// How surely a layer holds walls, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// It is a picture, whatever its tiles or its group say: `Wall shadows`.
    Decoration,
    #[default]
    No,
    /// `Wall tops`, `Secret walls`, `Obstacles`.
    Doubtful,
    /// Its name says nothing, but its tiles do.
    HasWalls,
    /// `Collisions`, `Inner walls`.
    Named,
}

/// What an object is in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Is(Meaning),
    /// A start or a spawn point that doesn't say whose: the player's, if there is no other.
    Start,
}

impl Role {
    pub const fn meaning(self) -> Meaning {
        match self {
            Self::Is(meaning) => meaning,
            Self::Start => Meaning::Player,
        }
    }
}

/// What a legend says. Each of its entries is one whole id or name, and never a list of characters.
pub struct Stated(BTreeMap<String, Meaning>);

impl Stated {
    /// The name of the walls that shapes paint.
    pub const SHAPE: &str = "shape";

    pub fn new(legend: &Legend) -> Self {
        let key = |name: &str| legend_name(name).unwrap_or_else(|| name.to_owned());
        Self(legend.iter().map(|(name, meaning)| (key(name), meaning)).collect())
    }

    pub fn id(&self, id: u32) -> Option<Meaning> {
        self.0.get(&id.to_string()).copied()
    }

    /// An entry for `skeleton` also names `Skeleton 2`.
    pub fn name(&self, name: &str) -> Option<Meaning> {
        let name = legend_name(name)?;
        self.0.get(&name).or_else(|| self.0.get(name.trim_end_matches(char::is_numeric))).copied()
    }
}

/// The small letters and digits of a name, since a legend can hold no spaces. A number is an id.
pub fn legend_name(name: &str) -> Option<String> {
    let kept = name.chars().take(LONGEST_NAME).flat_map(char::to_lowercase);
    let kept: String = kept.filter(|c| c.is_alphanumeric()).collect();
    kept.contains(char::is_alphabetic).then_some(kept)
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
    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_among(word, list))
    }

    fn has_only(&self, list: &str) -> bool {
        self.0.iter().all(|word| is_among(word, list))
    }

    /// As in `NoCollision` and `not_walkable`.
    fn is_negated(&self) -> bool {
        self.has("no non not")
    }

    /// The last word that is not among `fillers`.
    fn head(&self, fillers: &str) -> &str {
        self.0.iter().rfind(|word| !is_among(word, fillers)).map_or("", String::as_str)
    }

    pub fn is_accessory(&self) -> bool {
        is_among(self.0.last().map_or("", String::as_str), ACCESSORIES)
    }

    pub fn is_collision(&self) -> bool {
        self.has(COLLISION)
    }

    pub fn is_ground(&self) -> bool {
        self.has(GROUND) && !self.is_negated()
    }

    pub fn fit(&self) -> Fit {
        let is_for_walls = |word: &str| is_among(word, COLLISION) || is_among(word, "wall");
        let has_walls = self.0.iter().any(|word| is_for_walls(word));
        if has_walls && self.is_negated() || is_among(self.head(PLAIN), DECORATION) {
            Fit::Decoration
        } else if is_for_walls(self.head(PLAIN)) && !self.has(PARTIAL) && !self.has(DECORATION) {
            Fit::Named
        } else if has_walls || self.has(OBSTACLES) && !self.is_negated() {
            Fit::Doubtful
        } else {
            Fit::No
        }
    }

    /// Whether a property of this name makes its tile or its layer solid, if it is about that.
    pub fn is_solid(&self, value: &str) -> Option<bool> {
        let is_true = [("true", true), ("1", true), ("false", false), ("0", false)]
            .into_iter()
            .find_map(|(text, is_true)| value.eq_ignore_ascii_case(text).then_some(is_true))?;
        let is_about = |list: &str| self.has(list) && self.has_only(&format!("{list} is has can"));
        let blocks = is_about(&format!("{COLLISION} {OBSTACLES} wall")).then_some(is_true);
        blocks.or_else(|| is_about("walkable walk passable").then_some(!is_true))
    }

    pub fn terrain(&self) -> Option<Meaning> {
        // A `wall_top` or a `gold_wall` is a wall, whichever word comes last.
        let tile = if self.has("wall") { Some(Tile::Wall) } else { self.last_of(&TERRAINS) };
        tile.filter(|_| !self.is_negated()).map(Meaning::Tile)
    }

    pub fn role(&self) -> Option<Role> {
        match self.last_of(&ROLES) {
            _ if self.is_accessory() || self.is_negated() => None,
            Some(Meaning::Item(ItemKind::Door)) if self.has("exit goal") => {
                Some(Role::Is(Meaning::Item(ItemKind::Exit)))
            }
            None if self.has("start spawn") && self.has_only(STARTS) => Some(Role::Start),
            meaning => meaning.map(Role::Is),
        }
    }

    /// The role that a layer of this name is all about. `Boss room` and `Keys and doors` have none.
    pub fn sole_role(&self) -> Option<Meaning> {
        let mut named = ROLES.iter().filter(|(_, list)| self.has(list));
        let &(meaning, list) = named.next()?;
        let is_sole = named.next().is_none() && !self.has("and") && !self.is_negated();
        (is_sole && is_among(self.head(STARTS), list)).then_some(meaning)
    }

    /// As in `Player` and `player_start`, but not in `Gold golem`.
    pub fn is_only_a_role(&self) -> bool {
        ROLES.iter().any(|(_, list)| self.has(list) && self.has_only(&format!("{list} {STARTS}")))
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
