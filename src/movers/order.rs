//! What sets one search apart from another: which tile it takes from its frontier.

use crate::explain::{Scores, Ties};
use crate::grid::Cost;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// The one that has waited longest. Its g counts steps.
    Oldest,
    /// The lowest g.
    Cost,
    /// The lowest h.
    Guess,
    /// The lowest g + weight × h.
    Sum { weight: f64 },
}

impl Order {
    pub const fn ties(self) -> Ties {
        if matches!(self, Self::Oldest) { Ties::Oldest } else { Ties::Newest }
    }

    /// The name of the figure that it goes by.
    const fn key(self) -> &'static str {
        match self {
            Self::Oldest => "steps",
            Self::Cost => "g",
            Self::Guess => "h",
            Self::Sum { .. } => "f",
        }
    }

    /// What a legend calls that figure.
    pub const fn caption(self) -> &'static str {
        match self {
            Self::Oldest => "steps to it",
            Self::Cost => "its g",
            Self::Guess => "its h",
            Self::Sum { .. } => "its f",
        }
    }

    /// Its line of the pseudocode.
    pub const fn rule(self) -> &'static str {
        match self {
            Self::Oldest => "take the first in the queue",
            Self::Cost => "take the lowest g",
            Self::Guess => "take the lowest h",
            Self::Sum { .. } => "take the lowest f",
        }
    }

    /// What its figures mean, for someone who has never met them.
    pub fn introduction(self) -> String {
        match self {
            Self::Oldest => "It is a queue: first in, first out.".into(),
            Self::Cost => "g is the cost to get to one.".into(),
            Self::Guess => "h is a guess at the cost from one to the player.".into(),
            Self::Sum { weight } => {
                format!(
                    "g is the cost so far, h a guess at the rest, and f is g + {}h.",
                    times(weight, " × ")
                )
            }
        }
    }

    /// Why a tile was taken, to follow its name.
    pub fn reason(self) -> String {
        match self {
            Self::Oldest => "is first in the queue".into(),
            _ => format!("has the lowest {}", self.key()),
        }
    }

    /// The figures that count, each with its name. The last is the one that it goes by.
    pub fn figures(self, Scores { g, h, f }: Scores) -> Vec<(String, String)> {
        let mut figures = Vec::new();
        if let Self::Sum { weight } = self {
            figures.extend([("g".into(), g), (format!("{}h", times(weight, "×")), h * weight)]);
        }
        figures.push((self.key().into(), f));
        figures.into_iter().map(|(name, cost)| (name, self.write(cost))).collect()
    }

    /// How a tile comes by its figure.
    pub fn working(self, Scores { g, h, f }: Scores) -> String {
        let Self::Sum { weight } = self else { return format!("{} {}", self.key(), self.write(f)) };
        let written @ [g, h, f] = &[g, h, f].map(|cost| self.write(cost));
        // Once its parts are rounded, a right sum may look wrong.
        let [so_far, guess, sum] = written.each_ref().map(|it| it.parse::<f64>().unwrap_or(0.0));
        let sign = if (so_far + weight * guess - sum).abs() < 0.01 { '=' } else { '≃' };
        format!("g {g} + {}h {h} {sign} f {f}", times(weight, " × "))
    }

    pub fn write(self, cost: Cost) -> String {
        let places = usize::from(self != Self::Oldest && cost.as_f64() < 999.9);
        format!("{cost:.places$}")
    }
}

/// Nothing for a weight of 1.
fn times(weight: f64, sign: &str) -> String {
    if (weight - 1.0).abs() < f64::EPSILON { String::new() } else { format!("{weight}{sign}") }
}
