//! The built-in levels do what they say.

use std::sync::Arc;

use trollpath::internals::analysis::expectations::Expectations;
use trollpath::internals::level;
use trollpath::internals::movers::Roster;
use trollpath::internals::search::Atlas;
use trollpath::internals::sim::{Cast, Report, Setup, Tools};

#[test]
fn every_level_meets_its_expect_lines() {
    let (roster, tools) = (Roster::default(), &mut Tools::default());
    for built_in in level::lesson() {
        let level = level::parse(built_in.text).unwrap();
        let (atlas, cast) = (Arc::new(Atlas::new(&level)), Cast::of(&level, &roster).unwrap());
        let lines = Expectations::of(&level, &roster).unwrap().lines;
        assert!(!lines.is_empty(), "{} expects nothing", built_in.name);
        for line in lines {
            let setup =
                Setup::new(&level, Arc::clone(&atlas), line.mover.clone(), cast.leader.clone());
            assert_eq!(line.failure(&Report::of(setup, tools)), None, "{}", built_in.name);
        }
    }
}
