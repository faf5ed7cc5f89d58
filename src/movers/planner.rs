//! What the searches share: plan a whole path, walk it, and plan again when the player moves.
//! The search itself is [`crate::search::find_path`].

use std::sync::Arc;

use super::{Action, Decision, Mover, Notation, Refusal, Scale, Senses, Weight, Work, because};
use crate::search::{Path, Query, Strategy, find_path, jps_applies};
use crate::text::count;

pub const SEARCH: &str = "player moved? search again";
pub const GIVE_UP: &str = "frontier empty? give up";
pub const WALK: &str = "take the plan's next step";

const STEPS_LEFT: Scale = Scale { caption: "steps left in its plan", notation: Notation::Plain };

/// One search and what it found.
#[derive(Debug)]
pub struct Plan {
    /// Enough to run the same search again and watch it.
    pub query: Query,
    pub path: Option<Path>,
    pub expansions: u64,
}

#[derive(Clone, Debug)]
pub struct Planner {
    strategy: Strategy,
    plan: Option<Arc<Plan>>,
    steps_done: usize,
}

impl Planner {
    pub const fn new(strategy: Strategy) -> Self {
        Self { strategy, plan: None, steps_done: 0 }
    }
}

impl Mover for Planner {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let Some(player) = senses.player else {
            return senses.no_player();
        };
        let mut work = Work::default();
        let plan = self.plan.take().filter(|plan| plan.query.to == player).unwrap_or_else(|| {
            let query = Query { from: senses.at, to: player, strategy: self.strategy };
            let found = find_path(senses.atlas, &query, senses.scratch);
            (work.searches, work.expansions, self.steps_done) = (1, found.expansions, 0);
            Arc::new(Plan { query, path: found.path, expansions: found.expansions })
        });

        let mut decision = Decision { work, ..next_step(senses, &plan, self.steps_done) };
        decision.marks.plan = Some((Arc::clone(&plan), self.steps_done));
        self.plan = Some(plan);
        self.steps_done += 1;
        decision
    }
}

fn next_step(senses: &Senses, plan: &Plan, steps_done: usize) -> Decision {
    let (at, looked_at) = (senses.at, plan.expansions);
    let ahead =
        plan.path.as_ref().and_then(|path| path.tiles.get(steps_done + 1..)).unwrap_or_default();
    let Some(step) = ahead.first().and_then(|&next| at.dir_to(next)) else {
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
    if steps_done > 0 {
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
