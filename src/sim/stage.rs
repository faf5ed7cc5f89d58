//! Several runs of one level, side by side, and all that is needed to draw them at one tick.

use std::sync::Arc;

use super::{Actor, Frame, History, Report, Setup, Timeline, Troll};
use crate::explain::{Exhibit, Inside};
use crate::jobs::finish;
use crate::level::{Script, Tick, When};
use crate::search::Scratch;

/// One run at one tick, with everything slow already worked out, so that drawing it never waits.
#[derive(Clone, Debug)]
pub struct Pane {
    pub timeline: Arc<Timeline>,
    pub setup: Arc<Setup>,
    pub frame: Frame,
    /// How the run will end, once that is known, whether or not this frame has got there.
    pub report: Option<Arc<Report>>,
    /// What the troll's mover shows of its decision.
    pub exhibit: Exhibit,
    /// What it shows while that decision is a secret.
    pub clues: Exhibit,
    /// Whether it has yet to get to the tick of its snapshot.
    pub is_behind: bool,
}

impl Pane {
    /// `tick` must have been reached. `near` may be an earlier frame of the same run.
    pub async fn at(
        timeline: Arc<Timeline>,
        tick: Tick,
        near: Option<Frame>,
        scratch: &Scratch,
    ) -> Option<Self> {
        let (frame, setup) =
            (timeline.frame_at(tick, near, scratch).await?, timeline.setup.clone());
        let [exhibit, clues] = frame.exhibits(&setup, timeline.troll).await;
        Some(Self { timeline, setup, frame, report: None, exhibit, clues, is_behind: false })
    }

    /// The troll that the panel explains.
    pub fn troll(&self) -> &Troll {
        &self.frame.trolls[self.timeline.troll]
    }

    pub fn actor(&self) -> &Actor {
        &self.setup.actors[self.timeline.troll]
    }

    /// The lines of that troll's pseudocode, less those that its options rule out.
    pub fn rules(&self) -> impl Iterator<Item = &'static str> {
        let rules = self.actor().mover.kind().rules.iter().copied();
        rules.filter(|rule| self.troll().mover.uses(rule))
    }

    /// The work behind its decision, if that can be stepped through.
    pub fn inside(&self) -> Option<&Inside> {
        self.exhibit.inside.as_ref()?.as_ref().ok()
    }

    /// Whether the troll was asked for a step, as it isn't while asleep or after the catch.
    pub fn has_decided(&self) -> bool {
        self.frame.catcher.is_none() && self.frame.tick >= self.setup.head_start
    }

    /// The report, if this frame has reached the outcome.
    pub fn verdict(&self) -> Option<&Report> {
        self.report.as_deref().filter(|report| self.frame.tick >= report.ticks)
    }
}

/// Every run at one tick. A run that ended earlier stays on its last frame.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub tick: Tick,
    /// None for a run whose first frame is still on its way.
    pub panes: Vec<Option<Pane>>,
    /// None while some run has yet to be worked out to its end.
    pub extent: Option<Extent>,
    /// How far the furthest run has been worked out.
    pub reach: Tick,
    pub divergence: Option<Tick>,
}

impl Snapshot {
    /// The moment of the `say` lines that stand now. Unless this tick's decisions `are_known`, it
    /// isn't yet known that the movers differ here, or that the run ends.
    pub fn latest_said(&self, script: &Script, are_known: bool) -> Option<When> {
        let is_due = |&(tick, when): &(Tick, When)| {
            tick < self.tick || tick == self.tick && (are_known || when == When::Tick(tick))
        };
        self.moments_said(script).filter(is_due).max().map(|(_, when)| when)
    }

    /// The ticks on which the script says or asks something, as far as they are known.
    pub fn stops(&self, script: &Script) -> impl Iterator<Item = Tick> {
        let asked = script.asks().iter().map(|ask| ask.tick);
        self.moments_said(script).map(|(tick, _)| tick).chain(asked)
    }

