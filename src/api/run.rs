//! Running a level, one tick at a time.

use std::sync::Arc;

use super::{Error, Level};
use crate::grid::{Dir, Pos};
use crate::level::Outcome;
use crate::movers::{self, Roster};
use crate::search::Atlas;
use crate::sim::{self, Ending, Setup, Tools};

/// One mover on one level. The same level and mover always give the same run.
///
/// ```
/// use trollpath::{Dir, Level, Outcome, Run};
///
/// let mut run = Run::new(&Level::parse("T.#.P\n.....")?, "chase")?;
/// assert_eq!(run.decision(0).and_then(|decision| decision.step()), Some(Dir::E));
/// assert_eq!((run.finish(), run.tick()), (Outcome::Stuck, 1));
/// # Ok::<(), trollpath::Error>(())
/// ```
#[derive(Debug)]
pub struct Run {
    run: sim::Run,
    tools: Tools,
}

/// The step that a troll is about to take, and why. The wording of its texts may change between versions.
#[derive(Clone, Debug)]
pub struct Decision(movers::Decision);

impl Run {
    /// The run at tick 0. `mover` is written as on the command line, as in `trace:hand=left`.
    pub fn new(level: &Level, mover: &str) -> Result<Self, Error> {
        let (level, parse) =
            (&level.0, |text: &str| Roster::default().parse(text).map_err(Error::new));
        let (mover, leader) =
            (parse(mover)?, level.settings.leader.as_deref().map(parse).transpose()?);
        let mut tools = Tools::default();
        let run = sim::Run::start(
            Setup::new(level, Arc::new(Atlas::new(level)), mover, leader),
            &mut tools,
        );
        Ok(Self { run, tools })
    }

    /// Goes on by one tick unless the run has ended, and gives the outcome once it has.
    pub fn step(&mut self) -> Option<Outcome> {
        if self.outcome().is_none() {
            self.run.step(&mut self.tools);
        }
        self.outcome()
    }

    /// Goes on to the end.
    pub fn finish(&mut self) -> Outcome {
        self.run.finish(&mut self.tools).outcome()
    }

    /// How it ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.run.ending().map(Ending::outcome)
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u32 {
        self.run.frame().tick
    }

    /// Where each troll is, in the order of [`Level::trolls`].
    pub fn trolls(&self) -> Vec<Pos> {
        self.run.frame().trolls.iter().map(|troll| troll.at).collect()
    }

    /// Where the player is, if there is one.
    pub fn player(&self) -> Option<Pos> {
        self.run.frame().player
    }

    /// What troll number `troll`, from 0, will do on the next tick; none if there is no such troll.
    pub fn decision(&self, troll: usize) -> Option<Decision> {
        self.run.frame().trolls.get(troll).map(|troll| Decision(troll.decision.clone()))
    }
}

impl Decision {
    /// None if it stands.
    pub fn step(&self) -> Option<Dir> {
        self.0.step()
    }

    /// What it is doing, in a word or two.
    pub fn state(&self) -> &str {
        &self.0.state
    }

    /// The line of its pseudocode that fired; empty while it sleeps and after the catch.
    pub fn rule(&self) -> &str {
        self.0.rule
    }

    /// Why, in a sentence.
    pub fn reason(&self) -> String {
        self.0.reason.to_string()
    }

    /// The score of the step `dir`, on the mover's own scale; none if it was refused or not weighed.
    pub fn weight(&self, dir: Dir) -> Option<f64> {
        self.0.weights[dir].standing().map(f64::from)
    }
}
