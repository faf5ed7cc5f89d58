//! A recorded search is the search that runs unwatched.

use trollpath::internals::grid::{Grid, Moves, Pos, Tile};
use trollpath::internals::search::{
    Atlas, Query, Scratch, SearchLog, Seen, Strategy, find_path, record_search,
};

use crate::maps::{every_strategy, level_of, on_random_maps, random_pos};

#[test]
fn a_log_replays_its_search_and_ends_with_the_same_path() {
    let mut scratch = Scratch::default();
    on_random_maps(40, 9, |level, dice| {
        let atlas = Atlas::new(&level);
        for strategy in every_strategy() {
            let (from, to) = (random_pos(dice, &level.grid), random_pos(dice, &level.grid));
            let query = Query { from, to, strategy };
            let log = record_search(&atlas, &query, &mut scratch);
            let found = find_path(&atlas, &query, &mut scratch);
            assert_eq!((log.found(), log.len() as u64), (&found, found.expansions));
            (0..=log.len()).for_each(|done| assert_consistent(&log, &level.grid, done));

            let Some(path) = found.path else {
                assert_eq!(log.frontier_len(log.len()), 0);
                continue;
            };
            assert_eq!(log.expansion(log.len() - 1).unwrap().at, to);
            let came_from = |&at: &Pos| log.seen(at, log.len()).unwrap().came_from;
            let mut backward = path.tiles.iter().rev();
            for at in std::iter::successors(Some(to), came_from) {
                assert!(backward.any(|&tile| tile == at), "{query:?}");
            }
            assert_eq!(backward.next(), None);
        }
    });
}

/// Each way of reading the log tells the same story of one moment.
fn assert_consistent(log: &SearchLog, grid: &Grid, done: usize) {
    let (expanded, mut waiting): (Vec<Seen>, Vec<Seen>) =
        grid.positions().filter_map(|pos| log.seen(pos, done)).partition(|seen| seen.expanded);
    assert_eq!((expanded.len(), waiting.len()), (done, log.frontier_len(done)));

    let mut frontier = log.frontier(done, usize::MAX);
    assert!(frontier.is_sorted_by_key(|seen| seen.scores.f));
    if let Some(next) = log.expansion(done) {
        assert_eq!(log.frontier(done, 1), [Seen { expanded: false, ..next }], "{:?}", log.query());
        let changed = |pos| log.seen(pos, done + 1).filter(|&now| Some(now) != log.seen(pos, done));
        let mut reached = log.reached_by(done);
        assert!(reached.iter().all(|seen| seen.came_from == Some(next.at)));
        reached.push(next);
        reached.sort_by_key(|seen| (seen.at.y, seen.at.x));
        assert_eq!(reached, grid.positions().filter_map(changed).collect::<Vec<_>>());
    }
    frontier.sort_by_key(|seen| seen.at);
    waiting.sort_by_key(|seen| seen.at);
    assert_eq!(frontier, waiting);
}

#[test]
fn a_long_search_is_recorded_in_part_and_still_finishes() {
    let atlas = Atlas::new(&level_of(Grid::filled(560, 560, Tile::Floor), Moves::Four));
    let query = Query { from: Pos::new(0, 0), to: Pos::new(559, 559), strategy: Strategy::Bfs };
    let log = record_search(&atlas, &query, &mut Scratch::default());
    assert!(log.is_cut_short());
    assert_eq!(log.len(), SearchLog::MOST_EXPANSIONS);
    assert_eq!(log.found().path.as_ref().unwrap().tiles.len(), 2 * 559 + 1);
    assert_eq!(log.seen(query.to, usize::MAX), None);
}
