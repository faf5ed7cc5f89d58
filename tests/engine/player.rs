//! How the player moves.

use trollpath::internals::dice::Dice;
use trollpath::internals::grid::{Dir, Pos};

use crate::world::{legal_step, pick, play, random_map, random_mover, setup, steps_from};

fn player_xs(text: &str) -> Vec<i32> {
    let (frames, _) = play(&setup(text));
    frames.iter().map(|frame| frame.player.unwrap().x).collect()
}

#[test]
fn an_illegal_move_of_the_route_is_a_wait() {
    assert_eq!(player_xs("mover: chase/route: E N wait E2 W//T#P..#"), [2, 3, 3, 3, 4, 4, 3]);
}

#[test]
fn a_troll_and_the_player_cannot_pass_through_each_other() {
    assert_eq!(player_xs("mover: chase/route: W3//.TP"), [2, 2]);
    assert_eq!(player_xs("mover: chase/route: W3//T.P"), [2, 1]);
}

#[test]
fn a_fleeing_player_takes_the_step_that_ends_furthest_from_the_trolls() {
    for seed in 0..100 {
        let dice = &mut Dice::new(seed, 30);
        let (spec, moves, trolls) = (random_mover(dice), pick(dice, &[4, 8]), 1 + dice.roll(3));
        let map = random_map(dice, trolls, false);
        let text = format!("mover: {spec}/moves: {moves}/player: flee/ticks: 12//{map}");
        let setup = setup(&text);
        for pair in play(&setup).0.windows(2).filter(|pair| pair[1].catcher.is_none()) {
            let walks: Vec<_> =
                pair[1].trolls.iter().map(|troll| steps_from(&setup, troll.at)).collect();
            let safety = |at: &Pos| walks.iter().filter_map(|walk| walk.get(at).copied()).min();
            let from = pair[0].player.unwrap();
            let steps = Dir::ALL.into_iter().filter_map(|dir| legal_step(&setup, from, dir));
            // Of equals `max_by_key` takes the last: waiting comes first, and then clockwise from N.
            let best = std::iter::once(from).chain(steps).rev().max_by_key(safety);
            assert_eq!(pair[1].player, best, "{text}");
        }
    }
}

#[test]
fn a_fleeing_player_ignores_a_troll_over_100_steps_away() {
    let level = |gap: usize| {
        format!("mover: chase/player: flee/head-start: 9/ticks: 2//T{}P..", ".".repeat(gap - 1))
    };
    assert_eq!(player_xs(&level(100)), [100, 101, 101]);
    assert_eq!(player_xs(&level(101)), [101, 101, 101]);
}
