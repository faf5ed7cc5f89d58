//! What a map's author sees: the heat map, the findings, and the stroke being drawn.

use super::canvas::Canvas;
use crate::analysis::HeatMap;
use crate::level::Outcome;
use crate::view::symbol::{Body, Symbol};
use crate::view::{Ink, Scene, Study};

/// Catches, by the most that their cost may be over the cheapest.
pub const HEAT_STEPS: [(f64, Symbol); 4] = [
    (1.1, Symbol::new("direct", "  ", Ink::Text, Body::Tinted(Ink::Direct))),
    (1.5, Symbol::new("to 1.5×", ". ", Ink::Text, Body::Tinted(Ink::Bent))),
    (3.0, Symbol::new("to 3×", ": ", Ink::Text, Body::Tinted(Ink::Roundabout))),
    (f64::INFINITY, Symbol::new("over 3×", "::", Ink::Text, Body::Tinted(Ink::Astray))),
];

const MOST_TILES_OF_A_FINDING: usize = 20_000;

pub fn heat_symbol(outcome: Outcome, detour: Option<f64>) -> Symbol {
    let failure = |glyph, ink| Symbol::new(outcome.name(), glyph, ink, Body::Solid);
    match outcome {
        Outcome::Caught => {
            let step = HEAT_STEPS.iter().find(|(most, _)| detour.unwrap_or(1.0) <= *most);
            step.unwrap_or(&HEAT_STEPS[0]).1
        }
        Outcome::Stuck => failure("s ", Ink::Bad),
        Outcome::Looping => failure("l ", Ink::Node),
        Outcome::Unreachable => failure("u ", Ink::Dim),
        Outcome::Timeout => failure("t ", Ink::Accent),
        Outcome::Error => failure("e ", Ink::Troll),
    }
}

pub fn draw_heat(scene: &Scene, heat: Option<&HeatMap>, canvas: &mut Canvas) {
    for tile in canvas.viewport.tiles() {
        if let Some(start) = heat.and_then(|heat| heat.nearest(tile)) {
            canvas.put(tile, heat_symbol(start.outcome, start.detour));
        }
    }
    if let Some(player) = scene.level.player_start() {
        canvas.put(player, Symbol::PLAYER);
    }
}

pub fn draw_findings(scene: &Scene, canvas: &mut Canvas) {
    for &tile in
        scene.findings.iter().flat_map(|finding| &finding.tiles).take(MOST_TILES_OF_A_FINDING)
    {
        canvas.put(tile, Symbol::FINDING);
    }
    for tile in scene.findings.iter().filter_map(|finding| finding.suggestion) {
        canvas.put(tile, Symbol::SUGGESTION);
    }
}

pub fn draw_stroke(scene: &Scene, canvas: &mut Canvas) {
    if let Study::Edit(easel) = scene.study {
        for &tile in easel.stroke {
            canvas.put(tile, Symbol::STROKE);
        }
    }
}
