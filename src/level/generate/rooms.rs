//! A floor plan: one hall, cut in two by a wall with a door, again and again.

use super::land::is_border;
use super::{between, chance};
use crate::dice::Dice;
use crate::grid::{Grid, Pos, Tile};

/// The tiles of a room along one axis. Walls stand on even tiles and doors on odd ones, so no later
/// wall can block a door.
#[derive(Clone, Copy)]
struct Span {
    first: i32,
    last: i32,
}

impl Span {
    const NARROWEST: i32 = 3;

    const fn len(self) -> i32 {
        self.last - self.first + 1
    }

    fn cut(self, dice: &mut Dice) -> (Self, i32, Self) {
        let (least, most) = (self.first + Self::NARROWEST, self.last - Self::NARROWEST);
        let wall = 2 * between(dice, least / 2, most / 2);
        (Self { last: wall - 1, ..self }, wall, Self { first: wall + 1, ..self })
    }

    fn door(self, dice: &mut Dice) -> i32 {
        self.first + 2 * between(dice, 0, (self.len() - 1) / 2)
    }

    /// All but the tile at each end.
    const fn inside(self) -> std::ops::Range<i32> {
        self.first + 1..self.last
    }
}

pub(super) fn draw(width: i32, height: i32, dice: &mut Dice) -> Grid {
    /// A long wall gets more doors, so that there is more than one way round.
    const WALL_PER_DOOR: i32 = 10;
    let hall = |at| if is_border(at, width, height) { Tile::Wall } else { Tile::Floor };
    let mut grid = Grid::from_fn(width, height, hall);
    let mut rooms = vec![[width, height].map(|side| Span { first: 1, last: side - 2 })];
    while let Some([across, down]) = rooms.pop() {
        let is_wide = across.len() >= down.len();
        let (long, short) = if is_wide { (across, down) } else { (down, across) };
        let longest_room = between(dice, 2 * Span::NARROWEST, (width.max(height) / 3).clamp(9, 15));
        if long.len() <= longest_room {
            furnish(&mut grid, across, down, dice);
            continue;
        }
        let (before, wall, after) = long.cut(dice);
        let on_wall = |along| if is_wide { Pos::new(wall, along) } else { Pos::new(along, wall) };
        for along in short.first..=short.last {
            grid.set(on_wall(along), Tile::Wall);
        }
        for _ in 0..=short.len() / WALL_PER_DOOR {
            grid.set(on_wall(short.door(dice)), Tile::Floor);
        }
        rooms.extend(
            [before, after].map(|part| if is_wide { [part, down] } else { [across, part] }),
        );
    }
    grid
}

/// Pillars, a pool or a bog, always with a way round along the walls.
fn furnish(grid: &mut Grid, across: Span, down: Span, dice: &mut Dice) {
    if across.len().min(down.len()) <= Span::NARROWEST || chance(dice, 30) {
        return;
    }
    let tile = [Tile::Wall, Tile::Wall, Tile::Water, Tile::Swamp][dice.roll(4)];
    for at in down.inside().flat_map(|y| across.inside().map(move |x| Pos::new(x, y))) {
        let is_pillar = at.x % 2 == 0 && at.y % 2 == 0;
        if tile != Tile::Wall || is_pillar {
            grid.set(at, tile);
        }
    }
}
