//! A level: a grid, the markers on it, and its settings.

use std::sync::Arc;

use super::Settings;
use crate::grid::{Grid, Pos, Tile};

/// One map, ready to run. A clone shares the grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub title: Option<String>,
    /// The `about` lines.
    pub about: Vec<String>,
    pub grid: Arc<Grid>,
    /// The grid's trolls, in reading order. [`Self::troll_starts`] also heeds the settings.
    pub trolls: Vec<Pos>,
    /// The grid's player. [`Self::player_start`] also heeds the settings.
    pub player: Option<Pos>,
    /// In reading order.
    pub waypoints: Vec<Waypoint>,
    /// Floor tiles written with a character that means nothing, in reading order.
    pub glyphs: Arc<[(Pos, char)]>,
    /// The header, with any flags laid over it.
    pub settings: Settings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    pub at: Pos,
    /// A capital letter, or none for a `*`.
    pub letter: Option<char>,
}

impl Level {
    /// Where the trolls start, in the order in which they decide.
    pub fn troll_starts(&self) -> Vec<Pos> {
        let from = &self.settings.from;
        let mut starts = if from.is_empty() { self.trolls.clone() } else { from.clone() };
        starts.sort_by_key(|pos| pos.reading_order());
        starts
    }

    pub fn player_start(&self) -> Option<Pos> {
        self.settings.to.or(self.player)
    }

    /// The movers that it names, or else the one that suits it.
    pub fn movers(&self) -> Vec<String> {
        if !self.settings.movers.is_empty() {
            return self.settings.movers.clone();
        }
        let suited = if !self.waypoints.is_empty() {
            "waypoint"
        } else if self.player_start().is_none() && self.grid.tiles().contains(&Tile::Road) {
            "road"
        } else {
            "trace-sight"
        };
        vec![suited.to_owned()]
    }
}
