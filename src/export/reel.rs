//! The frames of an animation, kept as what changes from each to the next.

use ratatui::layout::Position;
use rustc_hash::FxHashMap;

use super::Picture;
use super::picture::Cell;
use crate::level::Tick;

/// The ticks from 0 to `last`; if there are over `most`, that many, evenly spread, with both ends.
pub fn thinned_ticks(last: Tick, most: u16) -> Vec<Tick> {
    let gaps = u64::from(last).min(most.saturating_sub(1).into());
    let tick =
        |frame: u64| (frame * u64::from(last)).checked_div(gaps).map_or(last, |tick| tick as Tick);
    (0..=gaps).map(tick).collect()
}

#[derive(Debug, Default)]
pub struct Reel {
    /// Each different cell, once.
    pub(super) cells: Vec<Cell>,
    /// For each frame, the places that change, and the index in `cells` of what they become.
    pub(super) frames: Vec<Vec<(Position, usize)>>,
    indices: FxHashMap<Cell, usize>,
    pub(super) latest: Option<Picture>,
}

impl Reel {
    fn index_of(&mut self, cell: &Cell) -> usize {
        *self.indices.entry(cell.clone()).or_insert_with(|| {
            self.cells.push(cell.clone());
            self.cells.len() - 1
        })
    }
}

/// The pictures must be of one size.
impl FromIterator<Picture> for Reel {
    fn from_iter<I: IntoIterator<Item = Picture>>(pictures: I) -> Self {
        let mut reel = Self::default();
        for picture in pictures {
            let before = reel.latest.take();
            let changes = picture
                .cells()
                .filter(|&(at, cell)| before.as_ref().and_then(|old| old.cell(at)) != Some(cell))
                .map(|(at, cell)| (at, reel.index_of(cell)))
                .collect();
            reel.frames.push(changes);
            reel.latest = Some(picture);
        }
        reel
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_run_with_too_many_ticks_is_thinned() {
        assert_eq!(thinned_ticks(0, 5), [0]);
        assert_eq!(thinned_ticks(4, 5), [0, 1, 2, 3, 4]);
        assert_eq!(thinned_ticks(5, 5), [0, 1, 2, 3, 5]);
        assert_eq!(thinned_ticks(Tick::MAX, 3), [0, Tick::MAX / 2, Tick::MAX]);
    }
}
