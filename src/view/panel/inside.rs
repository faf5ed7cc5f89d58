//! Step inside: one expansion of a search, or one update of the next-hop table.

use ratatui::text::Line;

use super::flow::{Flow, Rank};
use super::table::{Sheet, name_width};
use crate::search::{
    Graph, Hop, Node, Scores, SearchLog, Seen, Strategy, TableLog, TableMethod, TableUpdate,
};
use crate::sim::Pane;
use crate::text::count;
use crate::view::Ink;

pub fn fill(pane: &Pane, done: usize, flow: &mut Flow) -> String {
    match (&pane.search, &pane.table_log, pane.setup.atlas.built_graph()) {
        (Some(log), _, _) => search(log, done.min(log.len()), flow),
        (_, Some(log), Some(graph)) => table(log, graph, done.min(log.len()), flow),
        _ => "inside".to_owned(),
    }
}

fn search(log: &SearchLog, done: usize, flow: &mut Flow) -> String {
    let look = flow.look;
    flow.reason(&tell_expansion(log, done), look.text(Ink::Text));
    let meaning = match log.query().strategy {
        Strategy::Dijkstra => "g cost so far; f = g",
        Strategy::Bfs => "g steps so far; f = g",
        Strategy::Greedy { .. } => "h guess at the rest; f = h",
        Strategy::AStar { .. } | Strategy::Jps => "g so far + h guess = f",
    };
    let row = |mark: &str, seen: &Seen| {
        let (Scores { g, h, f }, tile) = (seen.scores, seen.at.to_string());
        let places = usize::from(f.max(g).as_f64() < 999.9);
        format!("{mark}{tile:11} {g:5.places$} {h:5.places$} {f:5.places$}")
    };
    let mut taken = vec![Line::styled(
        format!(" {:11}{:>6}{:>6}{:>6}", "tile", "g", "h", "f"),
        look.text(Ink::Dim),
    )];
    let current = done.checked_sub(1).and_then(|index| log.expansion(index));
    taken.push(
        current
            .map(|seen| Line::styled(row("@", &seen), look.strong(Ink::Accent)))
            .unwrap_or_default(),
    );
    flow.whole(Rank::Weights, meaning, taken);

    let frontier = log.frontier(done, flow.rows_beside(0));
    let lines = frontier.iter().enumerate().map(|(place, seen)| match place {
        0 if done < log.len() => Line::styled(row("▸", seen), look.strong(Ink::Good)),
        _ => Line::raw(row(" ", seen)),
    });
    flow.list(
        Rank::Evidence,
        &format!("frontier of {}, best first", log.frontier_len(done)),
        lines.collect(),
    );
    format!("expansion {done} of {}", log.len())
}

fn tell_expansion(log: &SearchLog, done: usize) -> String {
    let Some(Seen { at, .. }) = done.checked_sub(1).and_then(|index| log.expansion(index)) else {
        return "The frontier starts with the troll's tile. Each step expands its best tile: the lowest f.".into();
    };
    match (done == log.len(), &log.found().path) {
        (true, _) if log.is_cut_short() => {
            format!(
                "Only this much is kept to watch. The search goes on to {}.",
                count(log.found().expansions, "expansion")
            )
        }
        (true, Some(path)) => {
            format!(
                "It takes {at}: the player. The way back is its plan: {}, cost {}.",
                count(path.tiles.len() - 1, "step"),
                path.cost
            )
        }
        (true, None) => {
            format!("It takes {at}, and the frontier is empty: there is no way to the player.")
        }
        (false, _) => {
            let reached = log.reached_by(done - 1);
            let jumps = reached.iter().any(|seen| at.dir_to(seen.at).is_none());
            match reached.len() {
                0 => format!(
                    "It takes {at}, the lowest f, and finds no new or cheaper way from there."
                ),
                tiles if jumps => format!(
                    "It takes {at}, the lowest f, and jumps from there to {}.",
                    count(tiles, "jump point")
                ),
                tiles => format!(
                    "It takes {at}, the lowest f, and finds a new or cheaper way to {}.",
                    count(tiles, "neighbour")
                ),
            }
        }
    }
}

