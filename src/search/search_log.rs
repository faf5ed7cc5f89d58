//! A search on record, so that it can be shown one expansion at a time.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::best_first::Observer;
use super::path::observe_search;
use super::{Atlas, Found, Query, Scores, Scratch, Strategy};
use crate::grid::Pos;

/// A tile as the search knew it at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seen {
    pub at: Pos,
    pub scores: Scores,
    pub came_from: Option<Pos>,
    pub expanded: bool,
}

/// Wherever a method takes `done`, that is the number of expansions made so far, up to `len()`.
#[derive(Debug)]
pub struct SearchLog {
    query: Query,
    found: Found,
    /// Each way to a tile that was for a time the best known, in the order found.
    ways: Vec<Way>,
    /// The last way found to each tile.
    latest: FxHashMap<Pos, u32>,
    /// The way that each expansion took from the frontier.
    expansions: Vec<u32>,
    /// The size of the frontier for each `done`.
    frontier_lens: Vec<u32>,
    cut_short: bool,
}

#[derive(Debug)]
struct Way {
    seen: Seen,
    /// The values of `done` for which it is on the frontier.
    waits: Range<u32>,
    /// The dearer way to the same tile that it replaced.
    replaced: Option<u32>,
}

/// Runs the search that [`find_path`](super::find_path) runs, and watches it.
pub fn record_search(atlas: &Atlas, query: &Query, scratch: &mut Scratch) -> SearchLog {
    let mut log = SearchLog {
        query: *query,
        found: Found::default(),
        ways: Vec::new(),
        latest: FxHashMap::default(),
        expansions: Vec::new(),
        frontier_lens: vec![0],
        cut_short: false,
    };
    log.found = observe_search(atlas, query, scratch, &mut log);
    log
}

impl Observer for SearchLog {
    fn reached(&mut self, at: Pos, scores: Scores, came_from: Option<Pos>) {
        if self.cut_short {
            return;
        }
        let done = self.len();
        let replaced = self.latest.insert(at, self.ways.len() as u32);
        match replaced {
            Some(way) => self.ways[way as usize].waits.end = done as u32,
            None => self.frontier_lens[done] += 1,
        }
        let seen = Seen { at, scores, came_from, expanded: false };
        self.ways.push(Way { seen, waits: done as u32..u32::MAX, replaced });
    }

    fn expanded(&mut self, at: Pos) {
        self.cut_short = self.len() == Self::MOST_EXPANSIONS;
        if !self.cut_short {
            let way = self.latest[&at];
            self.frontier_lens.push(self.frontier_lens[self.len()] - 1);
            self.expansions.push(way);
            self.ways[way as usize].waits.end = self.len() as u32;
        }
    }
}

impl SearchLog {
    /// Enough for every tile of a map of 512 by 512. A longer search still runs to its end.
    pub const MOST_EXPANSIONS: usize = 300_000;

    pub const fn query(&self) -> &Query {
        &self.query
    }

    /// What the whole search found, even if the record is cut short.
    pub const fn found(&self) -> &Found {
        &self.found
    }

    /// How many expansions are on record.
    pub const fn len(&self) -> usize {
        self.expansions.len()
    }

    pub const fn is_empty(&self) -> bool {
        self.expansions.is_empty()
    }

    pub const fn is_cut_short(&self) -> bool {
        self.cut_short
    }

    pub fn seen(&self, pos: Pos, done: usize) -> Option<Seen> {
        let done = done.min(self.len()) as u32;
        let mut way = &self.ways[*self.latest.get(&pos)? as usize];
        while way.waits.start > done {
            way = &self.ways[way.replaced? as usize];
        }
        Some(Seen { expanded: way.waits.end <= done, ..way.seen })
    }

    /// The tile taken by expansion `index`, from 0.
    pub fn expansion(&self, index: usize) -> Option<Seen> {
        let way = &self.ways[*self.expansions.get(index)? as usize];
        Some(Seen { expanded: true, ..way.seen })
    }

    /// The tiles that expansion `index` added to the frontier, or found a cheaper way to.
    pub fn reached_by(&self, index: usize) -> Vec<Seen> {
        let first = self.found_by(index).len();
        self.found_by(index.saturating_add(1))[first..].iter().map(|way| way.seen).collect()
    }

    /// The best `most` tiles of the frontier, in the order in which they wait.
    pub fn frontier(&self, done: usize, most: usize) -> Vec<Seen> {
        let done = done.min(self.len());
        // What waits was mostly found of late, so the walk back is short.
        let newest_first = self.found_by(done).iter().rev();
        let mut waiting: Vec<Seen> = newest_first
            .filter(|way| way.waits.contains(&(done as u32)))
            .take(self.frontier_len(done))
            .map(|way| way.seen)
            .collect();
        if self.query.strategy == Strategy::Bfs {
            waiting.reverse();
        }
        waiting.sort_by_key(|seen| seen.scores.f);
        waiting.truncate(most);
        waiting
    }

    pub fn frontier_len(&self, done: usize) -> usize {
        self.frontier_lens[done.min(self.len())] as usize
    }

    fn found_by(&self, done: usize) -> &[Way] {
        &self.ways[..self.ways.partition_point(|way| way.waits.start as usize <= done)]
    }
}
