//! One level while it is open: its edits, its settings, its tick, and how to undo them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::loader::{FileId, Loaded};
use crate::level::{At, Level, LevelError, Meaning, PlayerMode, Route, Settings, Tick, When};
use crate::movers::Roster;
use crate::sim::Cast;
use crate::view::{Camera, MOST_PANES};

/// Undo forgets its oldest steps once their maps hold more tiles than this.
const MOST_TILES_KEPT: usize = 200 << 20;
const MOST_STEPS_KEPT: usize = 1000;
/// As the menu and a link say that the level's leader is gone.
pub const NO_LEADER: &str = "none";

#[derive(Clone, Debug)]
pub struct Page {
    /// Shown if the level has no title.
    pub(super) name: String,
    /// Its file, and its number there from 1.
    pub(super) file: Option<(PathBuf, usize)>,
    /// What it was first read from, in case it has no file.
    pub(super) text: Option<Text>,
    /// The question of how to read it. Until that is answered, the level only holds its place.
    pub(super) doubt: Option<LevelError>,
    /// The error of each header line that it was read without.
    pub(super) ignored: Vec<LevelError>,
    /// The meanings that the legend page has given its symbols, and those that have been saved.
    pub(super) choice: BTreeMap<char, Meaning>,
    pub(super) saved_choice: BTreeMap<char, Meaning>,
    pub when: When,
    /// While the screen is inside the work behind that tick, how many of its steps are done.
    pub(super) inside: Option<When>,
    /// What `--inside` says, in the place of the level's header.
    inside_flag: Option<bool>,
    /// Whether `--at` has named a moment, which is one of the run as the level has it.
    is_replay: bool,
    /// The moment that was last pinned for a change of rule.
    pub(super) held: Option<When>,
    /// The furthest tick of this run that has been shown.
    pub(super) seen: Tick,
    /// Whether any run of it has been seen to its outcome.
    pub(super) is_done: bool,
    pub(super) focus: usize,
    /// The number of the troll that the panel explains.
    pub(super) troll: usize,
    pub(super) camera: Camera,
    /// The recovery file that its edits came from, until they are saved.
    pub(super) recovered_from: Option<PathBuf>,
    /// The level as its file has it.
    pub(super) saved: Arc<Level>,
    own_cast: Cast,
    roster: Roster,
    version: Version,
    undo: Vec<(Version, When)>,
    /// What has been undone since the last change.
    redo: Vec<(Version, When)>,
    /// The last change, if more of its kind should be undone along with it.
    gesture: Option<Gesture>,
    level: Arc<Level>,
    is_edited: bool,
    /// Changes whenever anything but the route, the troll or the tick does.
    pub(super) run: u64,
}

/// The whole text that a level was read from.
#[derive(Clone, Debug)]
pub struct Text {
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// The level's number there, from 1.
    pub number: usize,
}

/// All that the user has changed.
#[derive(Clone, Debug)]
pub struct Version {
    /// The level with the editor's changes.
    pub drawing: Arc<Level>,
    /// Laid over the level's settings, and never saved to its file.
    pub tweaks: Settings,
    /// None for the level's own movers.
    pub cast: Option<Cast>,
}

/// A series of changes that is undone as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Steering,
    Dragging,
    Typing,
}

impl Page {
    pub fn new(name: String, level: Level, roster: &Roster) -> Result<Self, LevelError> {
        let (own_cast, level) = (cast_of(&level, roster)?, Arc::new(level));
        let mut page = Self {
            name,
            file: None,
            text: None,
            doubt: None,
            ignored: Vec::new(),
            choice: BTreeMap::new(),
            saved_choice: BTreeMap::new(),
            when: When::Tick(0),
            inside: level.script.is_inside.then_some(When::Tick(0)),
            inside_flag: None,
            is_replay: false,
            held: None,
            seen: 0,
            is_done: false,
            focus: 0,
            troll: 0,
            recovered_from: None,
            camera: Camera::default(),
            saved: Arc::clone(&level),
            own_cast,
            roster: roster.clone(),
            version: Version {
                drawing: Arc::clone(&level),
                tweaks: Settings::default(),
                cast: None,
            },
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
            level,
            is_edited: false,
            run: new_run(),
        };
        if page.own_cast.has_guest(&page.level) {
            page.rebuild();
        }
        Ok(page)
    }

