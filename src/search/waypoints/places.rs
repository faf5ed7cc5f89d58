//! Where the nodes stand, indexed so that those near a tile are quick to find.

use std::ops::RangeInclusive;

use super::Node;
use crate::grid::{Grid, Pos};

#[derive(Debug)]
pub struct Places {
    /// Each node's x and y. A map can have millions of nodes, so they are kept small.
    tiles: Vec<(u16, u16)>,
    in_reading_order: Vec<u32>,
    /// Where each row of the map starts in `in_reading_order`, and where the last one ends.
    row_starts: Vec<usize>,
}

impl Places {
    /// Numbers the nodes in the order given.
    pub fn new(grid: &Grid, nodes: impl Iterator<Item = Pos>) -> Self {
        let mut tiles: Vec<_> = nodes.map(|at| (at.x as u16, at.y as u16)).collect();
        tiles.shrink_to_fit();
        let mut in_reading_order: Vec<u32> = (0..tiles.len() as u32).collect();
        in_reading_order.sort_unstable_by_key(|&node| {
            let (x, y) = tiles[node as usize];
            (y, x)
        });
        let start_of =
            |y| in_reading_order.partition_point(|&node| i32::from(tiles[node as usize].1) < y);
        let row_starts = (0..=grid.height()).map(start_of).collect();
        Self { tiles, in_reading_order, row_starts }
    }

    pub const fn len(&self) -> usize {
        self.tiles.len()
    }

    pub fn at(&self, node: Node) -> Pos {
        let (x, y) = self.tiles[node];
        Pos::new(x.into(), y.into())
    }

    pub fn node_at(&self, pos: Pos) -> Option<Node> {
        self.in_row(pos.y, pos.x..=pos.x).next()
    }

    /// The nodes that are at most `reach` tiles from `centre`, both across and down.
    pub fn around(&self, centre: Pos, reach: i32) -> impl Iterator<Item = Node> {
        let rows = (centre.y - reach).max(0)..(centre.y + reach + 1).min(self.height());
        rows.flat_map(move |y| self.in_row(y, centre.x - reach..=centre.x + reach))
    }

    /// Ever wider reaches, of which the last takes in any map.
    pub fn widening() -> impl Iterator<Item = i32> {
        (1..=Grid::MAX_SIDE.ilog2()).map(|power| 1 << power)
    }

    const fn height(&self) -> i32 {
        self.row_starts.len() as i32 - 1
    }

    fn in_row(&self, y: i32, columns: RangeInclusive<i32>) -> impl Iterator<Item = Node> {
        let row = if (0..self.height()).contains(&y) {
            &self.in_reading_order[self.row_starts[y as usize]..self.row_starts[y as usize + 1]]
        } else {
            &[]
        };
        let first = row.partition_point(|&node| self.at(node as Node).x < *columns.start());
        let nodes = row[first..].iter().map(|&node| node as Node);
        nodes.take_while(move |&node| self.at(node).x <= *columns.end())
    }
}
