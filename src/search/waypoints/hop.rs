//! One cell of the next-hop table, and the one way in which it changes.

use super::Node;
use crate::grid::Cost;

/// The first node of the cheapest way, and the cost of the whole way. A node's hop to itself is
/// itself, at no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub next: Node,
    pub cost: Cost,
}

/// A hop, or the lack of one, as a single number: the cost above the node. Of two cells the lesser
/// is the cheaper, or on a tie the one whose next node comes first by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u64);

/// Room for a node on every tile.
const NODE_BITS: u32 = 24;

impl Cell {
    /// Dearer than any way, yet two of them can be added.
    pub const NO_WAY: Self = Self(u64::MAX >> 1);

    #[inline]
    pub const fn new(next: Node, cost: Cost) -> Self {
        Self(cost.0 << NODE_BITS | next as u64)
    }

    #[inline]
    pub const fn next(self) -> Node {
        (self.0 % (1 << NODE_BITS)) as Node
    }

    #[inline]
    pub const fn cost(self) -> Cost {
        Cost(self.0 >> NODE_BITS)
    }

    /// The same first hop, on a way that goes `further`.
    #[inline]
    pub const fn extended(self, further: Cost) -> Self {
        Self(self.0 + (further.0 << NODE_BITS))
    }

    pub fn hop(self) -> Option<Hop> {
        (self < Self::NO_WAY).then(|| Hop { next: self.next(), cost: self.cost() })
    }
}

/// The way `from` → `via` → `to`, set against the cell that the table has for `from` and `to`.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub from: Node,
    pub via: Node,
    pub to: Node,
    pub first_leg: Cell,
    pub second_leg: Cell,
    pub before: Cell,
}

/// One comparison of a way with a cell. `before` is `Some(after)` when the cell was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableUpdate {
    pub from: Node,
    pub to: Node,
    pub via: Node,
    /// The cost from `from` to `via`.
    pub first_leg: Cost,
    /// The cost from `via` to `to`.
    pub second_leg: Cost,
    pub before: Option<Hop>,
    pub after: Hop,
}

impl Comparison {
    /// The better of the way and the cell.
    #[inline]
    pub fn winner(self) -> Cell {
        self.before.min(self.first_leg.extended(self.second_leg.cost()))
    }

    /// As a student is shown it; nothing if a leg is missing, or the way ends where it began.
    pub fn update(self) -> Option<TableUpdate> {
        let Self { from, via, to, .. } = self;
        (from != to).then_some(TableUpdate {
            from,
            to,
            via,
            first_leg: self.first_leg.hop()?.cost,
            second_leg: self.second_leg.hop()?.cost,
            before: self.before.hop(),
            after: self.winner().hop()?,
        })
    }
}
