//! Levels made from a seed. All their land is one region, so `check` finds nothing in them.

mod land;
mod maze;
mod noise;
mod rooms;
mod track;
mod wilds;

use super::{Level, LevelError};
use crate::dice::Dice;
use crate::grid::Grid;

/// The side of the smallest map: three tiles within the border.
pub const LEAST_SIDE: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Maze,
    Rooms,
    Cave,
    Forest,
    Track,
}

impl Kind {
    const fn title(self) -> &'static str {
        match self {
            Self::Maze => "Maze",
            Self::Rooms => "Rooms",
            Self::Cave => "Cave",
            Self::Forest => "Forest",
            Self::Track => "Track",
        }
    }
}

/// A level of exactly that size, border included. The same arguments give the same level.
pub fn generate(kind: Kind, width: i32, height: i32, seed: u64) -> Result<Level, LevelError> {
    let sides = LEAST_SIDE..=Grid::MAX_SIDE;
    if !sides.contains(&width) || !sides.contains(&height) {
        let (least, most) = sides.into_inner();
        return Err(LevelError::new(format!(
            "a level can't be {width}x{height}: each side must be from {least} to {most} tiles"
        )));
    }
    let dice = &mut Dice::new(seed, kind as u64);
    let level = match kind {
        Kind::Maze => land::with_chase(maze::draw(width, height, dice)),
        Kind::Rooms => land::with_chase(rooms::draw(width, height, dice)),
        Kind::Cave => land::with_chase(wilds::cave(width, height, dice)),
        Kind::Forest => land::with_chase(wilds::forest(width, height, dice)),
        Kind::Track => track::level(width, height, dice),
    };
    Ok(Level { title: Some(format!("{} {width}x{height}, seed {seed}", kind.title())), ..level })
}

/// A number from `least` to `most`, both included.
fn between(dice: &mut Dice, least: i32, most: i32) -> i32 {
    least + dice.roll((most - least + 1) as usize) as i32
}

/// Whether something with that chance in a hundred happens.
fn chance(dice: &mut Dice, percent: i32) -> bool {
    between(dice, 0, 99) < percent
}
