//! Caves and forests: rough ground, with ponds that have swamp for shores.

use super::land::{is_border, join_up};
use super::noise::Noise;
use super::{between, chance};
use crate::dice::Dice;
use crate::grid::{Dir, Grid, Pos, Tile};

/// Scattered rock, worn smooth: again and again each tile becomes what most of those round it are.
pub(super) fn cave(width: i32, height: i32, dice: &mut Dice) -> Grid {
    const SMOOTHINGS: usize = 3;
    let rock_if = |is_rock| if is_rock { Tile::Wall } else { Tile::Floor };
    // The border thickens as it wears, so a small cave starts with less rock.
    let rock = between(dice, 43, 46) - 50 / width.min(height);
    let mut grid = Grid::from_fn(width, height, |_| rock_if(chance(dice, rock)));
    for _ in 0..SMOOTHINGS {
        grid = Grid::from_fn(width, height, |at| {
            let around = Dir::ALL.into_iter().map(|dir| at.step(dir)).chain([at]);
            rock_if(around.filter(|&near| !grid.is_open(near)).count() >= 5)
        });
    }
    finish(&grid, Tile::Wall, dice)
}

/// Thickets and clearings.
pub(super) fn forest(width: i32, height: i32, dice: &mut Dice) -> Grid {
    let (growth, density) = (Noise::new(width, height, 4, dice), between(dice, 50, 75));
    let grid = Grid::from_fn(width, height, |at| {
        let trees = 3 + density * growth.at(at).pow(3) / 700_000;
        if chance(dice, trees) { Tile::Tree } else { Tile::Floor }
    });
    finish(&grid, Tile::Tree, dice)
}

fn finish(rough: &Grid, blocker: Tile, dice: &mut Dice) -> Grid {
    let (width, height) = (rough.width(), rough.height());
    let damp = Noise::new(width, height, 5, dice);
    let middle = Pos::new(width / 2, height / 2);
    let mut grid = Grid::from_fn(width, height, |at| match damp.at(at) {
        _ if is_border(at, width, height) => blocker,
        // However the dice fall, there is room for the troll and the player.
        _ if at.y == middle.y && at.x.abs_diff(middle.x) <= 1 => Tile::Floor,
        _ if !rough.is_open(at) => blocker,
        82.. => Tile::Water,
        75.. => Tile::Swamp,
        _ => Tile::Floor,
    });
    join_up(&mut grid, blocker);
    grid
}
