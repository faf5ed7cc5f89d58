//! The decision on the map: the line or plan, the line of sight, the next step and the weights.

use super::canvas::Canvas;
use crate::grid::{Dir, Pos};
use crate::movers::{Action, Marks, Refusal, Role};
use crate::sim::Pane;
use crate::view::symbol::{Symbol, arrow};
use crate::view::{Ink, Overlay, Scene};

pub fn draw(scene: &Scene, pane: &Pane, canvas: &mut Canvas) {
    let (at, decision) = (pane.troll().at, &pane.troll().decision);
    if scene.is_hidden() {
        // To guess a tracer's step one must know the line that it is looking for.
        if let Some(before) =
            pane.frame.previous.as_ref().filter(|before| before.marks.hit.is_some())
        {
            draw_line(at, &before.marks, canvas);
        }
        return;
    }
    if pane.frame.catcher.is_some() {
        return;
    }
    if scene.overlays.shows(Overlay::View) && !canvas.is_zoomed_out() {
        let board = pane.setup.atlas.board();
        for tile in canvas.viewport.tiles().filter(|&tile| board.in_sight(at, tile)) {
            canvas.put(tile, Symbol::IN_VIEW);
        }
    }
    if scene.overlays.shows(Overlay::Sight)
        && matches!(pane.kind().role, Role::Watches | Role::Navigates)
    {
        draw_sight(pane, canvas);
    }
    if scene.overlays.shows(Overlay::Line) {
        draw_line(at, &decision.marks, canvas);
        draw_plan(pane, canvas);
    }
    if let Some(wall) = decision.marks.touching.filter(|_| !canvas.is_zoomed_out()) {
        canvas.put(wall, Symbol::HAND);
    }
    match (decision.action, decision.marks.blocked) {
        (Action::Step(step), _) => {
            canvas.put_as(at.step(step), Symbol::NEXT, &format!("{} ", arrow(step)));
        }
        (_, Some(step)) => canvas.put(at.step(step), Symbol::BLOCKED),
        _ => {}
    }
    if scene.overlays.shows(Overlay::Numbers) {
        for dir in Dir::ALL {
            let weight = decision.weights[dir];
            if let (Some(score), None | Some(Refusal::OffRoad)) = (weight.score, weight.refusal) {
                let ink = if weight.refusal.is_some() { Ink::Dim } else { Ink::Text };
                canvas.label(at.step(dir), &decision.weights.scale.write(score), ink);
            }
        }
    }
}

/// What is left of the line: from the troll, or while it traces, from the hit.
fn draw_line(at: Pos, marks: &Marks, canvas: &mut Canvas) {
    let Some(line) = marks.line else { return };
    let behind = line.steps_to(marks.hit.unwrap_or(at)).unwrap_or(0);
    for tile in line.tiles().skip(behind as usize + 1) {
        canvas.put(tile, Symbol::LINE);
    }
    if let Some(hit) = marks.hit.filter(|&hit| hit != at) {
        canvas.put(hit, Symbol::HIT);
    }
}

fn draw_plan(pane: &Pane, canvas: &mut Canvas) {
    let (Some(plan), Some(log)) = (pane.troll().decision.marks.plan, &pane.search) else { return };
    for &tile in log.found().path.iter().flat_map(|path| &path.tiles).skip(plan.steps_done + 1) {
        canvas.put(tile, Symbol::PLAN);
    }
}

/// Drawn only where it breaks: a troll that sees the player is already walking that line.
fn draw_sight(pane: &Pane, canvas: &mut Canvas) {
    let (at, board) = (pane.troll().at, pane.setup.atlas.board());
    let Some(player) = pane.frame.player else { return };
    let Some((last, step)) = board.sight_break(at, player) else { return };
    for (from, step) in board.line(at, player).steps().take_while(|&(from, _)| from != last) {
        canvas.put(from.step(step), Symbol::SIGHT);
    }
    canvas.put(last.step(step), Symbol::SIGHT_BREAK);
}
