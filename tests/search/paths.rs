//! Paths and distances.

use trollpath::internals::grid::{Cost, Dir, Grid, Moves, Pos, Tile};
use trollpath::internals::jobs::finish;
use trollpath::internals::search::{
    Atlas, Found, Heuristic, Query, Scratch, Strategy, distances_from, distances_to, find_path,
    jps_applies,
};

use crate::maps::{
    assert_walkable, every_strategy, level_of, on_random_maps, open_tiles, oracle, priced,
    random_pos, sketch,
};

fn search(rows: &str, (x, y): (i32, i32), strategy: Strategy) -> Found {
    let query = Query::new(Pos::new(0, 0), Pos::new(x, y), strategy);
    finish(find_path(&finish(Atlas::new(&sketch(rows))), &query, &Scratch::default()))
}

#[test]
fn every_search_finds_a_way_exactly_when_there_is_one_and_keeps_its_promise() {
    // One scratch for thousands of searches, on maps of every size.
    let scratch = Scratch::default();
    on_random_maps(300, 16, |level, dice| {
        let (atlas, from) = (finish(Atlas::new(&level)), random_pos(dice, &level.grid));
        let board = atlas.board();
        let costs = oracle(&atlas, from, |at, dir| board.step_cost(at, dir));
        let steps = oracle(&atlas, from, |_, _| Cost(1));
        for strategy in every_strategy() {
            let to = random_pos(dice, &level.grid);
            let query = Query::new(from, to, strategy);
            let path = finish(find_path(&atlas, &query, &scratch)).path;
            let cheapest = costs.get(&to).filter(|_| level.grid.is_open(from));
            assert_eq!(path.is_some(), cheapest.is_some(), "{query:?} on {level:?}");
            let (Some(path), Some(&cheapest)) = (path, cheapest) else { continue };
            assert_walkable(board, &path, from, to);
            if strategy.finds_cheapest(board.moves()) {
                assert_eq!(path.cost, cheapest, "{query:?} on {level:?}");
            } else if strategy == Strategy::Bfs {
                assert_eq!(path.tiles.len() as u64 - 1, steps[&to].0, "{query:?} on {level:?}");
            }
        }
    });
}

#[test]
fn jumps_find_the_cheapest_path_on_maps_wider_than_a_word() {
    let (scratch, mut jumped) = (Scratch::default(), 0);
    on_random_maps(100, 90, |level, dice| {
        let (atlas, open) = (finish(Atlas::new(&level)), open_tiles(&level.grid));
        if open.is_empty() || !jps_applies(atlas.board()) {
            return;
        }
        let from = open[dice.roll(open.len())];
        let costs = oracle(&atlas, from, |at, dir| atlas.board().step_cost(at, dir));
        for _ in 0..40 {
            let query = Query::new(from, open[dice.roll(open.len())], Strategy::Jps);
            let path = finish(find_path(&atlas, &query, &scratch)).path;
            if let Some(path) = &path {
                assert_walkable(atlas.board(), path, from, query.to);
            }
            assert_eq!(path.map(|path| path.cost), costs.get(&query.to).copied(), "{query:?}");
            jumped += 1;
        }
    });
    assert!(jumped > 500);
}

#[test]
fn a_board_allows_just_the_steps_that_have_no_obstacle() {
    on_random_maps(100, 12, |level, _| {
        let atlas = finish(Atlas::new(&level));
        for (at, dir) in level.grid.positions().flat_map(|at| Dir::ALL.map(|dir| (at, dir))) {
            assert_eq!(atlas.board().is_legal(at, dir), atlas.board().obstacle(at, dir).is_none());
        }
    });
}

#[test]
fn distances_are_the_cheapest_costs_each_way() {
    on_random_maps(60, 7, |level, _| {
        let (atlas, open) = (finish(Atlas::new(&level)), open_tiles(&level.grid));
        let inward: Vec<_> =
            open.iter().map(|&to| finish(distances_to(atlas.board(), to, |_, _| ()))).collect();
        for &from in &open {
            let costs = oracle(&atlas, from, |at, dir| atlas.board().step_cost(at, dir));
            let outward = finish(distances_from(atlas.board(), from));
            for (to, inward) in open.iter().zip(&inward) {
                assert_eq!(outward.of(*to), costs.get(to).copied());
                assert_eq!(inward.of(from), costs.get(to).copied());
            }
            assert_eq!(outward.of(Pos::new(-1, 0)), None);
        }
    });
}

