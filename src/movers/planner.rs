//! What the searches share: plan a whole path, walk it, and plan again when the target moves.

use std::sync::Arc;
use std::{fmt, iter};

use async_trait::async_trait;

use super::expansions::LoggedSearch;
use super::{
    Action, Decision, Mover, Notation, Refusal, Scale, Search, Senses, Weight, Work, because,
};
use crate::explain::{Exhibit, Log, LogCache, Pen, Shape};
use crate::grid::{Cost, Dir, Pos};
use crate::jobs::pace;
use crate::search::{Query, find_path};
use crate::text::count;

#[derive(Clone, Debug)]
pub struct Planner {
    search: Arc<dyn Search>,
    plan: Option<Arc<Plan>>,
    /// How many of the plan's steps it has chosen, and the tile that they lead to.
    progress: (usize, Pos),
}

#[derive(Debug)]
struct Plan {
    ends: (Pos, Pos),
    /// Empty if there is no way. At a byte a step, a crowd's plans fit in the cache.
    steps: Vec<Dir>,
    cost: Cost,
    expansions: u64,
    log: LogCache,
}

#[async_trait(?Send)]
impl Mover for Planner {
    async fn decide(&mut self, senses: &mut Senses) -> Decision {
        let (at, Some(target)) = (senses.at, senses.target) else { return senses.no_target() };
        if at == target {
            return senses.on_target();
        }
        let (plan, done) = match (self.plan.take(), self.progress) {
            (Some(plan), (done, here)) if plan.ends.1 == target && here == at => (plan, done),
            _ => (Arc::new(Box::pin(self.make_plan(senses, (at, target))).await), 0),
        };
        self.progress = plan.steps.get(done).map_or((done, at), |&step| (done + 1, at.step(step)));
        explain(senses, self.search.as_ref(), self.plan.insert(plan), done)
    }

    async fn show(&self, senses: &Senses, exhibit: &mut Exhibit) {
        let Some(plan) = &self.plan else { return };
        let record = async {
            let grid = senses.board().grid();
            let mut log = Log::new(grid.width(), grid.height());
            self.search.run(senses.atlas, plan.ends, &mut log).await;
            log
        };
        let logged = LoggedSearch {
            log: plan.log.get_or(record).await,
            order: self.search.order(),
            ends: plan.ends,
            expansions: plan.expansions,
            way: (!plan.steps.is_empty()).then_some((plan.steps.len(), plan.cost)),
        };
        logged.show(exhibit);

        let (done, next) = self.progress;
        let mut ahead = if done > 0 { vec![senses.at, next] } else { Vec::new() };
        for &step in &plan.steps[done..] {
            ahead.push(ahead.last().unwrap_or(&next).step(step));
            pace(1).await;
        }
        exhibit.mark("its plan", Pen::Route, Shape::Path(ahead));
    }

    fn search(&self) -> Option<&dyn Search> {
        Some(&*self.search)
    }

    fn bytes(&self) -> usize {
        self.plan.as_ref().map_or(0, |plan| plan.steps.len())
    }
}

impl Planner {
    /// The mover that plans with `search`.
    pub fn with(search: impl Search + 'static) -> Box<dyn Mover> {
        Box::new(Self { search: Arc::new(search), plan: None, progress: Default::default() })
    }

    async fn make_plan(&self, senses: &Senses<'_>, ends @ (from, to): (Pos, Pos)) -> Plan {
        let (atlas, board) = (senses.atlas, senses.board());
        let (path, expansions) = if let Some(strategy) = self.search.tuned(board.moves()) {
            let found = find_path(atlas, &Query { from, to, strategy }, senses.scratch).await;
            (found.path.map(|path| path.tiles), found.expansions)
        } else {
            let mut count = Log::default();
            (self.search.run(atlas, ends, &mut count).await, count.expansions)
        };
        let (path, mut steps, mut cost) = (path.unwrap_or_default(), Vec::new(), Cost::ZERO);
        for (&from, &to) in iter::zip(&path, path.iter().skip(1)) {
            for (at, step) in board.line(from, to).steps() {
                steps.push(step);
                cost += board.step_cost(at, step);
            }
            pace(4).await;
        }
        steps.shrink_to_fit();
        Plan { ends, steps, cost, expansions, log: LogCache::default() }
    }
}

pub const SEARCH: &str = "no plan to player? search";
pub const GIVE_UP: &str = "no way found? give up";
pub const WALK: &str = "take the plan's next step";
const STEPS_LEFT: Scale =
    Scale { caption: "steps left in its plan", notation: Notation::Countdown };

fn explain(senses: &Senses, search: &dyn Search, plan: &Plan, done: usize) -> Decision {
    let (at, who, left) = (senses.at, senses.target_name(), plan.steps.len() - done);
    let work = Work { searches: 1, expansions: plan.expansions, lookups: 0 };
    let tiles = fmt::from_fn(move |f| f.write_str(&count(work.expansions, "tile")));
    let Some(&step) = plan.steps.get(done) else {
        let reason =
            because!("Its search from {at} ran out after {tiles}, and never met the {who}.");
        return Decision { work, ..senses.rest(Action::GiveUp, "given up", GIVE_UP, reason) };
    };
    let weights = senses.weigh(&STEPS_LEFT, |dir| {
        if dir == step { Weight::scored(left as f32) } else { Weight::refused(Refusal::OffPlan) }
    });
    if done > 0 {
        let reason =
            because!("The {who} hasn't moved, so its plan still holds. That goes on {step:#}.");
        return Decision::new(Action::Step(step), "walking", WALK, reason, weights);
    }
    let name = search.name(senses.board());
    let reason = because!("{name} found a way, after {tiles}. The plan starts {step:#}.");
    Decision { work, ..Decision::new(Action::Step(step), "planning", SEARCH, reason, weights) }
}
