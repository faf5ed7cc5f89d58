//! Road that a troll can't follow from end to end.

use rustc_hash::{FxHashMap, FxHashSet};

use super::patches::{patches, tiles_from};
use super::{Finding, Ground, Subject, listed};
use crate::grid::{Pos, Tile};
use crate::level::Code;
use crate::text::count;

/// One finding for each piece of road but the longest of its region.
pub(super) fn breaks(subject: &Subject) -> Vec<Finding> {
    let grid = &subject.level.grid;
    if !grid.tiles().contains(&Tile::Road) {
        return Vec::new();
    }
    let board = subject.atlas.board();
    let is_road = |at| grid.tile(at) == Tile::Road;
    let joins = |at: Pos, dir| board.is_legal(at, dir) && is_road(at.step(dir));
    let pieces = patches(grid, |at| is_road(at) && subject.ground(at) == Ground::Reached, joins);

    let mut longest = FxHashMap::default();
    let strays = pieces.into_iter().filter_map(|piece| {
        let main = *longest.entry(subject.region(piece.first)).or_insert(piece.first);
        (main != piece.first).then_some((piece, main))
    });
    listed(strays, |(piece, main)| {
        let (size, first) = (count(piece.size, "tile"), piece.first);
        let message = format!("the road at {first}, of {size}, doesn't join the road at {main}");
        let tiles = tiles_from(first, joins);
        let own: FxHashSet<Pos> = tiles.iter().copied().collect();
        let around = |at: Pos| board.legal_steps(at).straight_first().map(move |dir| at.step(dir));
        let bridges = |&gap: &Pos| around(gap).any(|next| is_road(next) && !own.contains(&next));
        let whole = if tiles.len() == piece.size { &tiles[..] } else { &[] };
        let beside = whole.iter().flat_map(|&at| around(at)).filter(|&gap| !is_road(gap));
        // Of the gaps, the one most nearly in line with the road.
        let off_line = |&gap: &Pos| {
            let roads = around(gap).filter(|&next| is_road(next));
            roads.filter(|next| next.x != gap.x && next.y != gap.y).count()
        };
        let suggestion = beside.filter(bridges).min_by_key(off_line);
        let gap = suggestion.map_or("between them".to_owned(), |gap| format!("at {gap}"));
        let help = format!("lay road {gap}, or add `allow: broken-road`");
        Finding { tiles, suggestion, ..Finding::new(Code::BrokenRoad, message, help) }
    })
}
