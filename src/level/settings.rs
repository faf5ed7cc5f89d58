//! The settings of a run. Each is both a header key and a flag.

use std::collections::BTreeMap;
use std::fmt;

use super::legend::capital;
use super::named::named;
use super::value::Word;
use super::{
    Code, Expectation, Format, Key, Legend, LineRanges, Meaning, Route, SettingError, Severity,
    Tick, TrollKind,
};
use crate::grid::{Dir, Moves, Pos};

/// What is not set is `None` or empty, so that flags can be laid over a header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Each as `NAME[:option=value,...]`. What the names mean is for the movers to say.
    pub movers: Vec<String>,
    /// Of two for one character, the later counts.
    pub trolls: Vec<TrollKind>,
    pub player: Option<PlayerMode>,
    pub route: Option<Route>,
    pub moves: Option<Moves>,
    /// Whether a troll that enters dear ground loses ticks there.
    pub wading: Option<bool>,
    pub crowding: Option<Crowding>,
    pub seed: Option<u64>,
    pub trail: Option<u32>,
    pub heading: Option<Dir>,
    pub leader: Option<String>,
    pub head_start: Option<Tick>,
    pub ticks: Option<Tick>,
    pub from: Vec<Pos>,
    /// The character of each of those that isn't a plain troll.
    pub from_kinds: BTreeMap<Pos, char>,
    pub to: Option<Pos>,
    pub links: Option<Vec<Link>>,
    pub expect: Vec<Expectation>,
    pub legend: Legend,
    /// The warnings to leave out.
    pub allow: Vec<Code>,
    pub format: Option<Format>,
    /// The layer of a Tiled or LDtk map that has the walls.
    pub layer: Option<String>,
    pub lines: Option<LineRanges>,
}

impl Settings {
    pub const DEFAULT_SEED: u64 = 1;
    pub const DEFAULT_TRAIL: u32 = 15;
    pub const DEFAULT_HEADING: Dir = Dir::E;
    /// The most that `ticks`, `head-start` and `trail` may be. Their sum still fits a [`Tick`].
    pub const MAX_TICKS: Tick = 1_000_000_000;
    pub(crate) const MAX_TROLLS: usize = 10_000;
    pub(crate) const TOO_MANY_TROLLS: &str = "there are more trolls than the limit of 10,000";

    /// Takes one header line, flag or menu entry. A key that may repeat adds to what it has.
    /// After an error nothing has changed.
    pub fn set(&mut self, key: Key, value: &str) -> Result<(), SettingError> {
        let value = Word::new(value);
        let ticks = |what, least| {
            value.number(what, least..=Self::MAX_TICKS.into()).map(|ticks| Some(ticks as Tick))
        };
        match key {
            Key::Mover => self.movers.push(mover(value)?),
            Key::Troll => self.trolls.push(TrollKind::parse(value)?),
            Key::Leader => self.leader = Some(mover(value)?),
            Key::Player => {
                let what = "something that the player does";
                self.player = Some(value.one_of(what, &PlayerMode::ALL, PlayerMode::name)?);
            }
            Key::Route => {
                if let Some(route) = &mut self.route {
                    return route.extend(value);
                }
                let mut route = Route::default();
                route.extend(value)?;
                self.route = Some(route);
            }
            Key::Moves => {
                self.moves = Some(match value.text {
                    "4" => Moves::Four,
                    "8" => Moves::Eight,
                    _ => return Err(value.is_not("a number of directions", "write 4 or 8")),
                });
            }
            Key::Wading => self.wading = Some(value.yes_or_no()?),
            Key::Crowding => {
                let what = "a rule for crowding";
                self.crowding = Some(value.one_of(what, &Crowding::ALL, Crowding::name)?);
            }
            Key::Seed => self.seed = Some(value.number("a seed", 0..=u64::MAX)?),
            Key::Trail => self.trail = ticks("a number of crumbs", 1)?,
            Key::Heading => self.heading = Some(value.one_of("a heading", &Dir::ALL, Dir::name)?),
            Key::HeadStart => self.head_start = ticks("a number of ticks", 0)?,
            Key::Ticks => self.ticks = ticks("a number of ticks", 0)?,
            Key::From if self.from.len() == Self::MAX_TROLLS => {
                return Err(value.error(Self::TOO_MANY_TROLLS, "give fewer"));
            }
            Key::From => {
                let (at, kind) = start(value)?;
                self.from.push(at);
                self.from_kinds.extend(kind.map(|kind| (at, kind)));
            }
            Key::To => self.to = Some(value.pos()?),
            Key::Links => {
                let links = value.items().map(Link::parse).collect::<Result<Vec<_>, _>>()?;
                self.links.get_or_insert_default().extend(links);
            }
            Key::Expect => self.expect.push(Expectation::parse(value)?),
            Key::Legend => self.legend.extend(value)?,
            Key::Allow => {
                self.allow.extend(value.items().map(warning).collect::<Result<Vec<_>, _>>()?);
            }
            Key::Format => {
                self.format = Some(value.one_of("a format", &Format::ALL, Format::name)?);
            }
            Key::Layer if value.text.is_empty() => {
                return Err(value.is_not("the layer's name", "write it as the map's editor does"));
            }
            Key::Layer => self.layer = Some(value.text.to_owned()),
            Key::Lines => self.lines = Some(LineRanges::parse(value)?),
            _ => {
                let message = format!("`{key}` is not a setting");
                return Err(value.error(&message, "write it in the level's header"));
            }
        }
        Ok(())
    }

