//! What a map's author sees: the heat map, the findings, and the stroke being drawn.

use super::canvas::Canvas;
use crate::analysis::{HeatMap, Shade};
use crate::level::Outcome;
use crate::view::symbol::{Body, Symbol};
use crate::view::{Ink, Scene, Study};

const MOST_TILES_OF_A_FINDING: usize = 20_000;

/// Catches are quiet, and failures loud. The glyph is the shade's own.
pub const fn heat_symbol(shade: Shade) -> Symbol {
    let (ink, body) = match shade {
        Shade::Direct | Shade::Patrol => (Ink::Text, Body::Tinted(Ink::Direct)),
        Shade::Detour => (Ink::Text, Body::Tinted(Ink::Detour)),
        Shade::LongDetour => (Ink::Text, Body::Tinted(Ink::LongDetour)),
        Shade::Failed(Outcome::Stuck) => (Ink::Bad, Body::Solid),
        Shade::Failed(Outcome::Looping) => (Ink::Node, Body::Solid),
        Shade::Failed(Outcome::Unreachable) => (Ink::Dim, Body::Solid),
        Shade::Failed(Outcome::Timeout) => (Ink::Accent, Body::Solid),
        Shade::Failed(_) => (Ink::Troll, Body::Solid),
    };
    // The panel is the heat map's legend, with the counts.
    Symbol::new("", "  ", ink, body)
}

pub fn draw_heat(scene: &Scene, heat: Option<&HeatMap>, canvas: &mut Canvas) {
    for tile in canvas.viewport.tiles() {
        if let Some(shade) = heat.and_then(|heat| Some(Shade::of(heat.nearest(tile)?, heat))) {
            canvas.put_as(tile, heat_symbol(shade), &format!("{} ", shade.glyph()));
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
