//! One way to write the edits: what each cell is to show, and what the header is to say.

use std::collections::{BTreeMap, BTreeSet};

use super::ink::Paint;
use crate::formats::Reading;
use crate::grid::{Pos, Tile};
use crate::level::{Item, Key, Legend, Level, Meaning, Role, Waypoint};

/// How a draft treats a start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// One that the reader placed is left for it to place again.
    Usual,
    /// Even that is written down.
    Pinned,
    /// It gets a `from` or `to` line.
    Setting,
    /// A flag gives it.
    Overruled,
}

pub(super) struct Draft<'a> {
    pub reading: &'a Reading,
    pub edited: &'a Level,
    /// The markers that the cells show, and those that they are to show.
    before: Markers,
    wanted: Markers,
    /// The starts that `from`, `to`, `start` or `goal` must give, as a line or in JSON.
    pub moved: BTreeMap<Key, Vec<Pos>>,
    /// The entries to add.
    pub legend: Legend,
    pub under: Vec<(Pos, Tile)>,
    /// Tiles that weren't painted, but whose characters depend on one that was.
    repainted: BTreeSet<Pos>,
}

type Markers = BTreeMap<Pos, Paint>;

impl<'a> Draft<'a> {
    /// One that draws no troll and no player yet.
    pub fn new(reading: &'a Reading, edited: &'a Level) -> Self {
        let paint = |it: &Waypoint| (it.at, Paint { meaning: Meaning::Waypoint, glyph: it.letter });
        let [before, wanted] =
            [&reading.level, edited].map(|it| it.waypoints.iter().map(paint).collect());
        let (under, (moved, legend, repainted)) = (reading.under.clone(), Default::default());
        Self { reading, edited, before, wanted, moved, legend, under, repainted }
    }

    /// Decides what is to say where those markers are: the cells, a line, or as before.
    pub fn place(&mut self, role: Role, way: Way) {
        let (Reading { level: old, frame, sheet, dialect, .. }, new) = (self.reading, self.edited);
        let is_marker = |it| it == role.meaning() || it == Meaning::Waypoint;
        let mut drawn = old.markers(role).to_vec();
        drawn.retain(|&at| dialect.meaning(sheet.at(at)).is_some_and(is_marker));
        let is_object = frame.json.is_some_and(|json| json.of(&old.source.0.text).starts_with('{'));
        let may_say = is_object || old.source.value(role.line(), 0).is_some();
        let has_line = frame.starts[role as usize].is_some() || drawn.is_empty() && may_say;
        let has_new_kinds = role == Role::Troll && old.start_kinds() != new.start_kinds();
        let has_moved = old.starts(role) != new.starts(role) || has_new_kinds;
        let mut now = new.markers(role).to_vec();
        let is_one_plain = now.len() == 1 && !new.kinds.contains_key(&now[0]);
        let is_set = way == Way::Setting || old.settings.has(role.setting()) && has_moved;
        if is_set && way != Way::Overruled {
            self.moved.insert(role.setting(), new.starts(role));
            now.retain(|at| drawn.contains(at));
        } else if new.is_placed(role) && way != Way::Pinned {
            now.clear();
        } else if has_line && is_one_plain {
            let is_said = now == old.markers(role) && !old.is_placed(role);
            self.moved.extend((!is_said).then(|| (role.line(), now.clone())));
            now.retain(|at| drawn.contains(at));
        } else if has_line {
            self.moved.insert(role.line(), Vec::new());
        }
        for (markers, level, tiles) in
            [(&mut self.before, old, drawn), (&mut self.wanted, new, now)]
        {
            // A tile can show only one marker: the first.
            for at in tiles.into_iter().filter(|&at| level.grid.is_open(at)) {
                let glyph = level.kinds.get(&at).copied().filter(|_| role == Role::Troll);
                markers.entry(at).or_insert(Paint { meaning: role.meaning(), glyph });
            }
        }
    }

    /// Drops the `under` lines of markers that have gone, or stand on another tile now.
    pub fn uncover(&mut self) {
        let holds = |at, tile| self.wanted.contains_key(&at) && self.edited.grid.tile(at) == tile;
        self.under.retain(|&(at, tile)| !self.before.contains_key(&at) || holds(at, tile));
    }

    /// What the cell at `at` must be changed to, if anything.
    pub fn change(&self, at: Pos) -> Option<Paint> {
        let is_kept = |it| paint(&self.reading.level, &self.before, at) == Some(it);
        paint(self.edited, &self.wanted, at)
            .filter(|&it| !is_kept(it) || self.repainted.contains(&at))
    }

    /// Has the draft spell out what `again` got wrong, and says whether that adds anything.
    pub fn mend(&mut self, again: &Reading, may_name: bool) -> bool {
        let (grid, old, new) = (&self.edited.grid, &self.reading.dialect, &again.dialect);
        let (mut names, mut is_changed) = (BTreeMap::new(), false);
        for (at, &glyph) in again.level.grid.positions().zip(&again.sheet.cells) {
            let Some(wanted) = paint(self.edited, &self.wanted, at) else { return false };
            let found = new.meaning(glyph).or(wanted.glyph.map(|_| Meaning::FLOOR));
            let is_misread = grid.tile(at) != again.level.grid.tile(at);
            // Of several goals, all but one are floor.
            let is_goal = [found, old.meaning(glyph)] == [Some(Meaning::Player); 2];
            if old.depends_on_place(glyph) || new.depends_on_place(glyph) {
                is_changed |= (is_misread || found.is_none()) && self.repainted.insert(at);
            } else if found != Some(wanted.meaning) && !is_goal {
                names.entry(glyph).or_insert(wanted.meaning);
            } else if is_misread && wanted.meaning.is_marker() {
                self.under.push((at, grid.tile(at)));
                is_changed = true;
            }
        }
        names.retain(|glyph, _| may_name && !new.stated.contains_key(glyph));
        is_changed |= !names.is_empty();
        self.legend.merge(&again.level.symbols.legend(names));
        is_changed
    }
}

/// What the cell at `at` shows in a file of `level` that draws those `markers`.
fn paint(level: &Level, markers: &Markers, at: Pos) -> Option<Paint> {
    let meaning = Meaning::Tile(level.grid.get(at)?);
    let fits = |glyph: &char| match level.symbols.meaning(*glyph) {
        Some(own @ Meaning::Tile(_)) => own == meaning,
        _ => meaning == Meaning::FLOOR,
    };
    let item = |it: Item| Paint { meaning: Meaning::Item(it.kind), glyph: Some(it.glyph) };
    let terrain = Paint { meaning, glyph: level.glyph_at(at).filter(fits) };
    Some(markers.get(&at).copied().or(level.item_at(at).map(item)).unwrap_or(terrain))
}
