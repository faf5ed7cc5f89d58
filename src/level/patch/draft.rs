//! One way to write the edits: what each cell is to show, and what the header is to say.

use std::collections::{BTreeMap, BTreeSet};

use super::ink::Paint;
use crate::grid::{Pos, Tile};
use crate::level::read::Reading;
use crate::level::{Key, Legend, Level, Meaning, Settings};

pub(super) struct Draft<'a> {
    pub reading: &'a Reading,
    pub edited: &'a Level,
    before: Picture<'a>,
    wanted: Picture<'a>,
    /// The header lines that it may add.
    pub states: &'static [Key],
    /// The starts that `from`, `to`, `start` or `goal` must give, as a line or in JSON.
    pub moved: BTreeMap<Key, Vec<Pos>>,
    /// The entries to add.
    pub legend: Legend,
    pub under: Vec<(Pos, Tile)>,
    /// Tiles that weren't painted, but whose characters depend on one that was.
    repainted: BTreeSet<Pos>,
}

impl<'a> Draft<'a> {
    /// With `pins`, a marker that the reader placed is written down like any other.
    pub fn new(
        reading: &'a Reading,
        edited: &'a Level,
        flags: &Settings,
        states: &'static [Key],
        pins: bool,
    ) -> Self {
        let (old, frame) = (&reading.level, &reading.frame);
        let (mut before, mut wanted, mut moved) =
            (Picture::of(old), Picture::of(edited), BTreeMap::new());
        let is_object = frame.json.is_some_and(|json| json.of(&old.source.0.text).starts_with('{'));
        let roles =
            [(Meaning::Troll, Key::From, Key::Start), (Meaning::Player, Key::To, Key::Goal)];
        for (who, (marker, setting, line)) in roles.into_iter().enumerate() {
            let markers =
                |level: &Level| [level.trolls.clone(), Vec::from_iter(level.player)][who].clone();
            let starts = |level: &Level| {
                [level.troll_starts(), Vec::from_iter(level.player_start())][who].clone()
            };
            let is_drawn = |at: &Pos| {
                let meaning = old
                    .grid
                    .index(*at)
                    .and_then(|it| reading.dialect.meaning(reading.sheet.cells[it]));
                meaning == Some(marker) || meaning == Some(Meaning::Waypoint)
            };
            let (was, mut now) = (markers(old), markers(edited));
            let was_drawn: Vec<_> = was.iter().copied().filter(is_drawn).collect();
            let has_line = frame.starts[who].is_some()
                || was_drawn.is_empty() && (is_object || old.source.value(line, 0).is_some());
            let has_moved = starts(old) != starts(edited)
                || who == 0 && old.start_kinds() != edited.start_kinds();
            if !flags.has(setting)
                && (states.contains(&Key::From) || old.settings.has(setting) && has_moved)
            {
                moved.insert(setting, starts(edited));
                now.retain(|at| was_drawn.contains(at));
            } else if [edited.is_troll_placed, edited.is_player_placed][who] && !pins {
                now.clear();
            } else if has_line && now.len() == 1 && !edited.kinds.contains_key(&now[0]) {
                let is_said = now == was && ![old.is_troll_placed, old.is_player_placed][who];
                moved.extend((!is_said).then(|| (line, now.clone())));
                now.retain(|at| was_drawn.contains(at));
            } else if has_line {
                moved.insert(line, Vec::new());
            }
            before.mark(&was_drawn, marker);
            wanted.mark(&now, marker);
        }
        let holds = |&(at, tile): &(Pos, Tile)| {
            !before.markers.contains_key(&at)
                || wanted.markers.contains_key(&at) && edited.grid.tile(at) == tile
        };
        let under = reading.under.iter().copied().filter(holds).collect();
        Self {
            reading,
            edited,
            before,
            wanted,
            states,
            moved,
            legend: Legend::default(),
            under,
            repainted: BTreeSet::new(),
        }
    }

    /// What the cell at `at` must be changed to, if anything.
    pub fn change(&self, at: Pos) -> Option<Paint> {
        self.wanted
            .at(at)
            .filter(|&paint| self.before.at(at) != Some(paint) || self.repainted.contains(&at))
    }

    /// Has the draft spell out what `again` got wrong, and says whether that adds anything.
    pub fn mend(&mut self, again: &Reading) -> bool {
        let (grid, old) = (&self.edited.grid, &self.reading.dialect);
        if again.sheet.cells.len() != grid.tiles().len()
            || again.sheet.width != grid.width() as usize
        {
            return false;
        }
        let (mut names, mut is_changed) = (BTreeMap::new(), false);
        for (at, &glyph) in grid.positions().zip(&again.sheet.cells) {
            let (Some(paint), found) = (self.wanted.at(at), again.dialect.meaning(glyph)) else {
                continue;
            };
            let is_misread = grid.tile(at) != again.level.grid.tile(at);
            // Of several goals, all but one are floor.
            let is_goal = [found, old.meaning(glyph)] == [Some(Meaning::Player); 2];
            if old.depends_on_place(glyph) || again.dialect.depends_on_place(glyph) {
                is_changed |= is_misread && self.repainted.insert(at);
            } else if found.or(paint.glyph.map(|_| Meaning::FLOOR)) != Some(paint.meaning)
                && !is_goal
            {
                names.entry(glyph).or_insert(paint.meaning);
            } else if is_misread && paint.meaning.is_marker() {
                self.under.push((at, grid.tile(at)));
                is_changed = true;
            }
        }
        names.retain(|&glyph, _| {
            self.states.contains(&Key::Legend)
                && again.level.symbols.get(glyph).is_none_or(|it| !it.is_stated)
        });
        is_changed |= !names.is_empty();
        self.legend.merge(&again.level.symbols.legend(names));
        is_changed
    }
}

/// A level as the cells of its file show it.
struct Picture<'a> {
    level: &'a Level,
    markers: BTreeMap<Pos, Paint>,
}

impl<'a> Picture<'a> {
    fn of(level: &'a Level) -> Self {
        let waypoints = level
            .waypoints
            .iter()
            .map(|it| (it.at, Paint { meaning: Meaning::Waypoint, glyph: it.letter }));
        Self { level, markers: waypoints.collect() }
    }

    /// A tile can show only one marker: the first.
    fn mark(&mut self, tiles: &[Pos], meaning: Meaning) {
        for &at in tiles.iter().filter(|&&at| self.level.grid.is_open(at)) {
            let glyph = self.level.kinds.get(&at).copied().filter(|_| meaning == Meaning::Troll);
            self.markers.entry(at).or_insert(Paint { meaning, glyph });
        }
    }

    fn at(&self, pos: Pos) -> Option<Paint> {
        let item = || {
            self.level
                .item_at(pos)
                .map(|it| Paint { meaning: Meaning::Item(it.kind), glyph: Some(it.glyph) })
        };
        let tile = self.level.grid.get(pos)?;
        let fits = |&glyph: &char| match self.level.symbols.meaning(glyph) {
            Some(Meaning::Tile(own)) => own == tile,
            _ => tile == Tile::Floor,
        };
        let terrain =
            Paint { meaning: Meaning::Tile(tile), glyph: self.level.glyph_at(pos).filter(fits) };
        Some(self.markers.get(&pos).copied().or_else(item).unwrap_or(terrain))
    }
}
