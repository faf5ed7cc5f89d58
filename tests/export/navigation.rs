//! The waypoints as JSON, read as a game would read them.

use petgraph::algo::dijkstra;
use petgraph::graph::DiGraph;
use serde::Deserialize;
use trollpath::internals::dice::Dice;

use crate::common::binary;
use crate::desk::{CORRIDOR, Desk};

#[derive(Deserialize)]
struct Navigation {
    nodes: Vec<Node>,
    links: Vec<Link>,
    next: Vec<Vec<Option<usize>>>,
}

#[derive(Deserialize)]
struct Node {
    at: [i32; 2],
}

#[derive(Deserialize)]
struct Link {
    from: usize,
    to: usize,
    cost: f64,
}

fn exported(desk: &Desk, flags: &str) -> Navigation {
    desk.export(&format!("map.txt -o nav.json {flags}"));
    serde_json::from_str(&desk.text("nav.json")).unwrap()
}

#[test]
fn the_file_is_the_one_in_the_docs() {
    let desk = Desk::with("A#C\nT#P\nB.*\n");
    assert_eq!(desk.export("map.txt -o nav.json").out, "nav.json: 4 nodes, 6 links, 1 kB\n");
    let (_, docs) = include_str!("../../docs/exporting.md").split_once("```json").unwrap();
    let example: String = docs.split_once("```").unwrap().0.split_whitespace().collect();
    assert_eq!(desk.text("nav.json"), example + "\n");
}

#[test]
fn every_hop_starts_a_cheapest_way_and_null_means_there_is_none() {
    let (mut ways, mut gaps) = (0, 0);
    for seed in 0..20 {
        let mut dice = Dice::new(seed, 0);
        let mut tile = |_| char::from(b"###~*........"[dice.roll(13)]);
        let rows: Vec<String> = (0..9).map(|_| (0..14).map(&mut tile).collect()).collect();
        let desk = Desk::with(&format!("version: 1\n\nTPAB..........\n{}", rows.join("\n")));
        let Navigation { nodes, links, next } =
            exported(&desk, ["--moves 4", "--moves 8"][dice.roll(2)]);
        let mut graph = DiGraph::<(), f64, usize>::default();
        let all: Vec<_> = nodes.iter().map(|_| graph.add_node(())).collect();
        graph.extend_with_edges(links.iter().map(|link| (link.from, link.to, link.cost)));
        let least: Vec<_> =
            all.iter().map(|&it| dijkstra(&graph, it, None, |it| *it.weight())).collect();

        assert!(next.len() == nodes.len() && next.iter().all(|row| row.len() == nodes.len()));
        for (from, row) in next.iter().enumerate() {
            for (to, &hop) in row.iter().enumerate() {
                match (hop, least[from].get(&all[to])) {
                    _ if from == to => assert_eq!(hop, Some(to)),
                    (None, None) => gaps += 1,
                    (Some(hop), Some(cost)) => {
                        let first = graph[graph.find_edge(all[from], all[hop]).unwrap()];
                        assert!((first + least[hop][&all[to]] - cost).abs() < 1e-9, "seed {seed}");
                        ways += 1;
                    }
                    other => panic!("seed {seed}, from {from} to {to}: {other:?}"),
                }
            }
        }
    }
    assert!(ways > 500 && gaps > 50, "{ways} {gaps}");
}

#[test]
fn the_troll_walks_by_the_same_table() {
    #[derive(Deserialize)]
    struct Run {
        path: Vec<[i32; 2]>,
    }
    let desk = Desk::with("links: A-B B-C C-D D-E\n\nTA...EP\n.......\nB..C..D\n");
    let Navigation { nodes, next, .. } = exported(&desk, "");
    let way = std::iter::successors(Some(0), |&at| next[at][4].filter(|_| at != 4));
    let way: Vec<_> = way.map(|node| nodes[node].at).collect();

    let mut run = binary();
    run.arg("run").arg(desk.path("map.txt")).args([
        "-m",
        "waypoint:direct=false",
        "--json",
        "--path",
    ]);
    let Run { mut path } = serde_json::from_slice(&run.output().unwrap().stdout).unwrap();
    path.retain(|&tile| nodes.iter().any(|node| node.at == tile));
    assert_eq!((way.len(), way), (5, path));
}

#[test]
fn costs_heed_the_moves_and_the_ground_each_way() {
    let costs = |level, flags| {
        let links = exported(&Desk::with(level), flags).links;
        links.iter().map(|link| format!("{:.3}", link.cost)).collect::<Vec<_>>()
    };
    assert_eq!(costs("AT\nPB\n", ""), ["1.414", "1.414"]);
    assert_eq!(costs("AT\nPB\n", "--moves 4"), ["2.000", "2.000"]);
    assert_eq!(costs("under: 2,0=swamp\n\nA.B\nT.P\n", ""), ["4.000", "2.000"]);
}

#[test]
fn no_waypoints_or_too_many_are_refused_and_nothing_is_written() {
    let row = "*".repeat(40) + "\n";
    let paved = |rows| format!("version: 1\n\nTP{}\n{}", ".".repeat(38), row.repeat(rows));
    let levels = [
        (CORRIDOR.to_owned(), "map.txt has none"),
        (paved(51), "2040 waypoints, and a .json holds at most 2000"),
        (paved(26), "at most 1000000"),
    ];
    for (level, complaint) in levels {
        let desk = Desk::with(&level);
        let said = desk.attempt("map.txt -o nav.json");
        assert!(said.status == 2 && said.err.contains(complaint), "{}", said.err);
        assert!(!desk.path("nav.json").exists());
    }
}

#[test]
fn a_link_that_is_left_out_and_an_idle_flag_are_pointed_out() {
    let said = Desk::with("A#C\nT#P\nB.*\n").export("map.txt -o nav.json --links A-C --at 3");
    assert!(said.err.contains("`A` can't see `C`") && said.err.contains("--at has no effect"));
}
