//! How a mover fares from every tile that a troll could start on.

mod sample;
mod shade;
mod worst;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::cancel::Cancel;
use crate::grid::{Cost, Pos};
use crate::level::{Level, Outcome, PlayerMode, Tick};
use crate::search::{Scratch, cheapest_path, distances_to};
use crate::sim::{Run, Setup, Tools, Verdict};
use sample::Sample;
pub use shade::Shade;

/// The run of one troll from one tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    pub at: Pos,
    pub outcome: Outcome,
    pub ticks: Tick,
    /// The cost walked over the least that was needed, where it caught and had to move to do so.
    pub detour: Option<f64>,
    /// Where it is held: the tile that it is stuck on, or the least tile of its loop.
    pub trap: Option<Pos>,
    /// What went wrong, where the outcome is an error.
    pub fault: Option<String>,
}

#[derive(Clone, Debug)]
pub struct HeatMap {
    sample: Sample,
    starts: Vec<Start>,
    is_sampled: bool,
    patrols: bool,
    /// For each trap, the start that stands for it and how many fall into it. The largest is first.
    traps: Vec<(usize, usize)>,
}

impl HeatMap {
    /// Past this many tiles to start on, an even sample of them is run.
    pub const MOST_STARTS: usize = 10_000;

    pub fn starts(&self) -> &[Start] {
        &self.starts
    }

    /// The start of `tile`, or on a sampled map the one that stands for it. None if it is no start.
    pub fn nearest(&self, tile: Pos) -> Option<&Start> {
        self.starts.get(self.sample.standing_for(tile)?)
    }

    pub const fn is_sampled(&self) -> bool {
        self.is_sampled
    }

    /// The start from which the mover's program broke, and how. No later start was run.
    pub fn fault(&self) -> Option<(&Start, &str)> {
        let last = self.starts.last()?;
        Some((last, last.fault.as_deref()?))
    }

    /// How many tiles a troll could start on, whether they were run or not.
    pub const fn tiles(&self) -> usize {
        self.sample.tiles
    }

    /// How many starts have each outcome, leaving out those that none has.
    pub fn counts(&self) -> Vec<(Outcome, usize)> {
        let count = |outcome| self.starts.iter().filter(|start| start.outcome == outcome).count();
        let counts = Outcome::ALL.into_iter().map(|outcome| (outcome, count(outcome)));
        counts.filter(|&(_, count)| count > 0).collect()
    }

    /// Whether a run that ends so has failed. For a mover that patrols, `looping` is success.
    pub fn is_failure(&self, outcome: Outcome) -> bool {
        outcome != Outcome::Caught && !(self.patrols && outcome == Outcome::Looping)
    }
}

/// How far [`heat`] has got. Another thread may read it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    pub fn done(&self) -> usize {
        self.done.load(Ordering::Relaxed)
    }

    /// It is 0 until the starts have been chosen.
    pub fn total(&self) -> usize {
        self.total.load(Ordering::Relaxed)
    }
}

/// Runs `setup` with a single troll from each start, on every core. None if it is cancelled.
///
/// Each run is the one that `--from X,Y` gives, so with a `leader` the troll is the leader. Every
/// open tile is a start, the player's too, except for the blank outside of a drawn map and water
/// with no marker in it. Only `level`, which must be the setup's own, can tell those apart.
pub fn heat(level: &Level, setup: &Setup, progress: &Progress, cancel: &Cancel) -> Option<HeatMap> {
    let (sample, tiles) = Sample::of(level, &setup.atlas);
    progress.done.store(0, Ordering::Relaxed);
    progress.total.store(tiles.len(), Ordering::Relaxed);
    if cancel.is_cancelled() {
        return None;
    }
    let setup = Setup { trolls: Vec::new(), ..setup.clone() };
    let known_ways = ways_to_resting_place(&setup, &tiles);

    // Runs differ greatly in length, so each thread takes the next start when it is free.
    let next = AtomicUsize::new(0);
    // A program that hangs would be waited for again from every start.
    let is_broken = AtomicBool::new(false);
    let work = |_| {
        let (mut tools, mut done) = (Tools::default(), Vec::new());
        tools.cancel = cancel.clone();
        while !is_broken.load(Ordering::Relaxed)
            && let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(&at) = tiles.get(index)
            && !cancel.is_cancelled()
        {
            let start = run_from(at, &setup, known_ways.get(index).copied(), &mut tools);
            is_broken.fetch_or(start.fault.is_some(), Ordering::Relaxed);
            done.push((index, start));
            progress.done.fetch_add(1, Ordering::Relaxed);
        }
        done
    };
    let threads = 0..rayon::current_num_threads();
    let mut done: Vec<_> = threads.into_par_iter().flat_map_iter(work).collect();
    if cancel.is_cancelled() {
        return None;
    }
    done.sort_unstable_by_key(|&(index, _)| index);

    let mut starts: Vec<_> = done.into_iter().map(|(_, start)| start).collect();
    // Every start before the first fault was run, however many threads there are.
    if let Some(first) = starts.iter().position(|start| start.fault.is_some()) {
        starts.truncate(first + 1);
    }
    let is_sampled = tiles.len() < sample.tiles;
    let patrols = setup.mover_of(0).kind().role.patrols();
    let mut map = HeatMap { sample, starts, is_sampled, patrols, traps: Vec::new() };
    map.traps = map.find_traps();
    Some(map)
}

/// The cheapest way from a start to the tile `to`.
#[derive(Clone, Copy)]
struct Way {
    to: Pos,
    cost: Option<Cost>,
}

/// One search, back from where the player comes to rest, serves every start. Empty if it never does.
fn ways_to_resting_place(setup: &Setup, starts: &[Pos]) -> Vec<Way> {
    let (Some(player), PlayerMode::Still) = (setup.player, setup.player_mode) else {
        return Vec::new();
    };
    let board = setup.atlas.board();
    let to = board.grid().walk(player, setup.route.moves(), board.moves());
    let distances = distances_to(&setup.atlas, to, &mut Scratch::default());
    starts.iter().map(|&at| Way { to, cost: distances.from(at) }).collect()
}

fn run_from(at: Pos, setup: &Setup, known: Option<Way>, tools: &mut Tools) -> Start {
    let mut run = Run::start(Setup { trolls: vec![at], ..setup.clone() }, tools);
    let ending = run.finish(tools);
    let troll_at = |run: &Run| run.frame().trolls[0].at;
    let (mut detour, mut trap, mut fault) = (None, None, None);
    match ending.verdict {
        Verdict::Caught { at: to, .. } => {
            let search =
                || cheapest_path(&setup.atlas, at, to, &mut tools.scratch).map(|path| path.cost);
            let least = known.filter(|way| way.to == to).map_or_else(search, |way| way.cost);
            let walked = run.frame().trolls[0].cost.as_f64();
            detour = least.filter(|&cost| cost > Cost::ZERO).map(|cost| walked / cost.as_f64());
        }
        Verdict::Stuck { .. } => trap = Some(troll_at(&run)),
        Verdict::Looping { period, .. } if !setup.mover_of(0).kind().role.patrols() => {
            // Starts join a loop at different tiles, so once more round finds a name for it.
            let lap = (0..period).map(|_| {
                run.step(tools);
                troll_at(&run)
            });
            trap = lap.min();
        }
        Verdict::Error { ref why } => fault = Some(why.to_string()),
        _ => {}
    }
    Start { at, outcome: ending.outcome(), ticks: ending.tick, detour, trap, fault }
}
