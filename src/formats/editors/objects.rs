//! What an object is: by the legend, or else by its layer, or else by its name.

use std::collections::BTreeMap;

use super::canvas::Point;
use super::names::{Fit, Role, Stated, Words, legend_name};
use super::neighbours::Unread;
use super::question::naming;
use crate::level::value::quoted;
use crate::level::{LevelError, Meaning};

/// Where an object is, in tiles.
pub struct Figure {
    /// A point in the tile that it stands on.
    pub at: Point,
    /// The corners of its shape. A point has none.
    pub outline: Vec<Point>,
    pub is_line: bool,
}

/// An object that has a part in the level.
pub struct Placed {
    pub name: String,
    pub role: Role,
    pub is_stated: bool,
    pub figure: Figure,
}

/// What a layer says of the objects in it.
#[derive(Clone, Copy)]
pub struct ObjectLayer<'a> {
    name: &'a str,
    /// The role of all its objects, as in `Enemies` or `Collisions`.
    ruling: Option<Meaning>,
    /// The role of those whose names say nothing.
    fallback: Option<Role>,
}

impl<'a> ObjectLayer<'a> {
    /// `names` are those of its groups and its own, the innermost last.
    pub fn new(names: &[[&'a str; 2]], fit: Fit, has_walls: bool) -> Self {
        let name = names.last().map_or("", |[name, _]| name);
        if has_walls {
            let ruling = (fit >= Fit::Doubtful).then_some(Meaning::WALL);
            return Self { name, ruling, fallback: Some(Role::Is(Meaning::WALL)) };
        }
        let ruling = names.iter().rev().find_map(|[name, _]| Words::of(&[name]).sole_role());
        Self { name, ruling, fallback: Words::of(&[name]).role() }
    }

    /// The same layer, for an object that says for itself whether it blocks.
    pub fn overruled(mut self, is_solid: Option<bool>) -> Self {
        match is_solid {
            Some(true) => self.fallback = Some(Role::Is(Meaning::WALL)),
            Some(false) => {
                self.ruling.take_if(|it| it.blocks());
                self.fallback.take_if(|it| it.meaning().blocks());
            }
            None => {}
        }
        self
    }
}

/// The objects of a level, as they are gathered.
pub struct Objects<'a> {
    stated: &'a Stated,
    placed: Vec<Placed>,
    /// The first cause for a question, and the two likeliest meanings of each name in doubt.
    doubt: Option<String>,
    doubtful: BTreeMap<String, [Meaning; 2]>,
}

impl<'a> Objects<'a> {
    pub const fn new(stated: &'a Stated) -> Self {
        Self { stated, placed: Vec::new(), doubt: None, doubtful: BTreeMap::new() }
    }

    /// `tags` count only where `names` say nothing. `unread` is a file that would have told more.
    pub fn add(
        &mut self,
        layer: ObjectLayer,
        [names, tags]: [&[&str]; 2],
        unread: Option<&Unread>,
        figure: Figure,
    ) {
        let all = || names.iter().chain(tags).chain([&layer.name]).copied();
        let name = all().find(|name| !name.is_empty()).unwrap_or_default();
        let said = all().find_map(|name| self.stated.name(name));
        let words = Words::of(names);
        let suggested =
            words.role().or_else(|| tags.iter().find_map(|tag| Words::of(&[tag]).role()));
        let role =
            said.map(Role::Is).or_else(|| match unstated(layer, names, suggested, &figure) {
                Some(Role::Is(Meaning::WALL)) => {
                    Some(Role::Is(self.stated.name(Stated::SHAPE).unwrap_or(Meaning::WALL)))
                }
                role => role,
            });
        let meaning = role.map_or(Meaning::FLOOR, Role::meaning);
        let rival =
            suggested.map(Role::meaning).filter(|&it| it != meaning && words.is_only_a_role());
        let doubt = match (unread, rival) {
            _ if said.is_some() => None,
            (Some(unread), _) if role.is_some() || words.is_empty() || layer.ruling.is_some() => {
                let other = if role.is_some() { Meaning::FLOOR } else { Meaning::Troll };
                Some((unread.message.clone(), layer.ruling.unwrap_or(meaning), other))
            }
            (_, Some(rival)) if role.is_some() && meaning != Meaning::WALL => {
                let cause = format!("{} is in the layer {}", quoted(name), quoted(layer.name));
                Some((format!("{cause}, so it could be either"), rival, meaning))
            }
            _ => None,
        };
        if let Some((cause, likeliest, other)) = doubt {
            self.doubt.get_or_insert(cause);
            self.doubtful.extend(all().find_map(legend_name).map(|it| (it, [likeliest, other])));
        } else if let Some(role) = role.filter(|_| meaning != Meaning::FLOOR) {
            self.placed.push(Placed { name: name.into(), role, is_stated: said.is_some(), figure });
        }
    }

    pub fn finish(self) -> Result<Vec<Placed>, LevelError> {
        let Some(cause) = self.doubt else { return Ok(self.placed) };
        let choice = |nth: usize| {
            let entries = || self.doubtful.iter().map(|(name, it)| (name, it[nth]));
            let said = entries().take(3).map(|(name, meaning)| match meaning {
                Meaning::FLOOR => format!("`{name}` is left out"),
                _ => format!("`{name}` means {}", meaning.name()),
            });
            naming(said.collect::<Vec<_>>().join(", "), entries())
        };
        Err(LevelError::new(cause)
            .with_help("name the objects, as in `--legend skeleton=troll`")
            .with_choices((0..2).filter(|_| !self.doubtful.is_empty()).map(choice)))
    }
}

/// The role of an object that the legend doesn't name. `suggested` is that of its names.
fn unstated(
    layer: ObjectLayer,
    names: &[&str],
    suggested: Option<Role>,
    figure: &Figure,
) -> Option<Role> {
    let (words, wall) = (Words::of(names), Some(Role::Is(Meaning::WALL)));
    let role = match layer.ruling {
        Some(Meaning::WALL) => wall,
        _ if names.iter().any(|name| Words::of(&[name]).fit() == Fit::Named) => wall,
        Some(_) if words.is_accessory() => None,
        // The object that is named for the player comes before others in its layer.
        Some(Meaning::Player) if suggested != Some(Role::Is(Meaning::Player)) => Some(Role::Start),
        Some(ruling) => Some(Role::Is(ruling)),
        None => suggested.or(layer.fallback.filter(|&it| words.is_empty() || Some(it) == wall)),
    };
    match role?.meaning() {
        // A point covers nothing, and a line among the enemies is the route of one.
        Meaning::WALL if figure.outline.is_empty() => suggested,
        Meaning::Troll | Meaning::Player if figure.is_line => None,
        _ => role,
    }
}
