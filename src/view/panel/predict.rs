//! Predict: first what a student needs in order to guess, and then why the guess was right or wrong.

use super::flow::{Flow, Rank};
use super::why::{self, fact};
use super::{compass, exhibit};
use crate::grid::Dir;
use crate::movers::Decision;
use crate::sim::Pane;
use crate::view::text::sentence;
use crate::view::{Guess, Ink, Quiz};

pub fn fill(pane: &Pane, quiz: Quiz, flow: &mut Flow) -> String {
    let (look, decision) = (flow.look, &pane.troll().decision);
    let title = format!("predict: {} of {} right", quiz.right, quiz.asked);
    let (text, ink) = match (quiz.guess, pane.verdict()) {
        (Guess::Pending, _) => {
            ask(pane, flow);
            return title;
        }
        (Guess::Passed, Some(report)) => (sentence(&report.reason), Ink::Text),
        (Guess::Passed, None) => (decision.reason.to_string(), Ink::Text),
        (Guess::Made(step), _) if Guess::is_right(step, decision) => {
            (praise(step, decision), Ink::Good)
        }
        (Guess::Made(step), _) => {
            (format!("No: {} {}", fault(step, decision), decision.reason), Ink::Bad)
        }
    };
    flow.reason(&text, look.text(ink));
    compass::weights(decision, flow);
    exhibit::sheet(&pane.exhibit, flow);
    why::rules(pane, decision.rule, flow);
    title
}

/// Only what the troll knew before it decided.
fn ask(pane: &Pane, flow: &mut Flow) {
    let (look, troll) = (flow.look, pane.troll());
    let (clue, comma) = (&pane.clues.text, if pane.clues.text.is_empty() { "" } else { ", " });
    flow.reason(
        &format!("Where will it step next? It is facing {}{comma}{clue}.", troll.heading),
        look.strong(Ink::Text),
    );
    compass::keypad(flow);
    exhibit::sheet(&pane.clues, flow);
    why::rules(pane, "", flow);
    let mut lines = vec![fact(look, &[("troll at", troll.at.to_string())])];
    lines.extend(pane.frame.player.map(|player| fact(look, &[("player", player.to_string())])));
    flow.list(Rank::Facts, "", lines);
}

fn praise(step: Option<Dir>, decision: &Decision) -> String {
    match step.filter(|_| step != decision.step()) {
        Some(step) => format!("Right: {step} was as likely. {}", decision.reason),
        None => format!("Right. {}", decision.reason),
    }
}

fn fault(step: Option<Dir>, decision: &Decision) -> String {
    let Some(step) = step else { return "it doesn't stand.".to_owned() };
    let weights = &decision.weights;
    let score = |dir: Dir| weights[dir].score.map(|score| weights.scale.write(score));
    match (weights[step].refusal, score(step), decision.step()) {
        (Some(refusal), _, _) => format!("{step} {refusal}."),
        (None, _, None) => "it stands.".to_owned(),
        (None, Some(mine), Some(taken)) => match score(taken) {
            Some(best) if best == mine => format!("{step} ties with {taken}, and loses the tie."),
            Some(best) => format!("{}: {step} {mine}, {taken} {best}.", weights.scale.caption),
            None => format!("it takes {taken}."),
        },
        (None, None, Some(taken)) => format!("it takes {taken}."),
    }
}
