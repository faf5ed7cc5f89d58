//! Tiles from which the `waypoint` mover can't join its graph.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::patches::{patches, some_of, tiles_from};
use super::sight::Eye;
use super::{Finding, Ground, Subject, listed};
use crate::grid::{Dir, Pos};
use crate::level::Code;
use crate::text::count;

/// The steps of sight that one level may take. Only a vast open map with many waypoints needs more.
const MOST_WORK: u64 = 400_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    /// A wall, or a tile that no one can reach.
    Unused,
    Waypoint,
    SeesWaypoint,
    /// No waypoint has been found in its sight.
    Blind,
}

pub(super) fn find(subject: &Subject) -> Vec<Finding> {
    let (level, grid) = (subject.level, &subject.level.grid);
    let is_a_slip = level.warnings.iter().any(|warning| warning.code == Code::LoneWaypoint);
    if level.waypoints.is_empty() || is_a_slip {
        return Vec::new();
    }
    let (views, is_sure) = views(subject);
    if subject.cancel.is_cancelled() {
        return Vec::new();
    }
    let view = |at| grid.index(at).map_or(View::Unused, |index| views[index]);
    let joins = |at: Pos, dir| {
        view(at.step(dir)) == View::Blind && subject.region(at) == subject.region(at.step(dir))
    };
    listed(patches(grid, |at| view(at) == View::Blind, joins), |patch| {
        let (size, first) = (count(patch.size, "tile"), patch.first);
        let message = if is_sure {
            format!("no waypoint is in sight of {size} at {first}")
        } else {
            format!("no waypoint was found in sight of {size} at {first}, but not all were tried")
        };
        let tiles = tiles_from(first, joins);
        let suggestion = lookout(subject, &tiles, |at| view(at) == View::SeesWaypoint);
        let place = suggestion.map_or("there".to_owned(), |at| format!("at {at}"));
        let help = format!("add a waypoint (`*`) {place}");
        Finding { tiles, suggestion, ..Finding::new(Code::BlindSpot, message, help) }
    })
}

/// What each tile sees, and whether that was settled within [`MOST_WORK`].
///
/// Sight is mutual, so it is enough to look from every waypoint, or else from every tile that is
/// still in doubt. Either can be far slower than the other, so they take turns until one is done.
fn views(subject: &Subject) -> (Vec<View>, bool) {
    let (board, grid) = (subject.atlas.board(), &subject.level.grid);
    let at_first =
        |at| if subject.ground(at) == Ground::Reached { View::Blind } else { View::Unused };
    let mut views: Vec<View> = grid.positions().map(at_first).collect();
    let mut waypoints: Vec<_> =
        subject.level.waypoints.iter().filter_map(|point| grid.index(point.at)).collect();
    waypoints.retain(|&index| views[index] == View::Blind);
    for &index in &waypoints {
        views[index] = View::Waypoint;
    }
    // Neighbours see much the same, so they are shuffled apart.
    waypoints.sort_by_key(|&index| (index as u32).wrapping_mul(0x9e37_79b9));

    let (mut from_waypoints, mut from_tiles) = (Eye::default(), Eye::default());
    let mut in_doubt = 0..views.len();
    while from_waypoints.work + from_tiles.work < MOST_WORK && !subject.cancel.is_cancelled() {
        if from_waypoints.work <= from_tiles.work {
            let Some(waypoint) = waypoints.pop() else { return (views, true) };
            let _ = from_waypoints.look(board, grid.pos(waypoint), |at| {
                if let Some(index) = grid.index(at).filter(|&index| views[index] == View::Blind) {
                    views[index] = View::SeesWaypoint;
                }
                ControlFlow::Continue(())
            });
        } else {
            let Some(tile) = in_doubt.find(|&index| views[index] == View::Blind) else {
                return (views, true);
            };
            let looked = from_tiles.look(board, grid.pos(tile), |at| {
                match grid.index(at).map(|index| views[index]) {
                    Some(View::Waypoint) => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            });
            if looked.is_break() {
                views[tile] = View::SeesWaypoint;
            }
        }
    }
    (views, false)
}

/// A tile that sees much of the blind spot, and if possible a waypoint to be linked to.
fn lookout(subject: &Subject, blind: &[Pos], sees_waypoint: impl Fn(Pos) -> bool) -> Option<Pos> {
    const TRIES: usize = 48;
    let board = subject.atlas.board();
    let around = blind.iter().flat_map(|&at| Dir::ALL.map(|dir| (at, dir)));
    let beside = around.filter(|&(at, dir)| board.is_legal(at, dir)).map(|(at, dir)| at.step(dir));
    let mut sites: Vec<Pos> = beside.filter(|&at| sees_waypoint(at)).collect();
    if sites.is_empty() {
        sites = blind.to_vec();
    }
    sites.sort_unstable_by_key(|at| at.reading_order());
    sites.dedup();
    let sees = |site| some_of(blind, TRIES).filter(|&at| board.in_sight(site, at)).count();
    some_of(&sites, TRIES).filter(|&at| subject.is_free(at)).min_by_key(|&site| Reverse(sees(site)))
}