fn table(log: &TableLog, graph: &Graph, done: usize, flow: &mut Flow) -> String {
    let look = flow.look;
    let method = if log.method() == TableMethod::Floyd { "Floyd" } else { "Dijkstra" };
    let update = done.checked_sub(1).and_then(|index| log.update(index));
    let text = match (update, log.method()) {
        (Some(update), method) => tell_update(&update, method, graph),
        (None, TableMethod::Floyd) => "The table starts with the links alone. Floyd tries each node in turn as a stop on the way.".into(),
        (None, TableMethod::Dijkstra) => "Dijkstra fills one column at a time, working outward from that column's node.".into(),
    };
    flow.reason(&text, look.text(Ink::Text));

    let nodes: Vec<Node> = (0..log.nodes()).collect();
    let lit = update.map(|update| (update.from, update.to));
    // Dijkstra's first leg is a link of the graph, and no cell.
    let first_leg = update
        .filter(|_| log.method() == TableMethod::Floyd)
        .map(|update| (update.from, update.via));
    let legs = [first_leg, update.map(|update| (update.via, update.to))];
    // After a name such as `*12`, a cost could not be told from the name.
    let has_costs = name_width(graph) == 1;
    let most_rows = flow.rows_beside(9);
    let sheet = Sheet {
        graph,
        rows: &nodes,
        columns: &nodes,
        lit,
        cell_width: name_width(graph) + 3,
        most_rows,
    };
    let lines = sheet.lines(flow, |row, column| {
        let text = match log.cell(row, column, done) {
            _ if row == column => "·".to_owned(),
            Some(hop) if has_costs => format!("{}{:.0}", graph.name(hop.next), hop.cost),
            Some(hop) => graph.name(hop.next),
            None => "-".to_owned(),
        };
        if lit == Some((row, column)) {
            (format!(">{text}"), look.chip(Ink::Accent))
        } else if row != column && legs.contains(&Some((row, column))) {
            (format!("+{text}"), look.chip(Ink::Good))
        } else {
            (text, look.text(Ink::Text))
        }
    });
    flow.whole(
        Rank::Evidence,
        if has_costs { "next hop and cost, ↓ to →" } else { "next hop, ↓ to →" },
        lines,
    );
    let key =
        [("> the cell in question", Ink::Accent), ("+ what the new way builds on", Ink::Good)];
    flow.list(Rank::Rules, "", key.map(|(text, ink)| Line::styled(text, look.text(ink))).into());
    format!("{method}: update {done} of {}", log.len())
}

fn tell_update(update: &TableUpdate, method: TableMethod, graph: &Graph) -> String {
    let [from, via, to] = [update.from, update.via, update.to].map(|node| graph.name(node));
    let (first, second) = (update.first_leg, update.second_leg);
    let offer = if update.via == update.to {
        format!("{from} to {to} by their own link costs {first}.")
    } else if method == TableMethod::Dijkstra {
        format!(
            "{from} to {to} by its link to {via} costs {first} + {second} = {}.",
            first + second
        )
    } else {
        format!("{from} to {to} by way of {via} costs {first} + {second} = {}.", first + second)
    };
    let next = graph.name(update.after.next);
    match update.before {
        None => format!("{offer} It is the first way found, so the next hop is {next}."),
        Some(before) if before == update.after => {
            format!("{offer} That doesn't beat {}, so the cell keeps {next}.", before.cost)
        }
        Some(Hop { cost, .. }) if cost == update.after.cost => {
            format!("{offer} That ties, and {next} comes first by name.")
        }
        Some(before) => {
            format!("{offer} That beats {}, so the next hop is now {next}.", before.cost)
        }
    }
}
