//! Several runs of one level, in step, and all that is needed to draw them at one tick.

use std::sync::Arc;

use super::pane::{Pane, TableExcerpt};
use super::{Report, Setup, Timeline, Tools};
use crate::level::{Route, Tick};
use crate::search::{SearchLog, TableLog, record_search, record_table};

/// Runs side by side. Its work comes in small pieces, so that a screen can stay alive between them.
#[derive(Debug)]
pub struct Stage {
    lanes: Vec<Lane>,
    divergence: Option<Tick>,
    /// The ticks before this one have been compared.
    compared: Tick,
}

#[derive(Debug)]
struct Lane {
    timeline: Timeline,
    visitable: usize,
    report: Option<Arc<Report>>,
    search: Option<Arc<SearchLog>>,
    table_log: Option<Arc<TableLog>>,
}

/// A moment of a run, which may not be known as a tick until the run has been worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Tick(Tick),
    /// The outcome; of several runs, the last.
    End,
    /// Where the movers first choose different steps; the end if they never do.
    Diverge,
}

/// Every run at one tick. A run that ended earlier stays on its last frame.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub tick: Tick,
    pub panes: Vec<Pane>,
    /// None while some run has yet to be worked out to its end.
    pub extent: Option<Extent>,
    /// How far every run has been worked out.
    pub reach: Tick,
    pub divergence: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The tick by which every run has its outcome.
    pub outcome: Tick,
    /// The last tick that can be shown.
    pub last: Tick,
}

impl Stage {
    pub fn new(setups: impl IntoIterator<Item = Setup>, tools: &mut Tools) -> Self {
        let lane = |setup: Setup| Lane {
            visitable: setup.visitable(),
            timeline: Timeline::new(setup, tools),
            report: None,
            search: None,
            table_log: None,
        };
        let mut stage =
            Self { lanes: setups.into_iter().map(lane).collect(), divergence: None, compared: 0 };
        stage.compare();
        stage
    }

    pub fn reroute(&mut self, route: &Route) {
        for lane in &mut self.lanes {
            lane.timeline.reroute(route.clone());
            lane.report = None;
        }
        (self.divergence, self.compared) = (None, 0);
        self.compare();
    }

    /// Whether every run has been worked out to its end.
    pub fn is_complete(&self) -> bool {
        self.lanes.iter().all(|lane| lane.timeline.is_complete() && lane.report.is_some())
    }

    /// Works every run out by one more tick.
    pub fn look_ahead(&mut self, tools: &mut Tools) {
        for lane in &mut self.lanes {
            lane.extend(tools);
        }
        self.compare();
    }

    /// Does a tick's work toward `when`. Gives its tick once [`Self::snapshot`] has nothing left to replay.
    pub fn approach(&mut self, when: When, tools: &mut Tools) -> Option<Tick> {
        let tick = match (when, self.divergence, self.extent()) {
            (When::Diverge, Some(tick), _) => tick,
            (When::Tick(tick), _, Some(extent)) => tick.min(extent.last),
            (When::Tick(tick), _, None) if tick <= self.reach() => tick,
            (When::End | When::Diverge, _, Some(extent)) => extent.outcome,
            _ => {
                self.look_ahead(tools);
                return None;
            }
        };
        let is_there = |lane: &mut Lane| {
            let has_verdict = lane.timeline.ending().is_some() && lane.report.is_none();
            if has_verdict {
                lane.extend(tools);
            }
            lane.timeline.approach(tick, tools)
        };
        self.lanes.iter_mut().all(is_there).then_some(tick)
    }

    /// Works every run out to its end, and shows them at `when`.
    pub fn finished_at(&mut self, when: When, tools: &mut Tools) -> Snapshot {
        while !self.is_complete() {
            self.look_ahead(tools);
        }
        loop {
            if let Some(tick) = self.approach(when, tools) {
                return self.snapshot(tick, tools);
            }
        }
    }

    pub fn snapshot(&mut self, tick: Tick, tools: &mut Tools) -> Snapshot {
        let panes = self.lanes.iter_mut().map(|lane| lane.pane(tick, tools)).collect();
        Snapshot {
            tick,
            panes,
            extent: self.extent(),
            reach: self.reach(),
            divergence: self.divergence,
        }
    }

    /// The furthest tick to which every run has been worked out.
    pub fn reach(&self) -> Tick {
        let reaches =
            || self.lanes.iter().map(|lane| (lane.timeline.is_complete(), lane.timeline.reach()));
        let open = reaches().filter(|&(is_complete, _)| !is_complete).map(|(_, reach)| reach).min();
        open.or_else(|| reaches().map(|(_, reach)| reach).max()).unwrap_or(0)
    }

    fn extent(&self) -> Option<Extent> {
        self.lanes.iter().try_fold(Extent { outcome: 0, last: 0 }, |extent, lane| {
            let (report, last) = (lane.report.as_ref()?, lane.timeline.last_tick()?);
            let extent =
                Extent { outcome: extent.outcome.max(report.ticks), last: extent.last.max(last) };
            lane.timeline.is_complete().then_some(extent)
        })
    }

    fn compare(&mut self) {
        let ([first, others @ ..], None) = (&self.lanes[..], self.divergence) else { return };
        let record = first.timeline.record().read();
        let differs =
            |lane: &Lane| record.first_difference(&lane.timeline.record().read(), self.compared);
        self.divergence = others.iter().filter_map(differs).min();
        self.compared = self.reach();
    }
}

impl Lane {
    /// The report is made on the tick of the ending, while its frame is at hand.
    fn extend(&mut self, tools: &mut Tools) {
        if self.timeline.ending().is_none() || self.report.is_some() {
            self.timeline.extend(tools);
        }
        if let (None, Some(ending)) = (&self.report, self.timeline.ending()) {
            let (setup, record) = (self.timeline.setup(), self.timeline.record().read());
            let report =
                Report::new(setup, ending, self.timeline.furthest(), &record.visits, tools);
            self.report = Some(Arc::new(report));
        }
    }

    fn pane(&mut self, tick: Tick, tools: &mut Tools) -> Pane {
        let setup = Arc::clone(self.timeline.setup());
        let frame = self.timeline.frame_at(tick, tools).clone();
        // At the catch there is no decision, but the search or the table that led to it is still worth a look.
        let decided =
            frame.trolls.first().map(|troll| &troll.decision).filter(|_| frame.catcher.is_none());
        let marks = decided.or(frame.previous.as_ref()).map(|decision| &decision.marks);

        let query = marks.and_then(|marks| marks.plan.as_ref()).map(|plan| plan.query);
        self.search = query.map(|query| {
            let kept = self.search.take().filter(|log| *log.query() == query);
            kept.unwrap_or_else(|| {
                Arc::new(record_search(&setup.atlas, &query, &mut tools.scratch))
            })
        });
        let trip = marks.and_then(|marks| marks.trip.as_ref());
        if let (None, Some(trip)) = (&self.table_log, trip) {
            self.table_log = record_table(setup.atlas.graph(), trip.table).map(Arc::new);
        }
        Pane {
            table: trip.map(|trip| TableExcerpt::around(trip, &setup.atlas)),
            setup,
            frame,
            record: self.timeline.record().clone(),
            report: self.report.clone(),
            visitable: self.visitable,
            search: self.search.clone(),
            table_log: self.table_log.clone(),
        }
    }
}
