//! The ways out of a tile.

use super::Atlas;
use super::visits::{Visit, Visits};
use crate::grid::{Board, Cost, Dir, DirSet, Pos};

/// Some steps in one direction: one for most searches, many for a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    pub dir: Dir,
    pub steps: u32,
}

impl Stride {
    /// How a search comes to its start.
    pub const NONE: Self = Self { dir: Dir::N, steps: 0 };

    /// Where it leads from `start`.
    #[inline]
    pub const fn end(self, start: Pos) -> Pos {
        let (dx, dy) = self.dir.delta();
        Pos::new(start.x + dx * self.steps as i32, start.y + dy * self.steps as i32)
    }
}

/// A map, as a search sees it.
pub trait Neighbours {
    /// The legal directions from `current`, less any that are sure to be of no use.
    fn worth_trying(&self, current: Visit, visits: &Visits) -> DirSet;

    /// How far one of those directions leads, and at what cost, if it leads anywhere.
    fn go(&self, from: Pos, dir: Dir) -> Option<(Stride, Cost)>;
}

/// Single steps, and what they cost.
#[derive(Clone, Copy)]
pub struct Steps<'a> {
    board: &'a Board,
    diagonal: Cost,
    terrain: Terrain,
}

/// Which of a step's two tiles sets its cost.
#[derive(Clone, Copy)]
enum Terrain {
    Ignored,
    Entered,
    Left,
}

impl<'a> Steps<'a> {
    /// At their true cost.
    pub fn walked(atlas: &'a Atlas) -> Self {
        Self::new(atlas, Terrain::Entered)
    }

    /// Each at the cost of the step back, for a search that starts from the goal.
    pub fn walked_back(atlas: &'a Atlas) -> Self {
        Self::new(atlas, Terrain::Left)
    }

    /// All at the cost of one straight step.
    pub fn counted(atlas: &'a Atlas) -> Self {
        Self { diagonal: Cost::STRAIGHT, ..Self::new(atlas, Terrain::Ignored) }
    }

    fn new(atlas: &'a Atlas, terrain: Terrain) -> Self {
        let terrain = if atlas.has_swamp() { terrain } else { Terrain::Ignored };
        Self { board: atlas.board(), diagonal: Cost::DIAGONAL, terrain }
    }

    #[inline]
    const fn length(&self, dir: Dir) -> Cost {
        if dir.is_diagonal() { self.diagonal } else { Cost::STRAIGHT }
    }
}

impl Neighbours for Steps<'_> {
    /// Most neighbours already have a way as cheap. Ruling those out all at once is much quicker
    /// than one by one, and the search goes just as it would have.
    #[inline(always)]
    fn worth_trying(&self, current: Visit, visits: &Visits) -> DirSet {
        let at_best = |dir| current.cost_so_far + self.length(dir);
        self.board.legal_steps(current.at) & visits.improved_around(current.at, at_best)
    }

    #[inline]
    fn go(&self, from: Pos, dir: Dir) -> Option<(Stride, Cost)> {
        let cost = match self.terrain {
            Terrain::Ignored => self.length(dir),
            Terrain::Entered => self.board.step_cost(from, dir),
            Terrain::Left => Cost::of_step(dir, self.board.grid().tile(from)),
        };
        Some((Stride { dir, steps: 1 }, cost))
    }
}
