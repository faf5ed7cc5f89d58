//! Writing a mover of your own.

use std::fmt::Display;

use async_trait::async_trait;

use super::Error;
use crate::grid::{Dir, Pos, Tile};
use crate::jobs::finish;
use crate::movers::{self, Action, MoverKind, MoverSpec, Roster, Scale, Weight, because};
use crate::text::printable;

/// The rule by which one troll picks its next step, with whatever that troll remembers.
///
/// A run rewinds by cloning its movers and asking again. So keep all that you learn in `self`, and
/// take chance only from [`Senses::roll`]. Nothing can be proved of an unknown rule, so its run ends
/// with the catch or at the cap on ticks.
///
/// ```
/// use trollpath::{Decision, Dir, Level, Mover, Outcome, Run, Senses};
///
/// #[derive(Clone)]
/// struct GoEast;
///
/// impl Mover for GoEast {
///     const NAME: &str = "east";
///
///     fn decide(&mut self, _: &mut Senses) -> Decision {
///         Decision::new(Some(Dir::E), "East is all that it knows.")
///     }
/// }
///
/// assert_eq!(Run::with_mover(&Level::parse("T..P")?, GoEast)?.finish(), Outcome::Caught);
/// assert_eq!(Run::with_mover(&Level::parse("T.#P")?, GoEast)?.finish(), Outcome::Timeout);
/// # Ok::<(), trollpath::Error>(())
/// ```
pub trait Mover: Clone + Send + Sync + 'static {
    /// What the screen calls it: one word.
    const NAME: &'static str;

    /// Its pseudocode for the panel, which has room for 27 characters a line.
    const RULES: &'static [&'static str] = &[];

    /// Picks the next step. One that is illegal is refused: the troll waits, and its reason says why.
    fn decide(&mut self, senses: &mut Senses) -> Decision;
}

/// What a troll may know when it decides.
#[derive(derive_more::Debug)]
#[debug("Senses at {}", _0.at)]
pub struct Senses<'a>(movers::Senses<'a>);

impl Senses<'_> {
    /// The troll's tile.
    pub const fn at(&self) -> Pos {
        self.0.at
    }

    /// The direction of its last step; before the first, the level's `heading`.
    pub const fn heading(&self) -> Dir {
        self.0.heading
    }

    /// The tile to go after: the player's, unless a mover that runs this one has chosen another.
    pub const fn target(&self) -> Option<Pos> {
        self.0.target
    }

    /// The terrain at `pos`; none outside the map.
    pub fn tile(&self, pos: Pos) -> Option<Tile> {
        self.0.board().grid().get(pos)
    }

    /// Whether that step from the troll's tile is legal.
    pub fn can_step(&self, dir: Dir) -> bool {
        self.0.can_step(dir)
    }

    /// Whether every step of the straight line to `tile` is legal.
    pub fn sees(&self, tile: Pos) -> bool {
        self.tile(tile).is_some() && self.0.sees(tile)
    }

    /// A number below `sides`, drawn from the level's seed; 0 if there are no sides.
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0.dice.roll(sides)
    }

    /// The same senses with another target, to hand to a mover that yours runs. A target off the map
    /// is taken as the nearest tile on it.
    pub fn toward(&mut self, target: Pos) -> Senses<'_> {
        Senses(self.0.toward(self.0.board().grid().nearest(target)))
    }
}

/// One of trollpath's own movers, for yours to run.
#[derive(Clone, Debug)]
pub struct BuiltIn(Box<dyn movers::Mover>);

impl BuiltIn {
    /// `mover` is written as on the command line, as in `trace:hand=left`.
    pub fn new(mover: &str) -> Result<Self, Error> {
        Ok(Self(Roster::default().parse(mover).map_err(Error::new)?.build()))
    }

    /// Its next step.
    pub fn decide(&mut self, senses: &mut Senses) -> Decision {
        Decision(finish(self.0.decide(&mut senses.0)))
    }
}

/// The step that a troll is about to take, and why. The wording of its texts may change between versions.
#[derive(Clone, Debug)]
pub struct Decision(pub(super) movers::Decision);

impl Decision {
    /// That step, or with none to stand, for that reason.
    pub fn new(step: Option<Dir>, reason: impl Display) -> Self {
        let (action, state) =
            step.map_or((Action::Wait, "standing"), |it| (Action::Step(it), "moving"));
        let reason = printable(&reason.to_string());
        Self(movers::Decision::unweighed(action, state, because!("{reason}")))
    }

    /// The same decision, made by that line of [`Mover::RULES`], which the panel then lights.
    pub fn by_rule(self, rule: &'static str) -> Self {
        Self(movers::Decision { rule, ..self.0 })
    }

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

/// A user's mover, as the engine sees it.
#[derive(Clone, derive_more::Debug)]
struct Own<M>(#[debug(skip)] M);

impl<M: Mover> Own<M> {
    const KIND: MoverKind =
        MoverKind { name: M::NAME, summary: "your own mover", rules: M::RULES, ..movers::EXEC };
}

pub(super) fn spec_of<M: Mover>(mover: M) -> MoverSpec {
    MoverSpec::supplied(&Own::<M>::KIND, move || Box::new(Own(mover.clone())))
}

#[async_trait(?Send)]
impl<M: Mover> movers::Mover for Own<M> {
    async fn decide(&mut self, senses: &mut movers::Senses) -> movers::Decision {
        let Decision(mut decision) = self.0.decide(&mut Senses(senses.reborrowed()));
        // What an inner mover has proved need not hold of the one that runs it.
        decision.action = decision.step().map_or(Action::Wait, Action::Step);
        if *decision.weights.scale == Scale::NONE {
            decision.weights = senses.weigh(&Scale::NONE, |_| Weight::default());
        }
        decision
    }
}