    fn moments_said(&self, script: &Script) -> impl Iterator<Item = (Tick, When)> {
        script.says().iter().filter_map(|say| match say.when {
            When::Tick(tick) => Some((tick, say.when)),
            When::Diverge => Some((self.divergence?, say.when)),
            When::End => Some((self.extent?.outcome, say.when)),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The tick by which every run has its outcome.
    pub outcome: Tick,
    /// The last tick that can be shown.
    pub last: Tick,
}

#[derive(Debug, Default)]
pub struct Stage {
    pub timelines: Vec<Arc<Timeline>>,
    /// The latest of each.
    pub panes: Vec<Option<Pane>>,
    divergence: Option<Tick>,
    /// The ticks before this one have been compared.
    compared: Tick,
}

impl Stage {
    /// The runs, with the same troll on record in each.
    pub fn new(setups: impl IntoIterator<Item = Setup>, troll: usize) -> Self {
        let timelines: Vec<_> = setups.into_iter().map(|it| Timeline::new(it, troll)).collect();
        Self { panes: vec![None; timelines.len()], timelines, ..Self::default() }
    }

    /// The tick that `when` stands for, once enough has been worked out to tell. Movers that never
    /// differ give the end.
    pub fn tick_of(&mut self, when: When) -> Option<Tick> {
        // Asked first, so that runs which have ended are compared to their ends.
        let extent = self.extent();
        self.compare();
        match (when, self.divergence) {
            (When::Tick(tick), _) => Some(extent.map_or(tick, |extent| tick.min(extent.last))),
            (When::Diverge, Some(tick)) => Some(tick),
            _ => Some(extent?.outcome),
        }
    }

    /// The latest panes, with all that is now known of their runs.
    pub fn snapshot(&mut self, tick: Tick) -> Snapshot {
        let (extent, mut panes) = (self.extent(), self.panes.clone());
        self.compare();
        for pane in panes.iter_mut().flatten() {
            let history = pane.timeline.read();
            let has_ended = history.is_complete && history.reach == Some(pane.frame.tick);
            pane.is_behind = pane.frame.tick != tick && !(has_ended && pane.frame.tick < tick);
            pane.report.clone_from(&history.report);
        }
        let reach = self.timelines.iter().filter_map(|timeline| timeline.read().reach).max();
        Snapshot { tick, panes, extent, reach: reach.unwrap_or(0), divergence: self.divergence }
    }

    /// Works every run out to its end, here and now, and shows them at `when`.
    pub fn finished_at(&mut self, when: When, scratch: &Scratch) -> Snapshot {
        for timeline in self.timelines.iter().filter(|timeline| !timeline.read().is_complete) {
            finish(timeline.work_out(None, scratch, || ()));
        }
        let tick = self.tick_of(when).unwrap_or(0);
        for (timeline, pane) in self.timelines.iter().zip(&mut self.panes) {
            let (near, tick) = (pane.as_ref().map(|it| it.frame.clone()), timeline.ask_for(tick));
            *pane = finish(Pane::at(Arc::clone(timeline), tick.unwrap_or(0), near, scratch));
        }
        self.snapshot(tick)
    }

    pub fn extent(&self) -> Option<Extent> {
        self.timelines.iter().try_fold(Extent { outcome: 0, last: 0 }, |extent, timeline| {
            let history = timeline.read();
            let last = history.reach.filter(|_| history.is_complete)?.max(extent.last);
            Some(Extent { outcome: history.report.as_ref()?.ticks.max(extent.outcome), last })
        })
    }

    fn compare(&mut self) {
        let ([first, others @ ..], None) = (&self.timelines[..], self.divergence) else { return };
        let known = |timeline: &Arc<Timeline>| match *timeline.read() {
            History { is_complete: true, .. } => Tick::MAX,
            History { reach, .. } => reach.map_or(0, |reach| reach + 1),
        };
        let ticks = self.compared..self.timelines.iter().map(known).min().unwrap_or(0);
        let differs = |other: &Arc<Timeline>| {
            first.read().record.first_difference(&other.read().record, ticks.clone())
        };
        (self.divergence, self.compared) = (others.iter().filter_map(differs).min(), ticks.end);
    }
}
