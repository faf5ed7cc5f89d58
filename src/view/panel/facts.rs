//! The panel's figures: where the troll is, what its search cost, and how it did.

use ratatui::text::{Line, Span};

use super::flow::{Flow, Rank};
use crate::movers::{Role, Work};
use crate::sim::{Pane, Report};
use crate::text::count;
use crate::view::{Ink, Look};

/// A line of labels and values.
pub fn fact(look: Look, pairs: &[(&str, String)]) -> Line<'static> {
    let spans = pairs.iter().enumerate().flat_map(|(index, (label, value))| {
        let label = if index == 0 { format!("{label:8} ") } else { format!("  {label} ") };
        [Span::styled(label, look.text(Ink::Dim)), Span::raw(value.clone())]
    });
    spans.collect()
}

pub fn troll(pane: &Pane, flow: &mut Flow) {
    let (look, troll, role) = (flow.look, pane.troll(), pane.kind().role);
    let facing = if troll.at.to_string().len() > 9 { "to" } else { "facing" };
    let mut lines = vec![
        fact(look, &[("troll at", troll.at.to_string()), (facing, troll.heading.to_string())]),
        fact(look, &[("steps", troll.steps.to_string()), ("cost", troll.cost.to_string())]),
    ];
    let visited = pane.record.read().visits.count(pane.frame.tick);
    let tiles = match role {
        _ if pane.visitable > 999 => "",
        Role::Drives => "road tiles",
        _ => "tiles",
    };
    let visited = fact(look, &[("visited", format!("{visited} of {} {tiles}", pane.visitable))]);
    lines.insert(if role.patrols() { 0 } else { lines.len() }, visited);
    lines.extend(pane.frame.player.map(|player| fact(look, &[("player", player.to_string())])));
    if pane.frame.trolls.len() > 1 {
        lines.push(fact(
            look,
            &[("trolls", format!("{}; this is the first", pane.frame.trolls.len()))],
        ));
    }
    flow.list(Rank::Facts, "", lines);
}

/// The work of searching, and how much of it a leader's followers are spared.
pub fn search(pane: &Pane, flow: &mut Flow) {
    let (look, work) = (flow.look, pane.frame.work);
    if work.searches == 0 {
        return;
    }
    let mut lines = vec![fact(
        look,
        &[("searches", work.searches.to_string()), ("expanded", work.expansions.to_string())],
    )];
    let followers = pane.frame.trolls.len() as u64 - 1;
    if pane.setup.leader.is_some() && followers > 0 && pane.setup.mover.kind().role == Role::Tracks
    {
        let on_trail = pane
            .frame
            .trolls
            .iter()
            .skip(1)
            .filter(|troll| troll.decision.drawn_from.is_empty())
            .count();
        lines.push(fact(look, &[("behind", format!("{on_trail} of {followers} on the trail"))]));
        lines.push(fact(
            look,
            &[("saved", format!("{},", count(followers * work.searches, "search")))],
        ));
        lines.push(fact(
            look,
            &[("", format!("about {}", count(followers * work.expansions, "tile")))],
        ));
    }
    if let Some(log) = pane.search.as_ref().filter(|log| !log.is_cut_short()) {
        lines.push(fact(
            look,
            &[("frontier", format!("{} left", count(log.frontier_len(log.len()), "tile")))],
        ));
    }
    flow.list(Rank::Evidence, "searching", lines);
}

/// In the place of the weights, once there is nothing left to weigh.
pub fn result(report: &Report, flow: &mut Flow) {
    let look = flow.look;
    let best = match (report.optimal_cost, report.detour()) {
        (Some(optimal), Some(detour)) => format!("{optimal}, so {detour:.2}×"),
        _ => "-".to_owned(),
    };
    let lines = vec![
        fact(look, &[("cost", report.cost.to_string())]),
        fact(look, &[("cheapest", best)]),
        fact(look, &[("work", work_done(report.work))]),
    ];
    flow.whole(Rank::Weights, "result", lines);
}

pub fn work_done(work: Work) -> String {
    match work {
        Work { searches: 0, lookups: 0, .. } => "no search".to_owned(),
        Work { searches: 0, lookups, .. } => count(lookups, "look-up"),
        Work { expansions, .. } => format!("{expansions} expanded"),
    }
}