    /// Lays `flags` over these: each that is set replaces every line of its key.
    pub fn overlay(&mut self, flags: &Self) {
        fn lay<T: Clone + Default + PartialEq>(below: &mut T, above: &T) {
            if *above != T::default() {
                below.clone_from(above);
            }
        }
        lay(&mut self.movers, &flags.movers);
        lay(&mut self.trolls, &flags.trolls);
        lay(&mut self.crowding, &flags.crowding);
        lay(&mut self.player, &flags.player);
        lay(&mut self.route, &flags.route);
        lay(&mut self.moves, &flags.moves);
        lay(&mut self.wading, &flags.wading);
        lay(&mut self.seed, &flags.seed);
        lay(&mut self.trail, &flags.trail);
        lay(&mut self.heading, &flags.heading);
        lay(&mut self.leader, &flags.leader);
        lay(&mut self.head_start, &flags.head_start);
        lay(&mut self.ticks, &flags.ticks);
        if !flags.from.is_empty() {
            (self.from, self.from_kinds) = (flags.from.clone(), flags.from_kinds.clone());
        }
        lay(&mut self.to, &flags.to);
        lay(&mut self.links, &flags.links);
        lay(&mut self.expect, &flags.expect);
        lay(&mut self.legend, &flags.legend);
        lay(&mut self.allow, &flags.allow);
        lay(&mut self.format, &flags.format);
        lay(&mut self.layer, &flags.layer);
        lay(&mut self.lines, &flags.lines);
    }

    /// These, laid over a project's. Legends and `troll` lines add to its own.
    pub fn inheriting(&self, project: &Self) -> Self {
        let mut all = project.clone();
        all.overlay(self);
        (all.legend, all.trolls) =
            (project.legend.clone(), [&project.trolls[..], &self.trolls].concat());
        all.legend.merge(&self.legend);
        all
    }

    /// The legend, and the characters of the `troll` lines.
    pub fn whole_legend(&self) -> Legend {
        let mut legend = self.legend.clone();
        self.trolls.iter().for_each(|kind| legend.insert(kind.glyph, Meaning::Troll));
        legend
    }

    /// Whether `key` is set.
    pub fn has(&self, key: Key) -> bool {
        match key {
            // These can be long, and need not be written out to tell.
            Key::Route => self.route.is_some(),
            Key::From => !self.from.is_empty(),
            _ => !self.values(key).is_empty(),
        }
    }

    /// What [`Self::set`] would have to be given, a line at a time, to set `key` as it is here.
    pub fn values(&self, key: Key) -> Vec<String> {
        fn each<T: ToString>(values: impl IntoIterator<Item = T>) -> Vec<String> {
            values.into_iter().map(|value| value.to_string()).collect()
        }
        let tile = |pos: &Pos| format!("{},{}", pos.x, pos.y);
        match key {
            Key::Mover => self.movers.clone(),
            Key::Troll => each(&self.trolls),
            Key::Crowding => each(self.crowding),
            Key::Leader => each(&self.leader),
            Key::Player => each(self.player),
            Key::Route => each(&self.route),
            Key::Moves => each(self.moves.map(Moves::count)),
            Key::Wading => each(self.wading),
            Key::Seed => each(self.seed),
            Key::Trail => each(self.trail),
            Key::Heading => each(self.heading),
            Key::HeadStart => each(self.head_start),
            Key::Ticks => each(self.ticks),
            Key::From => each(self.from.iter().map(|at| match self.from_kinds.get(at) {
                Some(kind) => format!("{} {kind}", tile(at)),
                None => tile(at),
            })),
            Key::To => each(self.to.iter().map(tile)),
            Key::Links => each(self.links.iter().map(|links| each(links).join(" "))),
            Key::Expect => each(&self.expect),
            Key::Legend => each(Some(&self.legend).filter(|legend| !legend.is_empty())),
            Key::Allow => each(&self.allow),
            Key::Format => each(self.format),
            Key::Layer => each(&self.layer),
            Key::Lines => each(&self.lines),
            _ => Vec::new(),
        }
    }
}

fn mover(value: Word) -> Result<String, SettingError> {
    match value.text {
        "" => Err(value.is_not("the mover's name", "`trollpath list` shows the movers")),
        text => Ok(text.to_owned()),
    }
}

/// `X,Y`, and then perhaps the character of a kind of troll.
fn start(value: Word) -> Result<(Pos, Option<char>), SettingError> {
    let with_kind = || {
        let (at, kind) = value.text.rsplit_once(char::is_whitespace)?;
        Some((value.part(at).pos().ok()?, Some(kind.parse().ok()?)))
    };
    value.pos().map(|at| (at, None)).or_else(|error| with_kind().ok_or(error))
}

fn warning(word: Word) -> Result<Code, SettingError> {
    let mut warnings = Code::ALL.to_vec();
    // A monster in a pond is meant to have no way to the player.
    warnings
        .retain(|&code| code.severity() == Severity::Warning || code == Code::UnreachablePlayer);
    word.one_of("the code of a warning", &warnings, Code::name)
}

named! {
    /// What the player does once its route is over.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum PlayerMode {
        #[default]
        Still = "still",
        Wander = "wander",
        Flee = "flee",
    }
    pub const ALL;
}

named! {
    /// Whether two trolls may stand on one tile.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Crowding {
        #[default]
        Share = "share",
        Block = "block",
    }
    pub const ALL;
}

/// A two-way link between the waypoints of these names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link(pub String, pub String);

impl Link {
    fn parse(word: Word) -> Result<Self, SettingError> {
        match word.text.split_once('-') {
            Some((a, b)) if !a.is_empty() && !b.is_empty() && !b.contains('-') => {
                let name = |written: &str| written.chars().map(capital).collect();
                Ok(Self(name(a), name(b)))
            }
            _ => Err(word.is_not("a link", "join two waypoints with a hyphen, as in `A-B B-C`")),
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0, self.1)
    }
}
