//! Tiles from which the `waypoint` mover can't join its graph.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::finding::{Finding, listed};
use super::subject::{Subject, some_of};
use crate::analysis::sight::Eye;
use crate::analysis::survey::Ground;
use crate::grid::{DirSet, Pos};
use crate::jobs::pace;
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

pub async fn find(subject: &Subject<'_>) -> Vec<Finding> {
    let (level, grid) = (subject.level, &subject.level.grid);
    let is_a_slip = level.warnings.iter().any(|warning| warning.code == Code::LoneWaypoint);
    if level.waypoints.is_empty() || is_a_slip {
        return Vec::new();
    }
    let (views, is_sure) = views(subject).await;
    let view = |at| grid.index(at).map_or(View::Unused, |index| views[index]);
    let steps = |at: Pos| {
        let is_beside =
            |next| view(next) == View::Blind && subject.region(at) == subject.region(next);
        DirSet::from_fn(|dir| is_beside(at.step(dir)))
    };
    listed(subject.patches(|at| view(at) == View::Blind, steps).await, async |patch| {
        let (size, first) = (count(patch.size, "tile"), patch.first);
        let message = if is_sure {
            format!("no waypoint is in sight of {size} at {first}")
        } else {
            format!("no waypoint was found in sight of {size} at {first}, but not all were tried")
        };
        let tiles = subject.tiles_from(first, steps).await;
        let suggestion = lookout(subject, &tiles, |at| view(at) == View::SeesWaypoint).await;
        let place = suggestion.map_or("there".to_owned(), |at| format!("at {at}"));
        let help = format!("add a waypoint (`*`) {place}");
        Finding { tiles, suggestion, ..Finding::new(Code::BlindSpot, message, help) }
    })
    .await
}

/// What each tile sees, and whether that was settled within [`MOST_WORK`].
///
/// Sight is mutual, so it is enough to look from every waypoint, or else from every tile that is
/// still in doubt. Either can be far slower than the other, so they take turns until one is done.
async fn views(subject: &Subject<'_>) -> (Vec<View>, bool) {
    let (board, grid) = (subject.atlas.board(), &subject.level.grid);
    let mut views = Vec::with_capacity(grid.tiles().len());
    for at in grid.positions() {
        views.push(if subject.ground(at) == Ground::Reached { View::Blind } else { View::Unused });
        pace(1).await;
    }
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
    while from_waypoints.work + from_tiles.work < MOST_WORK {
        if from_waypoints.work <= from_tiles.work {
            let Some(waypoint) = waypoints.pop() else { return (views, true) };
            let _ = from_waypoints
                .look(board, grid.pos(waypoint), |at| {
                    if let Some(index) = grid.index(at).filter(|&index| views[index] == View::Blind)
                    {
                        views[index] = View::SeesWaypoint;
                    }
                    ControlFlow::Continue(())
                })
                .await;
        } else {
            let Some(tile) = in_doubt.next() else { return (views, true) };
            pace(1).await;
            if views[tile] != View::Blind {
                continue;
            }
            let looked = from_tiles.look(board, grid.pos(tile), |at| {
                match grid.index(at).map(|index| views[index]) {
                    Some(View::Waypoint) => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            });
            if looked.await.is_break() {
                views[tile] = View::SeesWaypoint;
            }
        }
    }
    (views, false)
}

/// A tile that sees much of the blind spot, and if possible a waypoint to be linked to.
async fn lookout(
    subject: &Subject<'_>,
    blind: &[Pos],
    sees_waypoint: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    const TRIES: usize = 48;
    let board = subject.atlas.board();
    let mut sites = BTreeSet::new();
    for &at in blind {
        let beside = board.neighbours(at).map(|(next, _)| next).filter(|&it| sees_waypoint(it));
        sites.extend(beside.map(Pos::reading_order));
        pace(16).await;
    }
    if sites.is_empty() {
        sites.extend(blind.iter().map(|at| at.reading_order()));
    }
    let sites: Vec<Pos> = sites.into_iter().map(|(y, x)| Pos::new(x, y)).collect();
    let mut views = Vec::new();
    for site in some_of(&sites, TRIES).filter(|&at| subject.is_free(at)) {
        views.push((site, some_of(blind, TRIES).filter(|&at| board.in_sight(site, at)).count()));
        pace(1).await;
    }
    views.into_iter().min_by_key(|&(_, seen)| Reverse(seen)).map(|(site, _)| site)
}
