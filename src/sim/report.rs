//! A finished run in figures and in plain words.

use std::convert::Infallible;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Ending, Frame, Run, Setup, Tools, Verdict, Visits};
use crate::grid::{Cost, Pos, Tile};
use crate::level::{Outcome, Tick};
use crate::movers::{Reason, Role, Work};
use crate::search::cheapest_path;
use crate::text::count;

/// Steps, cost and coverage are the first troll's.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub outcome: Outcome,
    /// Whether it is `looping` as a mover with no goal should.
    pub is_patrol: bool,
    pub reason: String,
    /// Which troll caught the player.
    pub catcher: Option<usize>,
    pub ticks: Tick,
    pub steps: u32,
    pub cost: Cost,
    /// From the first troll's start to where the player ends; none with no way or no player.
    pub optimal_cost: Option<Cost>,
    /// None with no player.
    pub reachable: Option<bool>,
    pub visited: usize,
    pub visitable: usize,
    pub work: Work,
}

impl Report {
    /// Plays a whole run.
    pub fn of(setup: impl Into<Arc<Setup>>, tools: &mut Tools) -> Self {
        let Ok(report) = Self::watching(setup, tools, |_| Ok::<(), Infallible>(()));
        report
    }

    /// Plays a whole run and shows each frame to `watch`, whose first error stops it.
    pub fn watching<E>(
        setup: impl Into<Arc<Setup>>,
        tools: &mut Tools,
        mut watch: impl FnMut(&Frame) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut run = Run::start(setup, tools);
        let mut visits = Visits::new(run.setup().atlas.board().grid());
        loop {
            visits.note(run.frame());
            watch(run.frame())?;
            if let Some(ending) = run.ending() {
                return Ok(Self::new(run.setup(), ending, run.frame(), &visits, tools));
            }
            run.step(tools);
        }
    }

    /// `frame` is the one at the ending's tick.
    pub fn new(
        setup: &Setup,
        ending: &Ending,
        frame: &Frame,
        visits: &Visits,
        tools: &mut Tools,
    ) -> Self {
        let troll = frame.trolls.first();
        let mut way_from = |from: Option<Pos>| {
            cheapest_path(&setup.atlas, from?, frame.player?, &mut tools.scratch)
        };
        let optimal_cost = way_from(setup.trolls.first().copied()).map(|path| path.cost);
        let mut report = Self {
            outcome: ending.outcome(),
            is_patrol: ending.outcome() == Outcome::Looping
                && setup.mover_of(0).kind().role.patrols(),
            reason: String::new(),
            catcher: frame.catcher,
            ticks: ending.tick,
            steps: troll.map_or(0, |troll| troll.steps),
            cost: troll.map_or(Cost::ZERO, |troll| troll.cost),
            optimal_cost,
            reachable: frame.player.map(|_| optimal_cost.is_some()),
            visited: visits.count(ending.tick),
            visitable: setup.visitable(),
            work: frame.work,
        };
        let way_round = || match way_from(troll.map(|troll| troll.at)) {
            Some(path) => {
                format!("; a way of {} to the player exists", count(path.tiles.len() - 1, "step"))
            }
            None if frame.player.is_some() => "; there is no way to the player".to_owned(),
            None => String::new(),
        };
        report.reason = report.explain(&ending.verdict, setup, way_round);
        report
    }

    /// The tiles visited, over those that could be.
    pub fn coverage(&self) -> f64 {
        self.visited as f64 / self.visitable.max(1) as f64
    }

    /// The cost walked over the least that was needed, if the first troll got there.
    pub fn detour(&self) -> Option<f64> {
        let optimal =
            self.optimal_cost.filter(|&cost| self.catcher == Some(0) && cost > Cost::ZERO)?;
        Some(self.cost.as_f64() / optimal.as_f64())
    }

    /// The outcome as the screen names it.
    pub const fn label(&self) -> &'static str {
        if self.is_patrol { "patrol" } else { self.outcome.name() }
    }

    fn explain(
        &self,
        verdict: &Verdict,
        setup: &Setup,
        way_round: impl FnOnce() -> String,
    ) -> String {
        let Self { ticks, visited, visitable, .. } = *self;
        match verdict {
            Verdict::Caught { at, troll } if setup.trolls.len() > 1 => {
                format!(
                    "caught at {at} on tick {ticks}, by troll {} of {}",
                    troll + 1,
                    setup.trolls.len()
                )
            }
            Verdict::Caught { at, .. } => {
                format!("caught at {at} on tick {ticks}, after {}", count(self.steps, "step"))
            }
            Verdict::Unreachable { why } => format!("unreachable: {}", clause(why)),
            Verdict::Stuck { since, why } => {
                format!("stuck since tick {since}: {}{}", clause(why), way_round())
            }
            Verdict::Looping { since, period, at } if self.is_patrol => format!(
                "a patrol from tick {since}: back at {at} every {period} ticks, over {visited} of {visitable} tiles{}",
                if setup.player.is_some() { "; it never meets the player" } else { "" }
            ),
            Verdict::Looping { since, period, at } => {
                format!(
                    "looping from tick {since}: back at {at} every {period} ticks{}",
                    way_round()
                )
            }
            Verdict::Timeout { at } => {
                format!("out of time on tick {ticks}, at {at}{}", way_round())
            }
            Verdict::Error { why } => format!("error on tick {ticks}: {why}"),
        }
    }
}

impl Setup {
    /// How many tiles the first troll could stand on: its region, or for `road` the road that it can join.
    pub fn visitable(&self) -> usize {
        let Some(&start) = self.trolls.first() else { return 0 };
        if self.mover_of(0).kind().role != Role::Drives {
            let regions = self.atlas.regions();
            return regions.at(start).map_or(0, |region| regions.sizes()[region] as usize);
        }
        let board = self.atlas.board();
        let (mut found, mut frontier) = (FxHashSet::from_iter([start]), vec![start]);
        while let Some(at) = frontier.pop() {
            let neighbours = board.legal_steps(at).iter().map(|dir| at.step(dir));
            frontier.extend(
                neighbours
                    .filter(|&next| board.grid().tile(next) == Tile::Road && found.insert(next)),
            );
        }
        found.len()
    }
}

/// A sentence, made fit to stand inside another.
fn clause(sentence: &Reason) -> String {
    let mut text = sentence.to_string().trim_end_matches('.').to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    text
}
