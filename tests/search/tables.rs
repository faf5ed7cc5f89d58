//! The next-hop table.

use pathfinding::prelude::dijkstra;
use trollpath::internals::explain::Event;
use trollpath::internals::grid::{Cost, Grid, Moves, Pos};
use trollpath::internals::jobs::finish;
use trollpath::internals::level::{Level, Link, Waypoint};
use trollpath::internals::search::{Atlas, Graph, Hop, Node, TableMethod, record_table};

use crate::maps::{level_of, on_random_maps, priced, scatter_waypoints};

const METHODS: [TableMethod; 2] = [TableMethod::Dijkstra, TableMethod::Floyd];

fn cells(graph: &Graph) -> impl Iterator<Item = (Node, Node)> {
    (0..graph.len()).flat_map(|from| (0..graph.len()).map(move |to| (from, to)))
}

#[test]
fn both_tables_give_the_first_by_name_of_the_cheapest_hops() {
    on_random_maps(120, 10, |mut level, dice| {
        if dice.roll(2) == 0 {
            scatter_waypoints(&mut level, dice, 5);
        }
        let atlas = finish(Atlas::new(&level));
        let graph = finish(atlas.graph());
        let links = |&node: &Node| graph.links(node).map(|(next, cost)| (next, cost.0));
        let cheapest = |(from, to)| Some(Cost(dijkstra(&from, links, |&node| node == to)?.1));
        let costs: Vec<_> = cells(graph).map(cheapest).collect();
        for (from, to) in cells(graph) {
            let by = |(next, cost)| Some((cost + costs[next * graph.len() + to]?, next));
            let stay = (from == to).then_some((Cost::ZERO, to));
            let best = stay.or_else(|| graph.links(from).filter_map(by).min());
            for method in METHODS {
                let hop = finish(finish(atlas.table(method)).hop(graph, from, to));
                assert_eq!(hop, best.map(|(cost, next)| Hop { next, cost }), "{method:?}");
            }
        }
    });
}

#[test]
fn a_log_changes_one_cell_at_a_time_and_ends_with_the_same_table() {
    on_random_maps(40, 9, |mut level, dice| {
        scatter_waypoints(&mut level, dice, 6);
        let atlas = finish(Atlas::new(&level));
        let graph = finish(atlas.graph());
        for method in METHODS {
            let log = finish(record_table(graph, method));
            let cell =
                |from: Node, to: Node, done| log.cell(Pos::new(to as i32, from as i32), done);
            for done in 1..=log.steps() {
                let (at, event) = log.step(done).next().unwrap();
                let Event::Tried { via, legs } = event else { panic!("{event:?} begins a step") };
                let (from, to) = (at.y as Node, at.x as Node);
                assert!(log.step(done).all(|(other, _)| other == at));
                assert_eq!(cell(via, to, done - 1).unwrap().1, legs[1]);
                let (before, offered) = (cell(from, to, done - 1), legs[0] + legs[1]);
                let best = before.map_or(offered, |(_, cost)| cost.min(offered));
                assert_eq!(cell(from, to, done).unwrap().1, best);
            }
            for (from, to) in cells(graph) {
                let hop = finish(finish(atlas.table(method)).hop(graph, from, to));
                assert_eq!(cell(from, to, log.steps()), hop.map(|hop| (hop.next, hop.cost)));
            }
        }
    });
}

#[test]
fn links_across_the_map_at_the_highest_cost_are_counted_exactly() {
    // The links cross the map 250 times, so that their sum takes 40 bits.
    let (width, count) = (4096, 251);
    let name = |nth| char::from_u32(0x4e00 + nth as u32).unwrap();
    let at = |nth| Pos::new(nth % 2 * (width - 1), nth);
    let waypoints =
        (0..count).map(|nth| Waypoint { at: at(nth), letter: Some(name(nth)) }).collect();
    let mut level =
        Level { waypoints, ..level_of(Grid::filled(width, count, priced(255)), Moves::Four) };
    level.settings.links =
        Some((1..count).map(|nth| Link(name(nth - 1).into(), name(nth).into())).collect());
    let atlas = finish(Atlas::new(&level));
    let cost = Cost(250 * 4096 * 255 * 2378);
    assert_eq!(cost.0.ilog2(), 39);
    for method in METHODS {
        let hop = finish(finish(atlas.table(method)).hop(finish(atlas.graph()), 0, 250));
        assert_eq!(hop, Some(Hop { next: 1, cost }), "{method:?}");
    }
}
