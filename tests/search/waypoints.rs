//! The waypoint graph.

use trollpath::internals::grid::{Cost, Dir, Grid, Moves, Pos, Tile};
use trollpath::internals::jobs::finish;
use trollpath::internals::level::Link;
use trollpath::internals::search::{Atlas, BadLink, Graph, LinkFault, Node, TableMethod};

use crate::maps::{level_of, on_random_maps, open_tiles, oracle, scatter_waypoints, sketch};

/// Whether a troll can follow the graph from `from` to where it sees `to`.
pub fn arrives(atlas: &Atlas, from: Pos, to: Pos) -> bool {
    let (board, graph) = (atlas.board(), finish(atlas.graph()));
    if board.in_sight(from, to) {
        return true;
    }
    let ends = finish(graph.nearest_from(board, from)).zip(finish(graph.nearest_to(board, to)));
    let Some((mut node, last)) = ends else { return false };
    while node != last {
        let Some(hop) = finish(finish(atlas.table(TableMethod::Dijkstra)).hop(graph, node, last))
        else {
            return false;
        };
        assert!(board.in_sight(graph.at(node), graph.at(hop.next)));
        node = hop.next;
    }
    true
}

fn link_names(graph: &Graph, node: Node) -> Vec<String> {
    graph.links(node).map(|(other, _)| graph.name(other)).collect()
}

#[test]
fn the_automatic_graph_reaches_whatever_can_be_reached() {
    on_random_maps(600, 18, |level, dice| {
        let (atlas, open) = (finish(Atlas::new(&level)), open_tiles(&level.grid));
        let Some(&from) = open.get(dice.roll(open.len())) else { return };
        let reached = oracle(&atlas, from, |_, _| Cost(1));
        for to in open {
            assert_eq!(
                arrives(&atlas, from, to),
                reached.contains_key(&to),
                "{from} {to} {level:?}"
            );
        }
    });
}

#[test]
fn the_automatic_graph_reaches_on_every_small_map() {
    for walls in 0..1_u32 << 12 {
        let is_wall = |at: Pos| walls >> (at.y * 4 + at.x) & 1 == 1;
        let grid = Grid::from_fn(4, 3, |at| if is_wall(at) { Tile::Wall } else { Tile::Floor });
        let moves = if walls.count_ones() % 2 == 0 { Moves::Eight } else { Moves::Four };
        let open = open_tiles(&grid);
        let atlas = finish(Atlas::new(&level_of(grid, moves)));
        for pair in open.iter().zip(open.iter().rev()) {
            assert_eq!(
                arrives(&atlas, *pair.0, *pair.1),
                atlas.regions().connects(*pair.0, *pair.1)
            );
        }
    }
}

#[test]
fn automatic_nodes_stand_off_corners_and_their_links_are_lines() {
    on_random_maps(200, 20, |level, _| {
        let atlas = finish(Atlas::new(&level));
        let (board, graph) = (atlas.board(), finish(atlas.graph()));
        for at in level.grid.positions() {
            let is_water = |pos| level.grid.tile(pos) == Tile::Water;
            let open = |pos| level.grid.is_open(pos) && is_water(pos) == is_water(at);
            let off_a_corner = [Dir::NE, Dir::SE, Dir::SW, Dir::NW].into_iter().any(|dir| {
                let far = at.step(dir);
                open(at) && !open(far) && open(Pos::new(at.x, far.y)) && open(Pos::new(far.x, at.y))
            });
            assert_eq!(graph.node_at(at).map(|node| graph.at(node)), off_a_corner.then_some(at));
        }
        for node in 0..graph.len() {
            assert!(graph.links(node).is_sorted_by(|a, b| a.0 < b.0));
            for (other, cost) in graph.links(node) {
                assert_eq!(board.line_cost(graph.at(node), graph.at(other)), Some(cost));
            }
        }
    });
}

#[test]
fn on_even_ground_the_links_that_are_dropped_add_nothing() {
    on_random_maps(300, 24, |level, dice| {
        let atlas = finish(Atlas::new(&level));
        let (board, graph) = (atlas.board(), finish(atlas.graph()));
        if graph.is_empty() || !trollpath::internals::search::jps_applies(atlas.board()) {
            return;
        }
        let to = dice.roll(graph.len());
        let costs = oracle(&atlas, graph.at(to), |at, dir| board.step_cost(at, dir));
        for from in 0..graph.len() {
            let hop = finish(finish(atlas.table(TableMethod::Dijkstra)).hop(graph, from, to));
            assert_eq!(hop.map(|hop| hop.cost), costs.get(&graph.at(from)).copied());
        }
    });
}

