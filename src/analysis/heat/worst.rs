//! Picking the starts that an author should look at first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::sample::Cell;
use super::{HeatMap, Start};
use crate::grid::Dir;
use crate::level::Outcome;

/// A detour of less than this is not worth a look.
const NOTABLE_DETOUR: f64 = 1.05;

impl HeatMap {
    /// One start for each trap, the largest first; then the longest detours that start apart.
    pub fn worst(&self, most: usize) -> Vec<&Start> {
        let mut worst: Vec<_> = self.traps().map(|(start, _)| start).take(most).collect();
        let traps = worst.len();
        let detour = |start: &Start| start.detour.unwrap_or(0.0);
        let mut slow: Vec<_> = self.starts.iter().filter(|s| detour(s) >= NOTABLE_DETOUR).collect();
        slow.sort_by(|a, b| detour(b).total_cmp(&detour(a)));
        // Detours that start within a tenth of the map of each other are likely the same one.
        let nearby = (self.starts.len().isqrt() as u32 / 10).max(3);
        for start in slow {
            if worst.len() == most {
                break;
            }
            let cell = self.sample.cell(start.at);
            let is_near = |other: &&Start| {
                let other = self.sample.cell(other.at);
                cell.0.abs_diff(other.0).max(cell.1.abs_diff(other.1)) <= nearby
            };
            if !worst[traps..].iter().any(is_near) {
                worst.push(start);
            }
        }
        worst
    }

    /// For each trap, the start that takes longest to fail, and how many starts fail there.
    pub fn traps(&self) -> impl ExactSizeIterator<Item = (&Start, usize)> {
        self.traps.iter().map(|&(start, size)| (&self.starts[start], size))
    }

    /// Failures of one kind share a trap if they are held side by side, as along one wall. Those
    /// that are held nowhere share one if they start side by side.
    pub(super) fn find_traps(&self) -> Vec<(usize, usize)> {
        let mut held: BTreeMap<(Outcome, Cell), Vec<usize>> = BTreeMap::new();
        for (index, start) in self.starts.iter().enumerate() {
            if self.is_failure(start.outcome) {
                let cell = self.sample.cell(start.trap.unwrap_or(start.at));
                held.entry((start.outcome, cell)).or_default().push(index);
            }
        }
        let mut traps = Vec::new();
        while let Some(((outcome, first), mut starts)) = held.pop_first() {
            let mut frontier = vec![first];
            while let Some((row, column)) = frontier.pop() {
                for next in Dir::ALL.map(Dir::delta).map(|(dx, dy)| (row + dy, column + dx)) {
                    if let Some(more) = held.remove(&(outcome, next)) {
                        starts.extend(more);
                        frontier.push(next);
                    }
                }
            }
            let longest = starts.iter().min_by_key(|&&i| (Reverse(self.starts[i].ticks), i));
            traps.extend(longest.map(|&start| (start, starts.len())));
        }
        traps.sort_by_key(|&(start, size)| (Reverse(size), start));
        traps
    }
}
