//! Long work: it is done in slices, stops when it is stale, and holds up nothing else.

use std::future::pending;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use trollpath::internals::level::Outcome;
use trollpath::internals::movers::{Answer, Fault, Program, Request, Roster};

use crate::desk::{Desk, key, launch};

/// Posts all over, so that a search and a graph each take many slices.
fn large_level(mover: &str) -> String {
    let mut rows =
        (0..300).map(|y| if y % 3 == 1 { ".#." } else { "..." }.repeat(100)).collect::<Vec<_>>();
    rows[0].replace_range(..1, "T");
    rows[298].replace_range(298.., "##");
    rows[299].replace_range(298.., "#P");
    format!("version: 1\nmover: {mover}\nticks: 5\n\n{}", rows.join("\n"))
}

#[test]
fn changing_the_mover_stops_a_search_or_a_graph_within_a_slice() {
    for mover in ["dijkstra", "waypoint"] {
        let mut desk = Desk::level(&large_level("chase"));
        let atlas = desk.pane().setup.atlas.clone();
        let tabs = Roster::built_in().position(|it| it.kind().name == mover).unwrap();
        (0..tabs).for_each(|_| _ = desk.send(&key("Tab")));
        (0..4).for_each(|_| _ = desk.wait(Duration::ZERO));
        assert!(desk.runs(&[mover]).app.is_busy() && !desk.running.is_empty());

        (0..tabs).for_each(|_| _ = desk.send(&key("S-Tab")));
        desk.settle().runs(&["chase"]).wait(Duration::ZERO);
        assert!(desk.running.is_empty() && atlas.built_graph().is_none(), "{mover}");
    }
}

#[test]
fn placing_waypoints_is_stopped_by_esc_by_a_stroke_or_by_leaving() {
    let stopped = "No waypoints were placed.";
    for (stop, words) in [("Esc", stopped), ("#", "since the map changed"), ("e", stopped)] {
        let mut desk = Desk::level(&large_level("chase"));
        desk.press("e Right").send(&key("W"));
        (0..20).for_each(|_| _ = desk.wait(Duration::ZERO));
        desk.shows("placing waypoints").press(stop).shows(words);
        assert_eq!(desk.text().contains("editing"), stop != "e");
        assert!(desk.wait(Duration::ZERO).running.is_empty());
        assert!(desk.app.with_scene(|scene| scene.level.waypoints.is_empty()));
    }
}

/// Never answers until it has been started afresh.
#[derive(Debug, Default)]
struct Hanging(AtomicBool);

#[async_trait(?Send)]
impl Program for Hanging {
    async fn ask(&self, _: Request) -> Result<Answer, Fault> {
        if !self.0.load(Ordering::SeqCst) {
            pending::<()>().await;
        }
        Ok(Answer::parse(r#"{"step": "E"}"#).unwrap())
    }

    fn restart(&self) {
        self.0.store(true, Ordering::SeqCst);
    }
}

#[test]
fn the_other_panes_go_on_past_a_program_that_hangs_and_r_starts_it_afresh() {
    let roster = Roster::with_program(Hanging::default());
    let mut desk = Desk::start(launch([("level", "mover: chase\n\nT.....P")], 0, roster));
    let ticks = |desk: &mut Desk| {
        desk.app.with_scene(|scene| [0, 1].map(|pane| scene.pane(pane).map(|it| it.frame.tick)))
    };
    desk.runs(&["chase", "exec"]).until_true("chase", |desk| ticks(desk) == [Some(0), None]);
    desk.send(&key("n")).until_true("a step", |desk| ticks(desk) == [Some(1), None]);
    desk.send(&key("Space")).until("caught at 6").shows("working…");

    desk.press("r End f");
    assert_eq!(desk.pane().verdict().map(|it| (it.outcome, it.ticks)), Some((Outcome::Caught, 6)));
}

#[test]
fn levels_are_read_when_they_are_opened() {
    let file = "T..P\n\n".repeat(4998) + "T.PP\n\nT......P\n";
    let (mut desk, _) = Desk::file(file.as_bytes());
    desk.shows(" 1/5000 ").press("l 5 0 0 0 Enter End").shows("caught at 7");
    desk.press("[").shows("Level 4999 is left out").shows(" 4999/4999 ");
    let (library, _) = desk.app.close();
    assert_eq!((library.pages().len(), library.errors.len()), (1001, 1));
}

#[test]
fn stepping_inside_a_program_opens_no_other_panes_search() {
    let roster = Roster::with_program(Hanging(true.into()));
    let mut desk =
        Desk::open(launch([("level", "mover: astar\nsay: 0 Its own run.\n\nT.....P")], 0, roster));
    desk.hides("Its own run").press("f i").shows("has reported no search").hides("expansion");
    desk.press("f i").shows("expansion 0");
}
