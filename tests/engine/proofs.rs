//! `stuck`, `looping` and `unreachable` are promises about the future, so these tests run on to see.

use std::collections::HashMap;

use trollpath::internals::dice::Dice;
use trollpath::internals::grid::Pos;
use trollpath::internals::level::{Outcome, Tick};
use trollpath::internals::sim::{Run, Tools, Verdict};

use crate::world::{pick, play, random_level, random_map, setup, steps_from};

#[test]
fn what_was_proved_goes_on_being_true() {
    let (tools, mut proofs) = (&mut Tools::default(), HashMap::<Outcome, usize>::new());
    for seed in 0..2000 {
        let text = random_level(&mut Dice::new(seed, 10), &["still", "still", "still", "wander"]);
        let setup = setup(&text);
        let (frames, ending) = play(&setup, tools);
        if matches!(ending.outcome(), Outcome::Caught | Outcome::Timeout) {
            continue;
        }
        *proofs.entry(ending.outcome()).or_default() += 1;
        let mut path: Vec<Pos> = frames.iter().map(|frame| frame.trolls[0].at).collect();
        let mut frame = frames.last().unwrap().clone();
        for _ in 0..150 {
            frame.advance(&setup, tools);
            assert_eq!(frame.catcher, None, "{text}");
            path.push(frame.trolls[0].at);
        }
        let repeats = |since: Tick, period: Tick| {
            let path = &path[since as usize..];
            path.iter().zip(&path[period as usize..]).all(|(then, again)| then == again)
        };
        let holds = match ending.verdict {
            Verdict::Stuck { since, .. } => repeats(since, 1),
            Verdict::Looping { since, period, at } => {
                repeats(since, period) && period > 1 && path[since as usize] == at
            }
            _ => !steps_from(&setup, setup.trolls[0]).contains_key(&setup.player.unwrap()),
        };
        assert!(holds, "{ending:?}\n{text}");
    }
    assert!(proofs.len() == 3 && proofs.values().all(|&runs| runs > 50), "{proofs:?}");
}

#[test]
fn behind_a_leader_on_patrol_no_follower_finds_a_new_tile_after_the_proof() {
    let (tools, mut proofs) = (&mut Tools::default(), 0);
    for seed in 0..400 {
        let dice = &mut Dice::new(seed, 11);
        let (follower, trail) = (pick(dice, &["newest", "exact"]), pick(dice, &[2, 5, 15]));
        let map = random_map(dice, 2, true).replace('P', ".");
        let text = format!(
            "leader: wall/mover: crumbs:pick={follower}/trail: {trail}/ticks: 150//{map}###########/P"
        );
        let setup = setup(&text);
        let (frames, ending) = play(&setup, tools);
        if ending.outcome() == Outcome::Looping {
            proofs += 1;
            let mut frame = frames.last().unwrap().clone();
            for _ in 0..60 {
                frame.advance(&setup, tools);
                assert!(frames.iter().any(|old| old.trolls[1].at == frame.trolls[1].at), "{text}");
            }
        }
    }
    assert!(proofs > 50, "{proofs}");
}

fn ending(text: &str) -> (Outcome, Tick) {
    let tools = &mut Tools::default();
    let ending = Run::start(setup(text), tools).finish(tools);
    (ending.outcome(), ending.tick)
}

#[test]
fn stuck_waits_for_the_player_to_stop_and_unreachable_does_not() {
    assert_eq!(ending("mover: chase/route: E wait4//T#P."), (Outcome::Stuck, 5));
    assert_eq!(ending("mover: chase/head-start: 3//T#P."), (Outcome::Stuck, 3));
    assert_eq!(ending("mover: chase/player: wander/ticks: 9//T#P."), (Outcome::Timeout, 9));
    assert_eq!(ending("mover: astar/route: E wait4//T#P."), (Outcome::Unreachable, 0));
}

#[test]
fn a_mover_that_rolls_dice_is_never_proved_to_loop() {
    assert_eq!(ending("mover: random/ticks: 50//T.#P"), (Outcome::Timeout, 50));
    assert_eq!(ending("mover: random//T#P"), (Outcome::Stuck, 0));
}

#[test]
fn several_trolls_end_with_one_catch_or_when_all_have_ended() {
    assert_eq!(ending("mover: astar//T#P..T"), (Outcome::Caught, 3));
    assert_eq!(ending("mover: chase//T#P#..T"), (Outcome::Stuck, 2));
}

#[test]
fn the_cap_counts_from_the_end_of_the_route() {
    assert_eq!(ending("mover: random/route: wait7/ticks: 3//T.#P"), (Outcome::Timeout, 10));
}
