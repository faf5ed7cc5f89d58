//! `waypoint`: walk from node to node, by a table of next hops that was worked out in advance.

use std::iter;
use std::sync::Arc;

use super::line::{charge, walk};
use super::{
    Action, Decision, Mover, MoverKind, MoverOption, Recipe, Role, Senses, Trip, Values, because,
};
use crate::grid::{Line, Pos};
use crate::search::{Node, TableMethod};

const CHARGE: &str = "in sight? walk the line";
const KEEP: &str = "aiming at a node? walk on";
const STAND: &str = "no node or no way? stand";
const JOIN: &str = "off a node? aim at nearest";
const LOOK_UP: &str = "on a node? look up next hop";

const TABLE: MoverOption = MoverOption {
    name: "table",
    help: "how the next-hop table is built; both give the same one",
    values: Values::Words(&["dijkstra", "floyd"]),
};
const DIRECT: MoverOption = MoverOption {
    name: "direct",
    help: "whether it charges on sight, or only from the last node",
    values: Values::Words(&["true", "false"]),
};

pub const KIND: MoverKind = MoverKind {
    name: "waypoint",
    summary: "goes from node to node by a next-hop table",
    rules: &[CHARGE, KEEP, STAND, JOIN, LOOK_UP],
    options: &[TABLE, DIRECT],
    role: Role::Navigates,
    recipe: Recipe::Rule(|spec| {
        let table =
            if spec.word(&TABLE) == "floyd" { TableMethod::Floyd } else { TableMethod::Dijkstra };
        let trip = Trip { table, cell: None, nodes: Arc::default(), leg: 0 };
        Box::new(Waypoint { direct: spec.word(&DIRECT) == "true", aim: None, trip })
    }),
};

#[derive(Clone, Debug)]
struct Waypoint {
    direct: bool,
    aim: Option<Aim>,
    trip: Trip,
}

#[derive(Clone, Copy, Debug)]
enum Aim {
    Player(Line),
    Node(Node, Line),
}

impl Mover for Waypoint {
    fn decide(&mut self, senses: &mut Senses) -> Decision {
        let Some(player) = senses.player else {
            return senses.no_player();
        };
        // Built now even if the player is in sight, since the screen draws it.
        let graph = senses.atlas.graph();
        let mut decision = match self.aim.take() {
            Some(Aim::Player(line)) if line.to == player => self.charge(senses, line),
            _ if self.direct && senses.sees(player) => self.charge(senses, senses.line_to(player)),
            Some(Aim::Node(node, line)) if senses.at != line.to => {
                self.aim = Some(Aim::Node(node, line));
                let name = graph.name(node);
                walk(senses, line, "to a node", KEEP, |step| {
                    because!(
                        "It keeps {name} as its aim until it stands there. The line goes on {step}."
                    )
                })
            }
            _ => self.choose_aim(senses, player),
        };
        decision.marks.trip = Some(self.trip.clone());
        decision
    }
}

impl Waypoint {
    fn charge(&mut self, senses: &Senses, line: Line) -> Decision {
        self.aim = Some(Aim::Player(line));
        self.trip.end();
        charge(senses, line, CHARGE)
    }

    fn choose_aim(&mut self, senses: &Senses, player: Pos) -> Decision {
        let (at, graph) = (senses.at, senses.atlas.graph());
        let stand = |reason| senses.rest(Action::Stand, "lost", STAND, reason);
        let ends =
            (graph.nearest_from(senses.board(), at), graph.nearest_to(senses.board(), player));
        let (Some(start), Some(goal)) = ends else {
            self.trip.end();
            return stand(match ends.0 {
                None => because!("The troll at {at} has no node in sight."),
                Some(_) => because!("The player at {player} has no node in sight."),
            });
        };

        let table = senses.atlas.table(self.trip.table);
        let next_hop = |from| table.hop(graph, from, goal).map(|hop| hop.next);
        let (row, column) = (graph.name(start), graph.name(goal));
        let Some(next) = next_hop(start) else {
            self.trip.end();
            self.trip.cell = Some((start, goal));
            return stand(because!(
                "At {at} its nearest node is {row}, and no links lead from there to the player's, {column}."
            ));
        };
        let is_on_node = at == graph.at(start);
        if is_on_node && start == goal {
            return self.charge(senses, senses.line_to(player));
        }

        let aim = if is_on_node { next } else { start };
        let line = senses.line_to(graph.at(aim));
        self.aim = Some(Aim::Node(aim, line));
        self.trip.aim_at(aim, goal, next_hop);
        self.trip.cell = Some((start, goal));
        if !is_on_node {
            return walk(senses, line, "to a node", JOIN, |step| {
                because!(
                    "The nearest node in sight is {row}, so it aims there first. The line starts {step}."
                )
            });
        }
        let next = graph.name(next);
        let mut decision = walk(senses, line, "at a node", LOOK_UP, |_| {
            because!(
                "It is on {row}, and the player is nearest {column}. Row {row}, column {column} says {next}, so it aims there."
            )
        });
        decision.work.lookups = 1;
        decision
    }
}

/// The trip is only for the map to draw: the troll itself never looks past the next hop.
impl Trip {
    fn aim_at(&mut self, aim: Node, goal: Node, next_hop: impl Fn(Node) -> Option<Node>) {
        if self.nodes.last() == Some(&goal) && self.nodes.get(self.leg + 1) == Some(&aim) {
            self.leg += 1;
        } else {
            let onward = |&node: &Node| if node == goal { None } else { next_hop(node) };
            (self.nodes, self.leg) = (iter::successors(Some(aim), onward).collect(), 0);
        }
    }

    fn end(&mut self) {
        (self.cell, self.leg) = (None, self.nodes.len());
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
