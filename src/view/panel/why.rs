//! The usual panel: the reason, the weights, the rule that fired, and the evidence.

use ratatui::text::Line;

use super::flow::{Flow, Rank};
use super::{compass, facts, table};
use crate::level::Outcome;
use crate::sim::Pane;
use crate::view::Ink;
use crate::view::map::verdict_ink;
use crate::view::text::sentence;

/// Gives the panel's title, as each `fill` does.
pub fn fill(pane: &Pane, flow: &mut Flow) -> String {
    let (look, decision) = (flow.look, &pane.troll().decision);
    match pane.verdict() {
        Some(report) => flow.reason(&sentence(&report.reason), look.text(verdict_ink(report))),
        None => flow.reason(&decision.reason.to_string(), look.text(Ink::Text)),
    }
    if pane.verdict().is_some_and(|report| report.outcome == Outcome::Error) {
        return "v shows the whole message".to_owned();
    }
    match pane.verdict().filter(|_| pane.frame.catcher.is_some()) {
        Some(report) => facts::result(report, flow),
        None => compass::weights(decision, flow),
    }
    table::in_use(pane, true, flow);
    facts::search(pane, flow);
    if pane.frame.catcher.is_none() {
        rules(pane, decision.rule, flow);
    }
    facts::troll(pane, flow);
    "why".to_owned()
}

/// The pseudocode, with the line that `fired` lit.
pub fn rules(pane: &Pane, fired: &str, flow: &mut Flow) {
    let look = flow.look;
    let line = |&rule: &&str| {
        if rule == fired {
            Line::styled(format!("▸ {rule}"), look.strong(Ink::Accent))
        } else {
            Line::styled(format!("  {rule}"), look.text(Ink::Dim))
        }
    };
    flow.whole(Rank::Rules, "its rule", pane.kind().rules.iter().map(line).collect());
}
