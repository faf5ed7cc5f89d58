//! Turning a level's settings into the fixed facts of a run.

use std::sync::Arc;

use crate::grid::{Dir, Pos};
use crate::level::{Key, Level, LevelError, PlayerMode, Route, Settings, Tick};
use crate::movers::{MoverError, MoverSpec, Roster};
use crate::search::Atlas;

/// The movers that a level names, checked, and `exec` if there is a program and they leave it out.
#[derive(Clone, Debug, PartialEq)]
pub struct Cast {
    /// One run each. Never empty.
    pub movers: Vec<MoverSpec>,
    pub leader: Option<MoverSpec>,
}

impl Cast {
    pub fn of(level: &Level, roster: &Roster) -> Result<Self, LevelError> {
        let placed =
            |key, nth, error: MoverError| level.error_at(key, nth, error.message, error.help);
        let mut movers = Vec::new();
        for (nth, text) in level.movers().iter().enumerate() {
            movers.extend(
                roster.parse_several(text).map_err(|error| placed(Key::Mover, nth, error))?,
            );
        }
        let leader = level.settings.leader.as_ref().map(|text| roster.parse(text)).transpose();
        let leader = leader.map_err(|error| placed(Key::Leader, 0, error))?;
        movers.extend(
            roster.exec().filter(|exec| !movers.contains(exec) && leader.as_ref() != Some(exec)),
        );
        Ok(Self { movers, leader })
    }

    /// One run of `level` for each mover. `atlas` must be the level's own.
    pub fn setups(&self, level: &Level, atlas: &Arc<Atlas>) -> impl Iterator<Item = Setup> {
        let setup = |mover: &MoverSpec| {
            Setup::new(level, Arc::clone(atlas), mover.clone(), self.leader.clone())
        };
        self.movers.iter().map(setup)
    }
}

/// Everything that decides a run. A frame is a pure function of this and the tick.
#[derive(Clone, Debug)]
pub struct Setup {
    pub atlas: Arc<Atlas>,
    pub mover: MoverSpec,
    /// If set, the first troll runs this instead, and drops the crumbs.
    pub leader: Option<MoverSpec>,
    /// Never empty.
    pub trolls: Vec<Pos>,
    pub player: Option<Pos>,
    pub player_mode: PlayerMode,
    pub route: Route,
    pub seed: u64,
    pub trail: u32,
    pub heading: Dir,
    pub head_start: Tick,
    /// The cap, counted from the end of the route.
    pub ticks: Tick,
}

impl Setup {
    /// `atlas` must be the level's own.
    pub fn new(
        level: &Level,
        atlas: Arc<Atlas>,
        mover: MoverSpec,
        leader: Option<MoverSpec>,
    ) -> Self {
        let (settings, player) = (&level.settings, level.player_start());
        Self {
            atlas,
            mover,
            leader,
            trolls: level.troll_starts(),
            player,
            player_mode: settings.player.unwrap_or_default(),
            route: level.route(),
            seed: settings.seed.unwrap_or(Settings::DEFAULT_SEED),
            trail: settings.trail.unwrap_or(Settings::DEFAULT_TRAIL),
            heading: settings.heading.unwrap_or(Settings::DEFAULT_HEADING),
            head_start: settings.head_start.unwrap_or(0),
            ticks: settings.ticks.unwrap_or_else(|| Self::default_ticks(level)),
        }
    }

    /// Time enough to cross every tile many times over.
    pub fn default_ticks(level: &Level) -> Tick {
        (20 * level.grid.open_tiles()).clamp(1_000, 1_000_000) as Tick
    }

    /// The tick at which the run times out.
    pub fn last_tick(&self) -> Tick {
        self.route.end().saturating_add(self.ticks)
    }

    /// The mover of troll number `troll`, from 0.
    pub fn mover_of(&self, troll: usize) -> &MoverSpec {
        self.leader.as_ref().filter(|_| troll == 0).unwrap_or(&self.mover)
    }

    /// Whether, from this tick on, nothing but the trolls will ever change.
    pub fn is_settled(&self, tick: Tick) -> bool {
        let stops = self.player.is_none() || self.player_mode == PlayerMode::Still;
        stops && tick >= self.route.end() && tick >= self.head_start
    }
}
