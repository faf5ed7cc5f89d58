//! Whichever way a timeline gets to a tick, the frame is the one that a fresh run has.

use trollpath::internals::dice::Dice;
use trollpath::internals::level::{Key, Route, Settings, Tick};
use trollpath::internals::movers::Trail;
use trollpath::internals::sim::{Frame, Report, Run, Setup, Stage, Timeline, Tools, When};

use crate::world::{play, random_level, random_route, setup};

/// Everything in a frame, each troll's mind and dice included.
fn all_of(frame: &Frame) -> String {
    let Frame { tick, player, player_step, trolls, trail, catcher, previous, work } = frame;
    let crumbs: Vec<_> = trail.iter().flat_map(Trail::newest_first).collect();
    format!("{:?}", (tick, player, player_step, trolls, crumbs, catcher, previous, work))
}

fn assert_matches_a_fresh_run(timeline: &mut Timeline, dice: &mut Dice, text: &str) {
    let tools = &mut Tools::default();
    let (frames, ending) = play(timeline.setup(), tools);
    let last = frames.len() - 1;
    let mut ticks: Vec<usize> = (0..4).map(|_| dice.roll(frames.len())).collect();
    ticks.extend([last, last.saturating_sub(1), last, 0]);
    for tick in ticks {
        assert_eq!(all_of(timeline.frame_at(tick as Tick, tools)), all_of(&frames[tick]), "{text}");
    }
    assert_eq!(format!("{:?}", timeline.ending()), format!("{:?}", Some(&ending)), "{text}");
    let record = timeline.record().read();
    assert!(record.path(ending.tick).eq(frames.iter().map(|frame| frame.trolls[0].at)), "{text}");
}

/// The moves made up to some tick, and then new ones, as when a key is pressed after a rewind.
fn branch(timeline: &Timeline, dice: &mut Dice) -> Route {
    let until = dice.roll(timeline.reach() as usize + 1) as Tick;
    let record = timeline.record().read();
    let made =
        record.player_moves(until).map(|step| step.map_or("wait".into(), |dir| dir.to_string()));
    let mut settings = Settings::default();
    settings
        .set(Key::Route, &made.chain([random_route(dice)]).collect::<Vec<_>>().join(" "))
        .unwrap();
    settings.route.unwrap()
}

#[test]
fn back_and_forth_and_after_new_routes() {
    for seed in 0..300 {
        let dice = &mut Dice::new(seed, 20);
        let text = random_level(dice, &["still", "still", "wander", "flee"]);
        let mut timeline = Timeline::new(setup(&text), &mut Tools::default());
        assert_matches_a_fresh_run(&mut timeline, dice, &text);
        for _ in 0..2 {
            // A player who can't be reached walks on after the ending, and may branch there too.
            timeline.frame_at(Tick::MAX, &mut Tools::default());
            let route = branch(&timeline, dice);
            timeline.reroute(route.clone());
            assert_matches_a_fresh_run(&mut timeline, dice, &format!("{text}then {route}"));
        }
    }
}

#[test]
fn after_the_checkpoints_have_been_thinned() {
    // The trail grows by a crumb a tick, so a checkpoint every 8 ticks would take some 100 MB.
    let text = "mover: random/player: wander/trail: 9999/ticks: 6000//T..#P../...#...";
    let tools = &mut Tools::default();
    let mut timeline = Timeline::new(setup(text), tools);
    for _ in 0..2 {
        let last = timeline.frame_at(6000, tools).tick;
        let mut run = Run::start(Setup::clone(timeline.setup()), tools);
        let mut kept = Vec::new();
        while run.frame().tick < last {
            run.step(tools);
            if run.frame().tick.is_multiple_of(499) {
                kept.push(run.frame().clone());
            }
        }
        assert_eq!(kept.len(), 12);
        for frame in kept.iter().rev() {
            assert_eq!(all_of(timeline.frame_at(frame.tick, tools)), all_of(frame));
        }
        timeline.reroute(branch(&timeline, &mut Dice::new(1, 21)));
    }
}

#[test]
fn a_stage_reports_what_a_plain_run_does() {
    let tools = &mut Tools::default();
    for seed in 0..300 {
        let dice = &mut Dice::new(seed, 22);
        let text = random_level(dice, &["still", "wander"]);
        let mut setup = setup(&text);
        let mut stage = Stage::new([setup.clone()], tools);
        for _ in 0..2 {
            let shown = stage.finished_at(When::End, tools).panes.remove(0);
            assert_eq!(shown.verdict(), Some(&Report::of(setup.clone(), tools)), "{text}");
            let mut timeline = Timeline::new(setup.clone(), tools);
            timeline.frame_at(shown.frame.tick, tools);
            setup.route = branch(&timeline, dice);
            stage.reroute(&setup.route);
        }
    }
}
