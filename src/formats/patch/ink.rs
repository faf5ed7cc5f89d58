//! Choosing the symbol for each kind of paint: one that the file uses already, where it has any.

use rustc_hash::FxHashMap;

use crate::formats::Reading;
use crate::grid::Tile;
use crate::level::{Format, Meaning, Role};

/// Characters that no format uses, for a tile whose own is taken. A `legend` line names them.
const SPARE: &str = "&!?/<>()";

/// What one cell shows, and its symbol if that matters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Paint {
    pub meaning: Meaning,
    pub glyph: Option<char>,
}

pub(super) struct Inks<'a> {
    reading: &'a Reading,
    avoids_spaces: bool,
    chosen: FxHashMap<Paint, char>,
}

impl<'a> Inks<'a> {
    /// With `avoids_spaces`, floor is never a space, which at an edge would be taken for margin.
    pub fn new(reading: &'a Reading, avoids_spaces: bool) -> Self {
        Self { reading, avoids_spaces, chosen: FxHashMap::default() }
    }

    pub fn glyph(&mut self, paint: Paint) -> char {
        let known = self.chosen.get(&paint).copied().or_else(|| self.used(paint));
        let glyph = known.unwrap_or_else(|| self.unused(paint));
        self.chosen.insert(paint, glyph);
        glyph
    }

    /// The commonest symbol that means `paint` wherever it stands, and nothing more.
    fn used(&self, Paint { meaning, glyph }: Paint) -> Option<char> {
        let (level, dialect) = (&self.reading.level, &self.reading.dialect);
        let is_special = |glyph: char| match (dialect.format, meaning) {
            _ if glyph == ' ' && self.avoids_spaces => true,
            (Format::Sokoban, Meaning::FLOOR) => "$*.bB".contains(glyph) || self.avoids_spaces,
            (Format::Pacman, Meaning::FLOOR) => "o.".contains(glyph),
            (_, Meaning::FLOOR) if dialect.depends_on_place('+') => glyph == '#',
            (_, Meaning::Troll) => level.settings.trolls.iter().any(|kind| kind.glyph == glyph),
            (_, Meaning::Waypoint) => glyph.is_alphabetic(),
            _ => dialect.depends_on_place(glyph) || dialect.unsure.contains(&glyph),
        };
        if glyph.is_some() {
            return glyph.filter(|_| meaning != Meaning::Waypoint);
        }
        let own = level.symbols.own();
        let alike =
            level.symbols.iter().filter(|(_, it)| it.meaning == Some(meaning) && it.count > 0);
        let best = alike
            .filter(|it| !is_special(it.0))
            .max_by_key(|it| (!own.contains_key(&it.0), it.1.count));
        // A lone waypoint may stand in for a marker.
        let role = Role::BOTH.into_iter().find(|role| role.meaning() == meaning);
        let drawn =
            role.and_then(|role| Some(self.reading.sheet.at(*level.markers(role).first()?)));
        best.map(|it| it.0).or(drawn.filter(|&it| dialect.meaning(it) == Some(Meaning::Waypoint)))
    }

    /// The character that the format has for `paint`, or else the level file's, or else any.
    fn unused(&self, Paint { meaning, glyph }: Paint) -> char {
        let usual = glyph.unwrap_or(match (self.reading.dialect.format, meaning) {
            (Format::MovingAi, Meaning::WALL) | (Format::Sokoban, Meaning::Player) => '@',
            (Format::MovingAi, Meaning::Tile(Tile::Tree)) => 'T',
            (Format::MovingAi, Meaning::Tile(Tile::Water)) => 'W',
            (Format::Digits, Meaning::FLOOR) => '0',
            (Format::Digits, Meaning::WALL) => '1',
            (Format::Pacman, Meaning::FLOOR) => 'o',
            _ => meaning.usual_glyph(),
        });
        let level = &self.reading.level;
        let is_free = |glyph: &char| {
            level.symbols.get(*glyph).is_none_or(|it| it.meaning == Some(meaning))
                && level.settings.trolls.iter().all(|kind| kind.glyph != *glyph)
                && !self.chosen.values().any(|taken| taken == glyph)
        };
        [usual, usual.to_ascii_lowercase()]
            .into_iter()
            .chain(SPARE.chars())
            .find(is_free)
            .unwrap_or(usual)
    }
}
