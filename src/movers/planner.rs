//! What the searches share: plan a whole path, walk it, and plan again when the player moves.
//! The search itself is [`crate::search::find_path`].

use std::sync::Arc;

use super::{Action, Decision, Mover, Notation, Refusal, Scale, Senses, Weight, Work, because};
use crate::grid::Dir;
use crate::search::{Query, Strategy, find_path, jps_applies};
use crate::text::count;

pub const SEARCH: &str = "no plan to player? search";
pub const GIVE_UP: &str = "frontier empty? give up";
pub const WALK: &str = "take the plan's next step";

const STEPS_LEFT: Scale = Scale { caption: "steps left in its plan", notation: Notation::Plain };

/// A search, and how far along its way the troll is. The query is enough to run it again and watch.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub query: Query,
    pub steps_done: usize,
    pub steps: usize,
}

#[derive(Clone, Debug)]
pub struct Planner {
    strategy: Strategy,
    plan: Option<Plan>,
    /// The plan's steps; none if there is no way. At a byte each, a crowd's fit in the cache.
    way: Arc<[Dir]>,
}

impl Planner {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, plan: None, way: Arc::default() }
    }
}

impl Mover for Planner {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let Some(player) = senses.player else {
            return senses.no_player();
        };
        let mut work = Work::default();
        let plan = self.plan.filter(|plan| plan.query.to == player).unwrap_or_else(|| {
            let query = Query { from: senses.at, to: player, strategy: self.strategy };
            let found = find_path(senses.atlas, &query, senses.scratch);
            (work.searches, work.expansions) = (1, found.expansions);
            let pairs = found.path.iter().flat_map(|path| path.tiles.windows(2));
            self.way = pairs.filter_map(|pair| pair[0].dir_to(pair[1])).collect();
            Plan { query, steps_done: 0, steps: self.way.len() }
        });
        self.plan = Some(Plan { steps_done: plan.steps_done + 1, ..plan });

        let ahead = self.way.get(plan.steps_done..).unwrap_or_default();
        let mut decision = Decision { work, ..next_step(senses, plan, ahead, work.expansions) };
        decision.marks.plan = Some(plan);
        decision
    }
}

fn next_step(senses: &Senses, plan: Plan, ahead: &[Dir], looked_at: u64) -> Decision {
    let at = senses.at;
    let Some(&step) = ahead.first() else {
        let reason = because!(
            "Its search from {at} ran out after {}, and never met the player.",
            count(looked_at, "tile")
        );
        return senses.rest(Action::GiveUp, "given up", GIVE_UP, reason);
    };
    let left = ahead.len();
    let weights = senses.weigh(&STEPS_LEFT, |dir| {
        if dir == step { Weight::scored(left as f32) } else { Weight::refused(Refusal::OffPlan) }
    });
    if plan.steps_done > 0 {
        let reason =
            because!("The player hasn't moved, so its plan still holds. The next step is {step}.");
        return Decision::new(Action::Step(step), "walking", WALK, reason, weights);
    }
    let is_plain = plan.query.strategy == Strategy::Jps && !jps_applies(senses.atlas);
    let subject = if is_plain { "Jumps don't apply here, so plain A*" } else { "Its search" };
    let reason = because!(
        "{subject} expanded {} and found a way of {}. It starts {step}.",
        count(looked_at, "tile"),
        count(left, "step")
    );
    Decision::new(Action::Step(step), "planning", SEARCH, reason, weights)
}