#[test]
fn on_open_ground_a_star_expands_only_its_path_and_takes_diagonals_first() {
    let found = search("....../....../......", (5, 2), Strategy::cheapest(Moves::Eight));
    let expected = [(0, 0), (1, 1), (2, 2), (3, 2), (4, 2), (5, 2)].map(|(x, y)| Pos::new(x, y));
    assert_eq!(found.path.unwrap().tiles, expected);
    assert_eq!(found.expansions, 6);
}

#[test]
fn jumps_expand_only_where_the_path_turns_unless_there_is_swamp() {
    assert_eq!(search("....../....../......", (5, 2), Strategy::Jps).expansions, 3);
    let swampy = "..~.../..~.../......";
    assert!(!jps_applies(finish(Atlas::new(&sketch(swampy))).board()));
    let a_star = Strategy::cheapest(Moves::Eight);
    assert_eq!(search(swampy, (5, 0), Strategy::Jps), search(swampy, (5, 0), a_star));
}

#[test]
fn a_heavy_weight_wades_where_a_light_one_walks_round() {
    let cost = |weight| {
        let strategy = Strategy::AStar { heuristic: Heuristic::Octile, weight };
        search(".~~~./.....", (4, 0), strategy).path.unwrap().cost.to_string()
    };
    assert_eq!((cost(1.0), cost(10.0)), ("4.8".to_owned(), "10.0".to_owned()));
}

#[test]
fn a_search_for_its_own_start_or_a_tile_off_the_map_ends_at_once() {
    for strategy in every_strategy() {
        assert_eq!(search("..", (0, 0), strategy).path.unwrap().tiles, [Pos::new(0, 0)]);
        assert_eq!(search("..", (i32::MIN, i32::MAX), strategy), Found::default());
    }
}

#[test]
fn a_path_may_cost_more_than_32_bits_hold() {
    // A swamp that winds to and fro.
    let (width, height) = (Grid::MAX_SIDE, 297);
    let grid = Grid::from_fn(width, height, |Pos { x, y, .. }| {
        let gap = if y % 4 == 1 { width - 1 } else { 0 };
        if y % 2 == 0 || x == gap { Tile::Swamp } else { Tile::Wall }
    });
    let cost = Cost(Cost::of_step(Dir::E, Tile::Swamp).0 * (grid.open_tiles() as u64 - 1));
    assert!(cost.0 > u64::from(u32::MAX));
    let to = Pos::new(width - 1, height - 1);
    let query = Query::new(Pos::new(0, 0), to, Strategy::cheapest(Moves::Four));
    let atlas = finish(Atlas::new(&level_of(grid, Moves::Four)));
    assert_eq!(finish(find_path(&atlas, &query, &Scratch::default())).path.unwrap().cost, cost);
}

#[test]
fn an_atlas_suits_a_level_until_the_map_or_the_moves_change() {
    let (before, mut level) = {
        let level = sketch("A.B");
        (level.clone(), level)
    };
    level.settings.seed = Some(9);
    assert!(Atlas::is_same_for(&before, &level));
    assert!(!Atlas::is_same_for(&before, &sketch("A.B")));
    level.settings.moves = Some(Moves::Four);
    assert!(!Atlas::is_same_for(&before, &level));
}

#[test]
fn the_longest_path_over_the_highest_cost_is_counted_exactly() {
    // One corridor winds across the map, and its cost takes 40 bits.
    let (width, height) = (2048, 899);
    let is_open = |at: Pos| at.y % 2 == 0 || at.x == if at.y % 4 == 1 { width - 1 } else { 0 };
    let grid =
        Grid::from_fn(width, height, |at| if is_open(at) { priced(255) } else { Tile::Wall });
    let cost = Cost((grid.open_tiles() as u64 - 1) * 255 * 2378);
    assert_eq!(cost.0.ilog2(), 39);
    let (from, to) = (Pos::new(0, 0), Pos::new(0, height - 1));
    let atlas = finish(Atlas::new(&level_of(grid, Moves::Four)));
    assert_eq!(finish(distances_from(atlas.board(), from)).of(to), Some(cost));
    let query = Query::new(from, to, Strategy::cheapest(Moves::Four));
    assert_eq!(finish(find_path(&atlas, &query, &Scratch::default())).path.unwrap().cost, cost);
}
