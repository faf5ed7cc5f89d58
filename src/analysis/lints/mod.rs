//! What `check` finds wrong with a level. Each lint is a function from a [`Subject`] to findings.

mod bad_links;
mod blind_spots;
mod header;
mod patches;
mod regions;
mod roads;
mod sight;
mod split_graph;

use std::sync::Arc;

use super::survey::{Ground, Survey};
use crate::cancel::Cancel;
use crate::grid::Pos;
use crate::level::{Code, Level, LevelError, Place};
use crate::movers::{MoverSpec, Roster};
use crate::search::Atlas;
use crate::sim::Tools;
use crate::text::printable;

/// One thing that is wrong with a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: Code,
    /// One sentence, which makes sense without the map.
    pub message: String,
    /// How to mend it.
    pub help: String,
    /// The tiles that it covers, up to [`Self::MOST_TILES`], with the one that it names first.
    /// Empty if it is only about a header line.
    pub tiles: Vec<Pos>,
    /// The tile that `help` says to change.
    pub suggestion: Option<Pos>,
    /// Where it stands in the file, if anywhere.
    pub place: Option<Place>,
    /// For a failed expectation, the mover whose run shows it.
    pub mover: Option<MoverSpec>,
}

impl Finding {
    pub const MOST_TILES: usize = 50_000;
    /// A level lists this many findings of one code. The last says how many more there are.
    pub const MOST_OF_A_CODE: usize = 50;

    fn new(code: Code, message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        let (message, help) = (printable(message.as_ref()), printable(help.as_ref()));
        Self { code, message, help, tiles: Vec::new(), suggestion: None, place: None, mover: None }
    }
}

impl From<LevelError> for Finding {
    fn from(error: LevelError) -> Self {
        let finding = Self::new(Code::Unreadable, error.message, error.help.unwrap_or_default());
        Self { place: error.place, ..finding }
    }
}

/// The level under inspection.
struct Subject<'a> {
    level: &'a Level,
    atlas: &'a Arc<Atlas>,
    survey: Survey,
    cancel: Cancel,
}

impl Subject<'_> {
    fn region(&self, tile: Pos) -> Option<usize> {
        self.atlas.regions().at(tile)
    }

    fn ground(&self, tile: Pos) -> Ground {
        self.survey.ground(self.region(tile))
    }

    /// Whether `tile` has no marker, so that a waypoint could be written there.
    fn is_free(&self, tile: Pos) -> bool {
        let Level { trolls, player, waypoints, .. } = self.level;
        *player != Some(tile) && !trolls.contains(&tile) && waypoints.iter().all(|it| it.at != tile)
    }
}

type Lint = fn(&Subject) -> Vec<Finding>;

const LINTS: [(Code, Lint); 8] = [
    (Code::UnreachablePlayer, regions::unreachable_player),
    (Code::BadLink, bad_links::find),
    (Code::BlockedRoute, header::blocked_route),
    (Code::SealedRegion, regions::sealed),
    (Code::DiagonalGap, regions::diagonal_gaps),
    (Code::BlindSpot, blind_spots::find),
    (Code::SplitGraph, split_graph::find),
    (Code::BrokenRoad, roads::breaks),
];

/// Everything that is wrong with `level`, errors first, less what its `allow` silences.
///
/// `atlas` must be the level's own. Once `tools.cancel` is set, the list is cut short.
pub fn findings(
    level: &Level,
    atlas: &Arc<Atlas>,
    roster: &Roster,
    tools: &mut Tools,
) -> Vec<Finding> {
    let survey = Survey::of(level, atlas.regions());
    let subject = Subject { level, atlas, survey, cancel: tools.cancel.clone() };
    let mut found = header::warnings(level);
    for (code, lint) in LINTS {
        if !level.settings.allow.contains(&code) && !subject.cancel.is_cancelled() {
            found.extend(lint(&subject));
        }
    }
    found.extend(header::runs(&subject, roster, tools));
    for finding in found.iter_mut().filter(|finding| finding.place.is_none()) {
        finding.place = finding.tiles.first().and_then(|&anchor| level.source.tile(anchor));
    }
    found.sort_by_key(|finding| {
        let place = finding.place.as_ref().map(|place| (place.line, place.column));
        (finding.code.severity(), finding.code, place)
    });
    found
}

/// Describes as many of `faults` as a level lists. The others are only counted.
fn listed<T>(
    faults: impl IntoIterator<Item = T>,
    describe: impl FnMut(T) -> Finding,
) -> Vec<Finding> {
    listed_up_to(Finding::MOST_OF_A_CODE, faults, describe)
}

fn listed_up_to<T>(
    most: usize,
    faults: impl IntoIterator<Item = T>,
    describe: impl FnMut(T) -> Finding,
) -> Vec<Finding> {
    let mut faults = faults.into_iter();
    let mut found: Vec<_> = faults.by_ref().take(most).map(describe).collect();
    if let (Some(last), more @ 1..) = (found.last_mut(), faults.count()) {
        last.message = format!("{} (and {more} more like it, not listed)", last.message);
    }
    found
}