#[test]
fn a_graph_stays_connected_where_corners_have_too_many_neighbours_to_keep() {
    // A diamond, whose every side is a staircase of corners that sees the others.
    let inside = |at: Pos| (at.x - 100).abs() + (at.y - 100).abs() <= 100;
    let grid = Grid::from_fn(201, 201, |at| if inside(at) { Tile::Floor } else { Tile::Wall });
    let atlas = finish(Atlas::new(&level_of(grid, Moves::Eight)));
    let (graph, table) = (finish(atlas.graph()), finish(atlas.table(TableMethod::Dijkstra)));
    assert_eq!(graph.len(), 396);
    assert!((0..graph.len()).all(|from| finish(table.hop(graph, from, 0)).is_some()));
}

#[test]
fn placed_waypoints_link_all_in_sight_and_the_nearest_is_that_of_brute_force() {
    on_random_maps(80, 20, |mut level, dice| {
        scatter_waypoints(&mut level, dice, 15);
        let atlas = finish(Atlas::new(&level));
        let (board, graph) = (atlas.board(), finish(atlas.graph()));
        for at in level.grid.positions() {
            let out = |node| Some((board.line_cost(at, graph.at(node))?, node));
            let back = |node| Some((board.line_cost(graph.at(node), at)?, node));
            let nodes = || 0..graph.len();
            let node_of = |best: Option<(Cost, Node)>| best.map(|(_, node)| node);
            assert_eq!(
                finish(graph.nearest_from(board, at)),
                node_of(nodes().filter_map(out).min())
            );
            assert_eq!(
                finish(graph.nearest_to(board, at)),
                node_of(nodes().filter_map(back).min())
            );
            if let Some(node) = graph.node_at(at).filter(|_| !graph.is_automatic()) {
                let in_sight = nodes().filter(|&other| other != node).filter_map(out);
                assert!(graph.links(node).eq(in_sight.map(|(cost, other)| (other, cost))));
            }
        }
    });
}

#[test]
fn letters_come_first_and_then_each_star_in_reading_order() {
    let atlas = finish(Atlas::new(&sketch("*.Z/B.*")));
    let graph = finish(atlas.graph());
    let nodes: Vec<_> =
        (0..4).map(|node| format!("{}{}", graph.name(node), graph.at(node))).collect();
    assert_eq!(nodes, ["B(0,1)", "Z(2,0)", "*1(0,0)", "*2(2,1)"]);
}

#[test]
fn listed_links_replace_those_in_sight_and_bad_ones_are_left_out() {
    let mut level = sketch("A.B#C/*..#.");
    let listed =
        [("a", "B"), ("B", "A"), ("B", "C"), ("A", "Q"), ("A", "A"), ("B", "*1"), ("*2", "A")];
    level.settings.links = Some(listed.map(|(a, b)| Link(a.into(), b.into())).to_vec());
    let atlas = finish(Atlas::new(&level));
    let graph = finish(atlas.graph());
    assert_eq!(link_names(graph, 0), ["B"]);
    assert_eq!(link_names(graph, 1), ["A", "*1"]);
    let bad = [
        BadLink { index: 2, why: LinkFault::NotInSight(1, 2) },
        BadLink { index: 3, why: LinkFault::UnknownName("Q".into()) },
        BadLink { index: 6, why: LinkFault::UnknownName("*2".into()) },
    ];
    assert_eq!(graph.bad_links(), bad);
}

#[test]
fn thousands_of_waypoints_link_to_their_nearest_and_get_columns_on_demand() {
    // So wide a map has room for only 700 to be fully linked. The top row is a corridor of them.
    let rows = ["*".repeat(100) + &"#".repeat(3996), "#".repeat(4096), "*#".repeat(2048)];
    let level = sketch(&rows.join("/"));
    let atlas = finish(Atlas::new(&level));
    let graph = finish(atlas.graph());
    assert!(graph.is_thinned());
    let hop = finish(finish(atlas.table(TableMethod::Floyd)).hop(graph, 0, 99)).unwrap();
    assert_eq!((hop.next, hop.cost), (1, Cost(99 * Cost::STRAIGHT.0)));
}
