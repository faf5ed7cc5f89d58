//! Faults in the links between a level's waypoints.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::patches::some_of;
use super::{Finding, Ground, Subject, listed};
use crate::grid::Pos;
use crate::level::{Code, Key};
use crate::search::{Graph, Heuristic, LinkFault, Node};

pub(super) fn bad_links(subject: &Subject) -> Vec<Finding> {
    let Some(links) = &subject.level.settings.links else { return Vec::new() };
    let graph = subject.atlas.graph();
    listed(graph.bad_links(), |bad| {
        let link = &links[bad.index];
        let finding = match bad.why {
            LinkFault::UnknownName(ref name) => Finding::new(
                Code::BadLink,
                format!("the link {link} names `{name}`, which is no waypoint"),
                format!("put `{name}` on the map, or take the link out"),
            ),
            LinkFault::NotInSight(a, b) => {
                let (from, to) = (graph.at(a), graph.at(b));
                let blocked = subject.atlas.board().sight_break(from, to);
                let cause = blocked.and_then(|(at, dir)| {
                    let obstacle = subject.atlas.board().obstacle(at, dir)?;
                    Some(format!(": the step {dir} from {at} {obstacle}"))
                });
                let cause = cause.unwrap_or_default();
                let message = format!("the ends of the link {link} aren't in sight{cause}");
                let help = "move an end, or link both to a waypoint between them";
                Finding { tiles: vec![from, to], ..Finding::new(Code::BadLink, message, help) }
            }
        };
        Finding { place: subject.level.source.value(Key::Links, bad.index), ..finding }
    })
}

/// One finding for each group of linked waypoints but the largest of its region.
pub(super) fn splits(subject: &Subject) -> Vec<Finding> {
    if !(2..=Graph::MOST_WAYPOINTS).contains(&subject.level.waypoints.len()) {
        return Vec::new();
    }
    let graph = subject.atlas.graph();
    let mut groups = groups(graph);
    groups.retain(|group| subject.ground(graph.at(group[0])) == Ground::Reached);
    groups.sort_by_key(|group| Reverse(group.len()));

    let mut largest = FxHashMap::default();
    let strays = groups.iter().filter_map(|group| {
        let main = *largest.entry(subject.region(graph.at(group[0]))).or_insert(group);
        (main[0] != group[0]).then_some((group, main))
    });
    listed(strays, |(group, main)| {
        let (names, at, others) = (names(graph, group), graph.at(group[0]), names(graph, main));
        let message = format!("no links lead from {names} at {at} to {others}");
        let (help, suggestion) = bridge(subject, graph, group, main);
        let tiles = group.iter().take(Finding::MOST_TILES).map(|&node| graph.at(node)).collect();
        Finding { tiles, suggestion, ..Finding::new(Code::SplitGraph, message, help) }
    })
}

/// The nodes that links join, each group in order of name.
fn groups(graph: &Graph) -> Vec<Vec<Node>> {
    let mut taken = vec![false; graph.len()];
    let mut take = |node: &Node| !std::mem::replace(&mut taken[*node], true);
    let mut groups = Vec::new();
    for first in 0..graph.len() {
        if !take(&first) {
            continue;
        }
        let (mut group, mut done) = (vec![first], 0);
        while let Some(&node) = group.get(done) {
            group.extend(graph.links(node).map(|(other, _)| other).filter(&mut take));
            done += 1;
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}

fn names(graph: &Graph, group: &[Node]) -> String {
    const SHOWN: usize = 4;
    let shown: Vec<_> = group.iter().take(SHOWN).map(|&node| graph.name(node)).collect();
    match (shown.join(", "), group.len()) {
        (name, 1) => format!("waypoint {name}"),
        (names, ..=SHOWN) => format!("waypoints {names}"),
        (names, all) => format!("waypoints {names} and {} more", all - SHOWN),
    }
}

/// How to join two groups: with a link, or with a new waypoint that sees both.
fn bridge(
    subject: &Subject,
    graph: &Graph,
    group: &[Node],
    main: &[Node],
) -> (String, Option<Pos>) {
    const NODES: usize = 64;
    const PAIRS: usize = 8;
    const REACH: i32 = 30;
    let (level, board) = (subject.level, subject.atlas.board());
    let length = |a, b| Heuristic::Octile.between(a, b);
    let pairs = some_of(group, NODES).flat_map(|a| some_of(main, NODES).map(move |b| (a, b)));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by_key(|&(a, b)| length(graph.at(a), graph.at(b)));

    let is_listed = level.settings.links.is_some();
    let in_sight = |&&(a, b): &&(Node, Node)| board.in_sight(graph.at(a), graph.at(b));
    if is_listed && let Some(&(a, b)) = pairs.iter().find(in_sight) {
        return (format!("add {}-{} to `links`", graph.name(a), graph.name(b)), None);
    }
    let site = pairs.iter().take(PAIRS).find_map(|&(a, b)| {
        let (a, b) = (graph.at(a), graph.at(b));
        let row = |dy| (-REACH..=REACH).map(move |dx| Pos::new(a.x + dx, a.y + dy));
        let sites = (-REACH..=REACH).flat_map(row).filter(|&at| {
            board.in_sight(a, at)
                && board.in_sight(at, b)
                && graph.node_at(at).is_none()
                && Some(at) != level.player
                && !level.trolls.contains(&at)
        });
        sites.min_by_key(|&at| length(a, at) + length(at, b))
    });
    let add = site
        .map_or("add waypoints between them, each in sight of the next".to_owned(), |at| {
            format!("add a waypoint at {at}, which sees both")
        });
    (if is_listed { format!("{add}, and list the new links") } else { add }, site)
}
