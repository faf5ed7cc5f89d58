//! The next-hop table.

use pathfinding::prelude::dijkstra;
use trollpath::internals::grid::Cost;
use trollpath::internals::search::{Atlas, Graph, Hop, Node, TableLog, TableMethod, record_table};

use crate::maps::{on_random_maps, scatter_waypoints, sketch};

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
        let atlas = Atlas::new(&level);
        let graph = atlas.graph();
        let links = |&node: &Node| graph.links(node).map(|(next, cost)| (next, cost.0));
        let cheapest = |(from, to)| Some(Cost(dijkstra(&from, links, |&node| node == to)?.1));
        let costs: Vec<_> = cells(graph).map(cheapest).collect();
        for (from, to) in cells(graph) {
            let by = |(next, cost)| Some((cost + costs[next * graph.len() + to]?, next));
            let stay = (from == to).then_some((Cost::ZERO, to));
            let best = stay.or_else(|| graph.links(from).filter_map(by).min());
            for method in METHODS {
                let hop = atlas.table(method).hop(graph, from, to);
                assert_eq!(hop, best.map(|(cost, next)| Hop { next, cost }), "{method:?}");
            }
        }
    });
}

#[test]
fn a_log_changes_one_cell_at_a_time_and_ends_with_the_same_table() {
    on_random_maps(40, 9, |mut level, dice| {
        scatter_waypoints(&mut level, dice, 6);
        let atlas = Atlas::new(&level);
        let graph = atlas.graph();
        for method in METHODS {
            let log = record_table(graph, method).unwrap();
            for done in 0..log.len() {
                let update = log.update(done).unwrap();
                let (from, via, to) = (update.from, update.via, update.to);
                assert_eq!(log.cell(from, to, done), update.before);
                assert_eq!(log.cell(from, to, done + 1), Some(update.after));
                assert_eq!(log.cell(via, to, done).unwrap().cost, update.second_leg);
                let offered = update.first_leg + update.second_leg;
                let best = update.before.map_or(offered, |before| before.cost.min(offered));
                assert_eq!(update.after.cost, best);
            }
            for (from, to) in cells(graph) {
                assert_eq!(log.cell(from, to, log.len()), atlas.table(method).hop(graph, from, to));
            }
        }
    });
}

#[test]
fn a_large_table_is_not_recorded() {
    let atlas = Atlas::new(&sketch(&"*".repeat(TableLog::MOST_NODES + 1)));
    assert!(record_table(atlas.graph(), TableMethod::Floyd).is_none());
}
