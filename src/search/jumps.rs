//! Jump point search (Harabor and Grastien, 2011), for steps that cut no corners.
//!
//! On open ground many paths cost the same. Of those, this search follows only the one that takes
//! its diagonals first, and such a path turns outward only where it has just passed the end of a
//! wall. So A* can jump from one such place to the next, and keep the rest off its frontier.

use super::steps::{Neighbours, Stride};
use super::stops::Stops;
use crate::grid::{Board, Cost, Dir, DirSet, Pos, Tile};

/// The tiles at which a straight jump has to stop and look round.
#[derive(Debug)]
pub struct JumpPoints(Stops);

impl JumpPoints {
    pub fn of(board: &Board) -> Self {
        Self(Stops::new(board, |at, dir| is_jump_point(board, at, dir)))
    }
}

/// Whether one who comes to `at` by the straight step `dir` has just passed a wall on `side`.
#[inline]
fn opens(board: &Board, at: Pos, dir: Dir, side: Dir) -> bool {
    board.is_legal(at, side) && !board.is_legal(at.step(dir.reversed()), side)
}

#[inline]
fn is_jump_point(board: &Board, at: Pos, dir: Dir) -> bool {
    opens(board, at, dir, dir.turned(-2)) || opens(board, at, dir, dir.turned(2))
}

/// The jumps of one search.
pub struct Jumps<'a> {
    pub board: &'a Board,
    pub points: &'a JumpPoints,
    pub goal: Pos,
}

impl Neighbours for Jumps<'_> {
    #[inline]
    fn neighbours(&self, at: Pos, came_by: Stride) -> impl Iterator<Item = (Stride, Cost)> {
        self.worth_trying(at, came_by).straight_first().filter_map(move |dir| {
            let steps =
                if dir.is_diagonal() { self.diagonal(at, dir) } else { self.straight(at, dir) }?;
            let cost = Cost(Cost::of_step(dir, Tile::Floor).0 * u64::from(steps));
            Some((Stride { dir, steps }, cost))
        })
    }
}

impl Jumps<'_> {
    /// The directions that lead where the tile before could not have gone as cheaply.
    #[inline]
    fn worth_trying(&self, at: Pos, came_by: Stride) -> DirSet {
        let ahead = came_by.dir;
        if came_by == Stride::NONE {
            return self.board.legal_steps(at);
        }
        let mut dirs = DirSet::default().with(ahead);
        for hand in [-1, 1] {
            let (slant, side) = (ahead.turned(hand), ahead.turned(2 * hand));
            if ahead.is_diagonal() {
                dirs = dirs.with(slant);
            } else if opens(self.board, at, ahead, side) {
                dirs = dirs.with(slant).with(side);
            }
        }
        dirs
    }

    /// How far it is to the goal or a jump point, if one comes before a wall.
    #[inline]
    fn straight(&self, from: Pos, dir: Dir) -> Option<u32> {
        if !self.board.is_legal(from, dir) {
            return None;
        }
        let steps = self.points.0.run(from, dir);
        let (across, down) = from.gaps(self.goal);
        let to_goal = Stride { dir, steps: across + down };
        if to_goal.end(from) == self.goal && to_goal.steps <= steps {
            return Some(to_goal.steps);
        }
        is_jump_point(self.board, Stride { dir, steps }.end(from), dir).then_some(steps)
    }

    /// How far it is to the goal, or to a tile from which a straight jump finds something.
    #[inline]
    fn diagonal(&self, from: Pos, dir: Dir) -> Option<u32> {
        let (mut at, mut steps) = (from, 0);
        while self.board.is_legal(at, dir) {
            at = at.step(dir);
            steps += 1;
            let finds = |hand| self.straight(at, dir.turned(hand)).is_some();
            if at == self.goal || finds(-1) || finds(1) {
                return Some(steps);
            }
        }
        None
    }
}
