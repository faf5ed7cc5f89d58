//! The built-in lesson, on the smallest usual window.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::Widget;
use trollpath::internals::jobs::finish;
use trollpath::internals::level::{self, When};
use trollpath::internals::movers::Roster;
use trollpath::internals::search::{Atlas, Scratch};
use trollpath::internals::sim::{Cast, Stage};
use trollpath::internals::view::{Layout, Look, Scale, Scene};

use crate::desk::{Desk, words};

#[test]
fn nothing_is_cut_off_at_any_tick_of_any_level() {
    let (area, scratch) = (Rect::new(0, 0, 80, 24), &Scratch::default());
    for built_in in level::lesson() {
        let level = level::parse(built_in.text).unwrap();
        let cast = Cast::of(&level, &Roster::default()).unwrap();
        let mut stage = Stage::new(cast.setups(&level, &finish(Atlas::new(&level))), 0);
        for tick in 0..=stage.finished_at(When::End, scratch).tick {
            let snapshot = stage.finished_at(When::Tick(tick), scratch);
            let scene = Scene::new(&level, &cast.movers, Some(&snapshot), Look::default());
            let (layout, mut buffer) = (Layout::of(&scene, area).unwrap(), Buffer::empty(area));
            scene.render(area, &mut buffer);
            let shows = |area: Rect, text: &str| {
                let shown = words(&buffer, area);
                assert!(
                    shown.contains(text),
                    "{} at tick {tick}: no {text:?} in {shown:?}",
                    built_in.name
                );
            };

            shows(layout.header, level.title.as_ref().unwrap());
            shows(layout.narration, &level.about.join(" "));
            assert!(!words(&buffer, area).contains('…'), "{} at tick {tick}", built_in.name);
            assert_eq!(layout.body.cards.len(), cast.movers.len());
            for (&(index, panel), pane) in
                layout.body.cards.iter().zip(snapshot.panes.iter().flatten())
            {
                let viewport = layout.viewport(&scene, index).unwrap();
                assert_eq!(
                    (viewport.scale, viewport.span),
                    (Scale::FULL_SIZE, (level.grid.width(), level.grid.height()))
                );
                let (inside, decision) = (panel.inner(Margin::new(1, 1)), &pane.troll().decision);
                match pane.verdict() {
                    Some(report) => shows(inside, &report.reason[1..]),
                    None => shows(inside, &decision.reason.to_string()),
                }
                shows(panel, decision.rule.trim());
                if pane.frame.catcher.is_none() {
                    shows(inside, "NW");
                }
                if let Some(sheet) = &pane.exhibit.sheet {
                    shows(inside, &format!(" {} ", sheet.rows.last().unwrap()));
                    shows(inside, "next hop");
                }
            }
        }
    }
}

#[test]
fn a_clicker_alone_gets_through_the_whole_lesson() {
    let mut desk = Desk::lesson(1);
    for number in 1..=16 {
        desk.shows(&format!(" {number}/16 ")).is_at(0).press("PgDn PgDn PgUp Esc").is_at(1);
        desk.press(if number % 2 == 0 { "." } else { "F5" }).shows("playing");
        desk.wait(Duration::from_millis(340)).settle().is_at(2);
        desk.press("PgDn").shows("paused").shows(if number < 16 {
            "PgDn next level"
        } else {
            "replay"
        });
        desk.press("PgDn");
    }
    desk.shows("That was the last level").press("Home PgUp").shows("15/16").is_at(54);
}

#[test]
fn the_docs_list_the_keys_that_the_code_binds() {
    let table = trollpath::internals::screen::key_table();
    assert!(
        include_str!("../../docs/screen.md").contains(&table),
        "docs/screen.md should hold:\n{table}"
    );
}

#[test]
fn the_readme_shows_the_real_screen() {
    let screen = Desk::lesson(10).press("n*7").text();
    let screen: Vec<_> = screen.lines().map(str::trim_end).collect();
    assert!(
        include_str!("../../README.md").contains(&screen.join("\n")),
        "README.md should hold:\n{}",
        screen.join("\n")
    );
}
