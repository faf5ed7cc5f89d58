//! Guesses at the troll's next step, whether the user offers them or the level asks.

use std::collections::HashMap;

use crate::grid::{Dir, Moves, Pos};
use crate::level::Tick;
use crate::sim::Pane;
use crate::view::{Guess, Score};

/// Each decision is asked about once, so going back can't raise the score.
#[derive(Default)]
pub struct Guesses(HashMap<Situation, (Guess, Option<bool>)>);

/// Enough of a decision's circumstances to know it again.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Situation {
    /// The index of its page.
    level: usize,
    mover: String,
    settings: (u64, Moves, u32),
    tick: Tick,
    troll: (usize, Pos, Dir),
    player: Option<Pos>,
}

impl Guesses {
    /// A troll that is asleep or done has no rule to apply, and so nothing to guess.
    pub fn about(&self, level: usize, pane: &Pane) -> Guess {
        match self.0.get(&Situation::of(level, pane)) {
            _ if !pane.has_decided() => Guess::Passed,
            answer => answer.map_or(Guess::Pending, |&(guess, _)| guess),
        }
    }

    /// Unless that decision has had one already.
    pub fn answer(&mut self, level: usize, pane: &Pane, guess: Guess) {
        if self.about(level, pane) == Guess::Pending {
            let is_right =
                if let Guess::Made(step) = guess { Guess::is_right(step, pane) } else { None };
            self.0.insert(Situation::of(level, pane), (guess, is_right));
        }
    }

    /// On one page, or on them all.
    pub fn score(&self, page: Option<usize>) -> Score {
        let counted =
            self.0.iter().filter(|(situation, _)| page.is_none_or(|it| it == situation.level));
        let marks: Vec<bool> = counted.filter_map(|(_, &(_, is_right))| is_right).collect();
        Score { right: marks.iter().filter(|&&is_right| is_right).count(), asked: marks.len() }
    }
}

impl Situation {
    fn of(level: usize, pane: &Pane) -> Self {
        let (setup, troll) = (&pane.setup, pane.troll());
        Self {
            level,
            mover: pane.actor().mover.to_string(),
            settings: (setup.seed, setup.atlas.board().moves(), setup.trail),
            tick: pane.frame.tick,
            troll: (troll.number, troll.at, troll.heading),
            player: pane.frame.player,
        }
    }
}
