//! Every node's links, side by side in one array.

use super::Node;
use super::places::Places;
use crate::grid::Cost;
use crate::search::{Atlas, Heuristic};

/// Two nodes in sight of each other.
pub type Pair = (u32, u32);

#[derive(Debug)]
pub struct Links {
    /// Where each node's links start, and where the last one's end.
    starts: Vec<u32>,
    /// The node at the far end of each link.
    ends: Vec<u32>,
    /// The cost of walking out along each. Even the longest line's fits.
    costs_out: Vec<u32>,
    /// The cost of walking back, which only swamp can make different.
    costs_in: Option<Vec<u32>>,
}

impl Links {
    /// Links each pair both ways. No pair may come twice.
    pub fn new(atlas: &Atlas, places: &Places, pairs: Vec<Pair>) -> Self {
        let mut starts = vec![0; places.len() + 1];
        for &(a, b) in &pairs {
            starts[a as usize] += 1;
            starts[b as usize] += 1;
        }
        // Each entry becomes the end of its node's links, and falls to their start as they fill in.
        for node in 0..places.len() {
            starts[node + 1] += starts[node];
        }
        let mut ends = vec![0; 2 * pairs.len()];
        for (from, to) in pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            starts[from as usize] -= 1;
            ends[starts[from as usize] as usize] = to;
        }

        let (board, has_swamp) = (atlas.board(), atlas.has_swamp());
        let on_even_ground = Heuristic::exact_for(board.moves());
        let cost = |from: Node, to: Node| {
            let (from, to) = (places.at(from), places.at(to));
            let walked = if has_swamp { board.line_cost(from, to) } else { None };
            walked.unwrap_or_else(|| on_even_ground.between(from, to)).0 as u32
        };
        let mut costs_out = Vec::with_capacity(ends.len());
        for node in 0..places.len() {
            let others = &mut ends[starts[node] as usize..starts[node + 1] as usize];
            others.sort_unstable();
            costs_out.extend(others.iter().map(|&other| cost(node, other as Node)));
        }

        let costs_in = has_swamp.then(|| {
            // Both sides are in order, so each node's links are met here in the order it has them.
            let (mut costs_in, mut next) = (vec![0; ends.len()], starts.clone());
            for (&to, &cost) in ends.iter().zip(&costs_out) {
                costs_in[next[to as usize] as usize] = cost;
                next[to as usize] += 1;
            }
            costs_in
        });
        Self { starts, ends, costs_out, costs_in }
    }

    #[inline]
    pub fn out_of(&self, node: Node) -> impl Iterator<Item = (Node, Cost)> {
        self.priced(node, &self.costs_out)
    }

    #[inline]
    pub fn in_to(&self, node: Node) -> impl Iterator<Item = (Node, Cost)> {
        self.priced(node, self.costs_in.as_ref().unwrap_or(&self.costs_out))
    }

    #[inline]
    fn priced(&self, node: Node, costs: &[u32]) -> impl Iterator<Item = (Node, Cost)> {
        let span = self.starts[node] as usize..self.starts[node + 1] as usize;
        let links = self.ends[span.clone()].iter().zip(&costs[span]);
        links.map(|(&other, &cost)| (other as Node, Cost(cost.into())))
    }
}
