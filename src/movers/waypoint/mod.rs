//! `waypoint`: walk from node to node, by a table of next hops that was worked out in advance.

mod exhibit;

use std::sync::Arc;

use async_trait::async_trait;

use self::exhibit::{inside_table, mark_graph, route_between, table_in_use};
use super::line::{charge, mark_line, mark_sight, walk};
use super::{Action, Choice, Decision, Mover, MoverKind, Senses, because};
use crate::explain::{Exhibit, LogCache};
use crate::grid::{Line, Pos};
use crate::level::Key;
use crate::search::{Graph, Node, TableMethod};

/// The node nearest the troll and the one nearest its target: a row and a column of the table.
type Cell = (Node, Node);

#[derive(Clone, Copy, Debug)]
enum Aim {
    Nothing,
    Target(Line),
    /// This node, as that cell of the table led it to.
    Node(Node, Line, Cell),
    /// The troll has no node in sight, or else the target on this tile has none.
    NoNode(Option<Pos>),
    NoWay(Cell),
}

#[derive(Clone, Debug)]
struct Waypoint {
    method: TableMethod,
    is_direct: bool,
    aim: Aim,
    log: Arc<LogCache>,
}

impl Waypoint {
    /// The rule.
    async fn next_aim(&self, senses: &Senses<'_>, graph: &Graph, target: Pos) -> Aim {
        let (at, board) = (senses.at, senses.board());
        match self.aim {
            Aim::Target(line) if senses.is_on_course(line) => return self.aim,
            _ if self.is_direct && senses.sees(target) => {
                return Aim::Target(senses.line_to(target));
            }
            Aim::Node(_, line, _) if line.step_from(at).is_some() => return self.aim,
            _ => {}
        }
        let Some(start) = graph.nearest_from(board, at).await else { return Aim::NoNode(None) };
        let Some(goal) = graph.nearest_to(board, target).await else {
            return Aim::NoNode(Some(target));
        };
        let aim_at = |node| Aim::Node(node, senses.line_to(graph.at(node)), (start, goal));
        match senses.atlas.table(self.method).await.hop(graph, start, goal).await {
            None => Aim::NoWay((start, goal)),
            Some(_) if at != graph.at(start) => aim_at(start),
            Some(_) if start == goal => Aim::Target(senses.line_to(target)),
            Some(hop) => aim_at(hop.next),
        }
    }
}

#[async_trait(?Send)]
impl Mover for Waypoint {
    async fn decide(&mut self, senses: &mut Senses) -> Decision {
        let Some(target) = senses.target else { return senses.no_target() };
        let graph = senses.atlas.graph().await;
        self.aim = self.next_aim(senses, graph, target).await;
        explain(self.aim, senses, graph)
    }

    async fn show(&self, senses: &Senses, exhibit: &mut Exhibit) {
        let (graph, table) = (senses.atlas.graph().await, senses.atlas.table(self.method).await);
        let (line, cell, route) = match self.aim {
            Aim::Node(node, line, cell) => {
                (Some(line), Some(cell), route_between(graph, table, node, cell.1).await)
            }
            Aim::Target(line) => (Some(line), None, Vec::new()),
            Aim::NoWay(cell) => (None, Some(cell), Vec::new()),
            Aim::Nothing | Aim::NoNode(_) => (None, None, Vec::new()),
        };
        mark_graph(graph, senses.board(), &route, exhibit);
        mark_sight(senses, exhibit);
        line.inspect(|&line| mark_line(line, senses.at, exhibit));
        exhibit.sheet = table_in_use(graph, table, cell, &route).await;
        let mut backdrop = Exhibit::default();
        mark_graph(graph, senses.board(), &[], &mut backdrop);
        exhibit.inside = Some(inside_table(graph, self.method, &self.log, backdrop).await);
    }

    async fn show_clues(&self, senses: &Senses, exhibit: &mut Exhibit) {
        let (graph, table) = (senses.atlas.graph().await, senses.atlas.table(self.method).await);
        mark_graph(graph, senses.board(), &[], exhibit);
        exhibit.sheet = table_in_use(graph, table, None, &[]).await;
    }
}

const CHARGE: &str = "in sight? walk the line";
const KEEP: &str = "aiming at a node? walk on";
const STAND: &str = "no node or no way? stand";
const JOIN: &str = "off a node? aim at nearest";
const LOOK_UP: &str = "on a node? look up next hop";

const TABLE: Choice<TableMethod> = Choice::new(
    "table",
    "how the next-hop table is built; both give the same one",
    &["dijkstra", "floyd"],
    &[TableMethod::Dijkstra, TableMethod::Floyd],
);
const DIRECT: Choice<bool> = Choice::new(
    "direct",
    "whether it charges on sight, or only from the last node",
    &["true", "false"],
    &[true, false],
);

pub const KIND: MoverKind = MoverKind {
    options: &[TABLE.option, DIRECT.option],
    heeds: &[Key::Links],
    ..MoverKind::new(
        "waypoint",
        "goes from node to node by a next-hop table",
        &[CHARGE, KEEP, STAND, JOIN, LOOK_UP],
        |options| {
            let (method, is_direct) = (TABLE.of(options), DIRECT.of(options));
            Box::new(Waypoint { method, is_direct, aim: Aim::Nothing, log: Arc::default() })
        },
    )
};

fn explain(aim: Aim, senses: &Senses, graph: &Arc<Graph>) -> Decision {
    let (at, who) = (senses.at, senses.target_name());
    let name = |node| {
        let graph = Arc::clone(graph);
        std::fmt::from_fn(move |f| f.write_str(&graph.name(node)))
    };
    let stand = |reason| senses.rest(Action::Stand, "lost", STAND, reason);
    match aim {
        Aim::Target(line) => charge(senses, line, CHARGE),
        Aim::Node(node, line, (row, column)) => {
            let (is_join, [node, row, column]) = (node == row, [node, row, column].map(name));
            if line.from != at {
                return walk(senses, line, "to a node", KEEP, |step| {
                    because!(
                        "It keeps {node} as its aim until it stands there. The line goes on {step}."
                    )
                });
            } else if is_join {
                return walk(senses, line, "to a node", JOIN, |step| {
                    because!(
                        "The nearest node in sight is {row}, so it aims there first. The line starts {step}."
                    )
                });
            }
            let mut decision = walk(senses, line, "at a node", LOOK_UP, |_| {
                because!(
                    "It is on {row}, and the {who} is nearest {column}. Row {row}, column {column} says {node}, so it aims there."
                )
            });
            decision.work.lookups = 1;
            decision
        }
        Aim::NoWay((row, column)) => {
            let [row, column] = [row, column].map(name);
            stand(because!(
                "At {at} its nearest node is {row}, and no links lead from there to the {who}'s, {column}."
            ))
        }
        Aim::NoNode(Some(target)) => stand(because!("The {who} at {target} has no node in sight.")),
        Aim::NoNode(None) | Aim::Nothing => {
            stand(because!("The troll at {at} has no node in sight."))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::movers::testing::walk;

    #[test]
    fn it_hops_until_it_sees_the_player() {
        assert_eq!(walk("waypoint", "T#P/.#./A.B"), "S S E E N N");
    }

    #[test]
    fn without_direct_it_goes_by_the_last_node() {
        assert_eq!(walk("waypoint", "A.T.P/B...."), "E E");
        assert_eq!(walk("waypoint:direct=false", "A.T.P/B...."), "W W E E E E");
    }

    #[test]
    fn a_split_graph_leaves_it_standing() {
        assert_eq!(walk("waypoint", "links: A-B C-D//T#P/A#D/B.C"), "Stand");
    }
}
