//! How a mover fares from every tile that a troll could start on.

mod map;
mod sample;

mod start;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use self::map::{HeatMap, Shade};
use self::sample::Sample;

pub use self::start::Start;
use self::start::Ways;
use crate::jobs::{Job, Jobs, pace};
use crate::level::Level;
use crate::search::Scratch;
use crate::sim::Setup;

/// How far [`heat`] has got. Another job may read it.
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

/// Runs `setup` with a single troll from each start, on every core.
///
/// Each run is the one that `--from X,Y` gives, so it is the first troll's. Every open tile is a
/// start, the player's too, except for the blank outside of a drawn map and water with no marker
/// in it. Only `level`, which must be the setup's own, can tell those apart.
pub async fn heat(level: &Level, setup: &Setup, progress: &Arc<Progress>, jobs: &Jobs) -> HeatMap {
    let (sample, tiles) = Sample::of(level, &setup.atlas).await;
    progress.total.store(tiles.len(), Ordering::Relaxed);
    let (ways, is_sampled) = (Ways::of_each(setup, &tiles).await, tiles.len() < sample.tiles);

    // Runs differ greatly in length, so each job takes the next start when it is free.
    let shared = Arc::new((setup.clone(), tiles, ways, AtomicUsize::new(0), Arc::clone(progress)));
    let start_job = |_| {
        let shared = Arc::clone(&shared);
        Job::start(jobs, async move || {
            let (setup, tiles, ways, next, progress) = &*shared;
            let (scratch, mut done) = (Scratch::default(), Vec::new());
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(&at) = tiles.get(index)
            {
                let start = Start::of(at, setup, ways.get(index).copied(), &scratch).await;
                // A program that hangs would be waited for again from every start.
                if start.fault.is_some() {
                    next.fetch_max(tiles.len(), Ordering::Relaxed);
                }
                done.push((index, start));
                progress.done.fetch_add(1, Ordering::Relaxed);
                pace(50).await;
            }
            done
        })
    };
    let mut done = Vec::new();
    for job in (0..jobs.cores()).map(start_job).collect::<Vec<_>>() {
        done.extend(job.result().await.into_iter().flatten());
    }
    done.sort_by_key(|&(index, _)| index);

    let mut starts: Vec<_> = done.into_iter().map(|(_, start)| start).collect();
    // Every start before the first fault was run, however many jobs there are.
    if let Some(first) = starts.iter().position(|start| start.fault.is_some()) {
        starts.truncate(first + 1);
    }
    HeatMap::new(sample, starts, is_sampled, setup.actors[0].mover.kind().patrols)
}