    /// The page as level `number`, from 1, of that file.
    pub fn of_file(self, path: &Path, number: usize) -> Self {
        Self { file: Some((path.into(), number)), ..self }
    }

    /// Overrules the level's `inside` line, if `flag` is given.
    pub fn open_inside(&mut self, flag: Option<bool>) {
        self.inside_flag = flag;
        self.rewind();
    }

    /// Goes to the moment that `--at` names.
    pub fn open_at(&mut self, at: impl Into<At>) {
        let (when, inside) = self.level.script.moment(self.inside_flag, at.into());
        self.open_on(when, inside);
    }

    /// Goes to that tick, and that expansion of it. A puzzle that has been begun is still one.
    pub(super) fn open_on(&mut self, when: When, inside: Option<When>) {
        (self.when, self.inside) = (when, inside);
        self.is_replay |= when != When::Tick(0) && self.version.tweaks.route.is_none();
    }

    /// Has the panel explain that troll, from 0, or else the last.
    pub fn explain(&mut self, troll: usize) {
        // A level in doubt has no trolls yet, so the wish is kept until it has been read.
        let last = self.level.troll_starts().len().saturating_sub(1);
        self.troll = if self.is_in_doubt() { troll } else { troll.min(last) };
    }

    /// Whether its search comes before its tick 0.
    pub(super) fn starts_inside(&self) -> bool {
        self.inside_flag.unwrap_or(self.level.script.is_inside)
    }

    /// Goes to the very start.
    pub(super) fn rewind(&mut self) {
        self.open_at(When::Tick(0));
    }

    /// The expansion that is wanted while inside, and otherwise the tick.
    pub(super) fn wanted(&self) -> When {
        self.inside.unwrap_or(self.when)
    }

    pub(super) fn go_to(&mut self, when: When) {
        *self.inside.as_mut().unwrap_or(&mut self.when) = when;
    }

    /// Its name, made fit to start a new file's.
    pub(super) fn file_stem(&self) -> String {
        let stem = Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy();
        let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let stem = words.take(8).collect::<Vec<_>>().join("-");
        if stem.is_empty() { "level".into() } else { stem }
    }

    /// Its number in that file, if it is of that file.
    pub(super) fn number_in(&self, path: &Path) -> Option<usize> {
        self.file.as_ref().filter(|(file, _)| file == path).map(|&(_, number)| number)
    }

    /// The file or the stream that it belongs to, and its number there.
    pub(super) fn origin(&self) -> Option<(FileId, usize)> {
        let file = self.file.clone().map(|(path, number)| (FileId::Path(path), number));
        file.or_else(|| self.text.as_ref().map(|it| (FileId::Stream(it.name.clone()), it.number)))
    }

    pub(super) fn number_of(&self, id: &FileId) -> Option<usize> {
        self.origin().filter(|(own, _)| own == id).map(|(_, number)| number)
    }

    /// Makes it another level of the same file.
    pub(super) fn renumber(&mut self, number: usize, name: String) {
        self.file.iter_mut().for_each(|file| file.1 = number);
        self.text.iter_mut().for_each(|text| text.number = number);
        self.name = name;
    }

