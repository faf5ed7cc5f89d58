//! What the reader warned of, and header lines that the map doesn't bear out.

use std::sync::Arc;

use super::{Finding, Subject, listed};
use crate::analysis::expectations::Expectations;
use crate::grid::Pos;
use crate::level::{Code, Level, Tick, Warning};
use crate::movers::Roster;
use crate::sim::{Cast, Report, Setup, Tools};

pub(super) fn warnings(level: &Level) -> Vec<Finding> {
    let describe = |warning: &Warning| Finding {
        tiles: warning.tile.map(|at| tiles_of(level, warning.code, at)).unwrap_or_default(),
        place: warning.place.clone(),
        ..Finding::new(warning.code, &warning.message, &warning.help)
    };
    let of_code = |code| level.warnings.iter().filter(move |warning| warning.code == code);
    let codes = Code::ALL.into_iter().filter(|code| !level.settings.allow.contains(code));
    codes.flat_map(|code| listed(of_code(code), describe)).collect()
}

/// A character that means nothing gets one warning, which covers every use of it.
fn tiles_of(level: &Level, code: Code, first: Pos) -> Vec<Pos> {
    let mut glyphs = level.glyphs.iter().skip_while(|&&(at, _)| at != first);
    let mut tiles = vec![first];
    if let (Code::UnknownTile, Some(&(_, unknown))) = (code, glyphs.next()) {
        let uses = glyphs.filter(|&&(_, glyph)| glyph == unknown).map(|&(at, _)| at);
        tiles.extend(uses.take(Finding::MOST_TILES - 1));
    }
    tiles
}

/// Only the first blocked move, since the rest then start from the wrong tile.
pub(super) fn blocked_route(subject: &Subject) -> Vec<Finding> {
    let level = subject.level;
    let (Some(route), Some(mut at)) = (&level.settings.route, level.player_start()) else {
        return Vec::new();
    };
    let moves = level.settings.moves.unwrap_or_default();
    for (before, &step) in route.moves().iter().enumerate() {
        let Some(dir) = step else { continue };
        if let Some(obstacle) = level.grid.obstacle(at, dir, moves) {
            let tick = before as Tick + 1;
            let message =
                format!("the route is blocked on tick {tick}: the step {dir} from {at} {obstacle}");
            let help = "change the route or the map; to stand still, write `wait`";
            let tiles = [at, at.step(dir)].into_iter().filter(|&at| level.grid.get(at).is_some());
            return vec![Finding {
                tiles: tiles.collect(),
                place: level.source.route_move(tick),
                ..Finding::new(Code::BlockedRoute, message, help)
            }];
        }
        at = at.step(dir);
    }
    Vec::new()
}

/// Movers that don't exist, and `expect` lines that fail. Each mover is run once.
pub(super) fn runs(subject: &Subject, roster: &Roster, tools: &mut Tools) -> Vec<Finding> {
    let level = subject.level;
    let (cast, expectations) = match (Cast::of(level, roster), Expectations::of(level, roster)) {
        (Ok(cast), Ok(expectations)) => (cast, expectations),
        (cast, lines) => {
            return cast.err().into_iter().chain(lines.err()).map(Into::into).collect();
        }
    };
    if level.troll_starts().is_empty() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for mover in expectations.movers() {
        let (atlas, leader) = (Arc::clone(subject.atlas), cast.leader.clone());
        let report = Report::of(Setup::new(level, atlas, mover.clone(), leader), tools);
        if subject.cancel.is_cancelled() {
            break;
        }
        let help = format!("change the map or the line ({})", report.reason);
        found.extend(expectations.concerning(&mover).filter_map(|line| {
            let mut message = line.failure(&report)?;
            if roster.parse(&line.expectation.mover).is_err() {
                message = format!("for `{mover}`, {message}");
            }
            let finding = Finding::new(Code::Expectation, message, &help);
            Some(Finding { place: line.place.clone(), mover: Some(mover.clone()), ..finding })
        }));
    }
    listed(found, |finding| finding)
}
