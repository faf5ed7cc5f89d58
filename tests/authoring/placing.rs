//! Placed waypoints, held to the lints.

use trollpath::internals::analysis::{Placement, PlacingError, place_waypoints};
use trollpath::internals::dice::Dice;
use trollpath::internals::grid::{Grid, Moves, Pos, Tile};
use trollpath::internals::jobs::finish;
use trollpath::internals::level::generate::{LevelKind, generate};
use trollpath::internals::level::{Code, Level, Waypoint};
use trollpath::internals::search::Atlas;

use crate::{findings_of, level};

fn placed(level: &Level) -> Result<Placement, PlacingError> {
    finish(place_waypoints(level, &finish(Atlas::new(level))))
}

fn with(level: &Level, sites: impl IntoIterator<Item = Pos>) -> Level {
    let mut level = level.clone();
    level.waypoints.extend(sites.into_iter().map(|at| Waypoint { at, letter: None }));
    level.waypoints.sort_by_key(|point| (point.at.y, point.at.x));
    level
}

fn has_fault(level: &Level) -> bool {
    let is_fault = |code| matches!(code, Code::BlindSpot | Code::SplitGraph);
    level.waypoints.is_empty() || findings_of(level).iter().any(|it| is_fault(it.code))
}

fn free_tiles(level: &Level) -> Vec<Pos> {
    let is_marked = |at: Pos| {
        level.trolls.contains(&at)
            || level.player == Some(at)
            || level.waypoints.iter().any(|point| point.at == at)
    };
    level.grid.positions().filter(|&at| level.grid.is_open(at) && !is_marked(at)).collect()
}

/// Scattered walls, swamp and water, with up to four waypoints.
fn random_level(seed: u64) -> Level {
    let mut dice = Dice::new(seed, 0);
    let (width, height, odds) = (4 + dice.roll(10), 4 + dice.roll(7), 8 + dice.roll(20));
    let rough = [Tile::Wall, Tile::Wall, Tile::Wall, Tile::Swamp, Tile::Water];
    let mut level = Level::new(Grid::from_fn(width as i32, height as i32, |_| {
        *rough.get(dice.roll(odds)).unwrap_or(&Tile::Floor)
    }));
    level.settings.moves = Some([Moves::Four, Moves::Eight][dice.roll(2)]);
    let (mut free, kept) = (free_tiles(&level), dice.roll(5));
    let mut any = || (!free.is_empty()).then(|| free.swap_remove(dice.roll(free.len())));
    (level.trolls, level.player) = (Vec::from_iter(any()), any());
    with(&level, (0..kept).filter_map(|_| any()))
}

/// Says whether the placement was complete.
fn holds_on(level: &Level) -> bool {
    let Placement { sites, obstacle } = placed(level).unwrap();
    let is_complete = obstacle.is_none();
    let (free, mended) = (free_tiles(level), with(level, sites.clone()));
    assert!(sites.iter().all(|at| free.contains(at)), "{level:?}");
    assert_eq!(has_fault(&mended), !is_complete, "{level:?}");
    if let Some(at) = obstacle {
        assert!(level.trolls.contains(&at) || level.player == Some(at), "{at}: {level:?}");
        assert!(has_fault(&with(level, free)), "it could have been done: {level:?}");
    } else if mended.waypoints.len() > 2 {
        for &spared in &sites {
            let rest = sites.iter().copied().filter(|&at| at != spared);
            assert!(has_fault(&with(level, rest)), "{spared} is needless: {level:?}");
        }
    }
    assert!(!is_complete || placed(&mended).unwrap().sites.is_empty(), "{level:?}");
    is_complete
}

#[test]
fn no_fault_is_left_that_could_be_mended_and_no_waypoint_can_be_spared() {
    let complete = (0..300).filter(|&seed| holds_on(&random_level(seed))).count();
    assert!((200..300).contains(&complete), "{complete}");
}

#[test]
fn the_same_holds_on_generated_levels() {
    for kind in [LevelKind::Maze, LevelKind::Rooms, LevelKind::Cave, LevelKind::Forest] {
        let complete = (0..3).filter(|&seed| holds_on(&generate(kind, 23, 13, seed).unwrap()));
        assert!(complete.count() > 0, "{kind:?}");
    }
}

#[test]
fn plain_shapes_get_the_fewest_possible() {
    let sites = |text| placed(&level(text)).unwrap().sites;
    assert_eq!(sites("AT../###./###P/###B"), [Pos::new(3, 0)]);
    assert_eq!(sites("T...../#####./P....."), [Pos::new(5, 0), Pos::new(5, 2)]);
    assert_eq!(sites("..T../.###./.###./..P..").len(), 3);
}

#[test]
fn the_marker_in_the_bend_is_named_and_not_the_one_in_the_straight() {
    let obstacle = |text| placed(&level(text)).unwrap().obstacle;
    assert_eq!(obstacle("A.T.P/####./####B"), Some(Pos::new(4, 0)));
    assert_eq!(obstacle("A.TP./####./####B"), None);
}

#[test]
fn an_open_room_gets_two_since_one_would_be_a_slip() {
    assert_eq!(placed(&level("T..../...../....P")).unwrap().sites.len(), 2);
    assert_eq!(placed(&level("T..../..A../....P")).unwrap().sites, []);
}

#[test]
fn a_sealed_region_gets_none_and_each_region_with_a_start_its_own() {
    let sites = placed(&level("T.#..#P./..#..#..")).unwrap().sites;
    assert_eq!(
        sites.iter().map(|at| at.x / 3).collect::<std::collections::BTreeSet<_>>(),
        [0, 2].into()
    );
}

#[test]
fn bare_floor_is_preferred_and_items_are_left_alone() {
    let level = level("legend: $=treasure//T~~$~./.~~~~P");
    assert_eq!(placed(&level).unwrap().sites, [Pos::new(5, 0), Pos::new(0, 1)]);
}

#[test]
fn listed_links_and_what_is_too_large_are_refused() {
    assert_eq!(placed(&level("links: A-B//TAB.P")), Err(PlacingError::ListedLinks));
    let walled = Level::new(Grid::filled(1025, 1024, Tile::Wall));
    assert_eq!(placed(&walled), Err(PlacingError::TooLarge));
    let maze = generate(LevelKind::Maze, 201, 201, 1).unwrap();
    assert_eq!(placed(&maze), Err(PlacingError::TooMany));
}