    /// Whether it has no level yet, but a question about how to read one.
    pub const fn is_in_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    /// Says which header lines are ignored, and why.
    pub(super) fn ignored_in_words(&self) -> Option<String> {
        let sentences = self.ignored.iter().filter_map(|error| {
            Some(format!("Line {} is ignored: {}.", error.place.as_ref()?.line, error.message))
        });
        Some(sentences.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
    }

    /// The level with every change.
    pub const fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn cast(&self) -> &Cast {
        self.version.cast.as_ref().unwrap_or(&self.own_cast)
    }

    /// Whether it has a goal, and neither its file nor a flag says how the player moves.
    pub(super) fn is_open_ended(&self) -> bool {
        self.level.script.is_puzzle
            && !self.is_replay
            && self.version.drawing.settings.route.is_none()
            && self.level.settings.player.unwrap_or_default() == PlayerMode::Still
    }

    pub(super) const fn version(&self) -> &Version {
        &self.version
    }

    /// The settings that the user has changed, as flags would give them.
    pub(super) fn changes(&self) -> Settings {
        let (mut changes, cast) = (self.version.tweaks.clone(), self.cast());
        if cast.movers != self.own_cast.movers {
            changes.movers = cast.movers.iter().map(ToString::to_string).collect();
        }
        if cast.leader != self.own_cast.leader {
            changes.leader =
                Some(cast.leader.as_ref().map_or(NO_LEADER.into(), ToString::to_string));
        }
        changes
    }

    /// Whether it has been painted on since it was saved.
    pub(super) const fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub(super) const fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub(super) const fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub(super) fn change(&mut self, gesture: Option<Gesture>, change: impl FnOnce(&mut Version)) {
        self.remember(gesture);
        change(&mut self.version);
        self.rebuild();
    }

    pub(super) fn change_cast(&mut self, gesture: Option<Gesture>, change: impl FnOnce(&mut Cast)) {
        let own = self.own_cast.clone();
        self.change(gesture, |version| change(version.cast.get_or_insert(own)));
    }

    /// None for the level's own route. It is still the same run, so the work done so far is kept.
    pub(super) fn reroute(&mut self, gesture: Option<Gesture>, route: Option<Route>) {
        let run = self.run;
        self.change(gesture, |version| version.tweaks.route = route);
        self.run = run;
    }

    pub(super) const fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(super) fn undo(&mut self) {
        let left = self.undo.pop().map(|step| self.restore(step));
        self.redo.extend(left);
    }

    pub(super) fn redo(&mut self) {
        let left = self.redo.pop().map(|step| self.restore(step));
        self.undo.extend(left);
    }

    /// Goes to that step, and gives the one that it leaves.
    fn restore(&mut self, (version, when): (Version, When)) -> (Version, When) {
        let left = (std::mem::replace(&mut self.version, version), self.when);
        let (old, new) = (&left.0.tweaks, &self.version.tweaks);
        // These changes moved the tick too.
        if old.route != new.route || old.from != new.from || old.to != new.to {
            self.when = when;
        }
        self.gesture = None;
        self.rebuild();
        left
    }

    /// Takes what reading its file again has given. After an error it keeps the last good level.
    pub(super) fn take(&mut self, Loaded { level, ignored }: Loaded) -> Result<(), LevelError> {
        match level {
            Ok(level) => {
                self.reload(level)?;
                // Only now is it known whether the level opens inside a search.
                if self.doubt.take().is_some() && self.wanted() == When::Tick(0) {
                    self.rewind();
                }
                self.explain(self.troll);
            }
            // A page that is in doubt has no good level to fall back on.
            Err(error) if error.is_question() || self.is_in_doubt() => {
                (self.doubt, self.run) = (Some(error), new_run());
            }
            Err(error) => return Err(error),
        }
        self.ignored = ignored;
        Ok(())
    }

    /// Takes the level as its file now has it. The user's settings stay.
    pub(super) fn reload(&mut self, level: Level) -> Result<(), LevelError> {
        self.own_cast = cast_of(&level, &self.roster)?;
        self.saved = Arc::new(level);
        (self.choice, self.saved_choice) = Default::default();
        // Undoing a stroke would bring back the old file's map, so only the other steps are kept.
        let mut later = std::mem::replace(&mut self.version.drawing, Arc::clone(&self.saved));
        self.undo.reverse();
        self.undo.retain_mut(|(version, _)| {
            let drawing = std::mem::replace(&mut version.drawing, Arc::clone(&self.saved));
            Arc::ptr_eq(&std::mem::replace(&mut later, Arc::clone(&drawing)), &drawing)
        });
        self.undo.reverse();
        self.redo.clear();
        self.gesture = None;
        self.rebuild();
        Ok(())
    }

    /// Takes the map and the markers of `kept` as one edit, under the `flags` of today.
    pub(super) fn recover(&mut self, kept: &Level, from: PathBuf, flags: &Settings) {
        let Level { grid, trolls, kinds, player, waypoints, items, glyphs, settings, .. } =
            kept.clone();
        let (own, warnings) = (Level::clone(&self.version.drawing), Vec::new());
        let mut drawing =
            Level { grid, trolls, kinds, player, waypoints, items, glyphs, warnings, ..own };
        kept.symbols.stated().for_each(|(glyph, meaning)| drawing.symbols.define(glyph, meaning));
        drawing.is_troll_placed &= drawing.trolls == self.version.drawing.trolls;
        drawing.is_player_placed &= drawing.player == self.version.drawing.player;
        drawing.settings.trolls = settings.trolls;
        // The editor moves only those of `from` and `to` that a header gives. The starts that were
        // kept also stand in for any that can't be used on the map that was kept.
        let (starts, is_open) = (drawing.troll_starts(), |at: &_| kept.grid.is_open(*at));
        let is_in_header = flags.from.is_empty() && !drawing.settings.from.is_empty();
        if is_in_header || starts.is_empty() || !starts.iter().all(is_open) {
            (drawing.settings.from, drawing.settings.from_kinds) =
                (settings.from, settings.from_kinds);
        }
        let is_in_header = flags.to.is_none() && drawing.settings.to.is_some();
        if is_in_header || !drawing.player_start().as_ref().is_some_and(is_open) {
            drawing.settings.to = settings.to;
        }
        self.change(None, |version| version.drawing = drawing.into());
        self.recovered_from = Some(from);
    }

    pub(super) fn mark_saved(&mut self, drawing: Arc<Level>) {
        (self.saved, self.recovered_from) = (drawing, None);
        self.saved_choice.clone_from(&self.choice);
        self.is_edited = !is_same_drawing(&self.saved, &self.version.drawing);
        // The map is the level's own again.
        if self.level.script.is_muted {
            self.rebuild();
        }
    }

    fn remember(&mut self, gesture: Option<Gesture>) {
        if gesture.is_none() || gesture != self.gesture {
            self.undo.push((self.version.clone(), self.when));
            let kept =
                (MOST_TILES_KEPT / self.level.grid.tiles().len().max(1)).min(MOST_STEPS_KEPT);
            self.undo.drain(..self.undo.len().saturating_sub(kept));
        }
        self.redo.clear();
        self.gesture = gesture;
    }

    /// Makes a new run of it, even if nothing has changed.
    pub(super) fn rebuild(&mut self) {
        let Version { drawing, tweaks, cast } = &mut self.version;
        // A start that was dragged somewhere may have been built over since.
        tweaks.from.retain(|&start| drawing.grid.is_open(start));
        tweaks.to = tweaks.to.filter(|&start| drawing.grid.is_open(start));
        let mut level = Level::clone(drawing);
        level.settings.overlay(tweaks);
        // The editor may have added a kind of troll, or the waypoints that suit another mover.
        if let Ok(own) = cast_of(drawing, &self.roster) {
            self.own_cast = own;
        }
        let kinds = Cast::kinds_of(&level, &self.roster).unwrap_or_default();
        cast.iter_mut().chain([&mut self.own_cast]).for_each(|cast| cast.kinds.clone_from(&kinds));
        let cast = cast.as_ref().unwrap_or(&self.own_cast);
        self.is_edited = !is_same_drawing(&self.saved, drawing);
        // The editor may have given it a goal, or taken that away.
        level.script.is_puzzle =
            (level.script.is_puzzle || drawing.settings.route.is_none()) && level.has_goal();
        level.script.is_muted |= self.is_edited
            || *cast != self.own_cast
            || cast.has_guest(drawing)
            || !level.script.suits(&drawing.settings, &level.settings);
        level.settings.leader = cast.leader.as_ref().map(ToString::to_string);
        self.focus = self.focus.min(cast.movers.len() - 1);
        (self.level, self.run, self.seen) = (Arc::new(level), new_run(), 0);
        self.explain(self.troll);
    }
}

fn cast_of(level: &Level, roster: &Roster) -> Result<Cast, LevelError> {
    let mut cast = Cast::of(level, roster)?;
    // If there are too many, the student's own mover is not the one to drop.
    let exec = roster.exec().and_then(|exec| cast.movers.iter().position(|mover| *mover == exec));
    if let Some(index) = exec.filter(|&index| index >= MOST_PANES) {
        cast.movers.swap(index, MOST_PANES - 1);
    }
    cast.movers.truncate(MOST_PANES);
    Ok(cast)
}

pub fn is_same_drawing(a: &Level, b: &Level) -> bool {
    let markers = |level: &Level| (level.troll_starts(), level.player_start());
    (Arc::ptr_eq(&a.grid, &b.grid) || a.grid == b.grid)
        && a.waypoints == b.waypoints
        && a.glyphs == b.glyphs
        && (&a.items, a.start_kinds()) == (&b.items, b.start_kinds())
        && markers(a) == markers(b)
}

fn new_run() -> u64 {
    static RUNS: AtomicU64 = AtomicU64::new(0);
    RUNS.fetch_add(1, Ordering::Relaxed)
}
