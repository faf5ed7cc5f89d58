//! How each thing on the map looks, and the legend that names what was drawn.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::text::fitting;
use super::{Ink, Look};
use crate::analysis::Shade;
use crate::explain::Pen;
use crate::grid::{Dir, Tile};
use crate::level::Outcome;
use crate::sim::Report;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// Its name in the legend; empty to leave it out.
    pub name: &'static str,
    /// Two columns, since a tile is twice as wide as it is tall.
    pub glyph: &'static str,
    pub ink: Ink,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    /// Only the glyph, on whatever is there.
    Clear,
    /// The glyph once, on a tile of this ink.
    Tinted(Ink),
    /// The glyph all over a tile of this ink.
    Textured(Ink),
    /// A solid tile with the glyph cut out of it.
    Solid,
}

impl Symbol {
    pub const fn new(name: &'static str, glyph: &'static str, ink: Ink, body: Body) -> Self {
        Self { name, glyph, ink, body }
    }

    pub const TROLL: Self = Self::new("troll", "T ", Ink::Troll, Body::Solid);
    pub const EXPLAINED: Self = Self::new("explained", "T ", Ink::Accent, Body::Solid);
    pub const PLAYER: Self = Self::new("player", "P ", Ink::Player, Body::Solid);
    pub const CATCH: Self = Self::new("caught", "TP", Ink::Good, Body::Solid);
    pub const NEXT: Self = Self::new("next step", "→ ", Ink::Text, Body::Tinted(Ink::Next));
    pub const BLOCKED: Self = Self::new("blocked", "><", Ink::Bad, Body::Solid);
    pub const IN_VIEW: Self = Self::new("in view", "' ", Ink::Good, Body::Tinted(Ink::Frontier));
    pub const VISITED: Self = Self::new("visited", "··", Ink::Footprint, Body::Clear);
    pub const UNVISITED: Self =
        Self::new("not visited", "::", Ink::Border, Body::Textured(Ink::Page));
    /// From the newest to the oldest.
    pub const CRUMBS: [Self; 3] = [
        Self::new("crumbs", "● ", Ink::FreshCrumb, Body::Clear),
        Self::new("", "• ", Ink::Crumb, Body::Clear),
        Self::new("", "· ", Ink::StaleCrumb, Body::Clear),
    ];
    pub const WAYPOINT: Self = Self::of_pen(Pen::Node, "waypoint");
    pub const FINDING: Self = Self::new("finding", "! ", Ink::Bad, Body::Clear);
    pub const SUGGESTION: Self = Self::new("mend here", "? ", Ink::Good, Body::Solid);
    pub const STROKE: Self = Self::new("stroke", "++", Ink::Accent, Body::Solid);

    pub const fn of_pen(pen: Pen, name: &'static str) -> Self {
        let (glyph, ink, body) = match pen {
            Pen::Intent => ("• ", Ink::Accent, Body::Clear),
            Pen::Route => ("o ", Ink::Node, Body::Clear),
            Pen::Trouble => ("! ", Ink::Bad, Body::Solid),
            Pen::Touch => ("<>", Ink::Text, Body::Clear),
            Pen::Sight => ("° ", Ink::Good, Body::Clear),
            Pen::SightEnd => ("× ", Ink::Bad, Body::Clear),
            Pen::Done => (". ", Ink::Dim, Body::Tinted(Ink::Expanded)),
            Pen::Waiting => ("o ", Ink::Good, Body::Tinted(Ink::Frontier)),
            Pen::Skipped => ("- ", Ink::Good, Body::Clear),
            Pen::Focus => ("@ ", Ink::Accent, Body::Solid),
            Pen::Support => ("+ ", Ink::Good, Body::Solid),
            Pen::Link => ("--", Ink::Link, Body::Clear),
            Pen::Node => ("A ", Ink::Node, Body::Solid),
            Pen::MinorNode => ("* ", Ink::Node, Body::Clear),
        };
        Self { name, glyph, ink, body }
    }

    pub const fn of_tile(tile: Tile, look: Look) -> Self {
        match tile {
            Tile::Floor => Self::new("", "  ", Ink::Dim, Body::Tinted(Ink::Floor)),
            Tile::Road => Self::new("road", "░░", Ink::Gravel, Body::Textured(Ink::Road)),
            Tile::Swamp => Self::new("swamp", "~ ", Ink::Reed, Body::Textured(Ink::Swamp)),
            Tile::Water => Self::new("water", "≈≈", Ink::Wave, Body::Textured(Ink::Water)),
            // With no colour, a solid wall would swallow the troll beside it.
            Tile::Wall if !look.has_colour() => {
                Self::new("wall", "▒▒", Ink::Wall, Body::Textured(Ink::Wall))
            }
            Tile::Wall => Self::new("wall", "██", Ink::Wall, Body::Textured(Ink::Wall)),
            Tile::Tree => Self::new("tree", "/\\", Ink::Tree, Body::Tinted(Ink::Forest)),
        }
    }

    pub const fn style(self, look: Look) -> Style {
        match self.body {
            Body::Clear => look.strong(self.ink),
            Body::Tinted(ground) | Body::Textured(ground) => {
                look.text(self.ink).bg(look.colour(ground))
            }
            Body::Solid => look.chip(self.ink),
        }
    }

    /// The one ink that stands for it where there is no room for a glyph.
    pub const fn patch(self) -> Ink {
        match self.body {
            // The frontier is thin, and would be lost in its own quiet tint.
            Body::Tinted(Ink::Frontier) | Body::Clear | Body::Solid => self.ink,
            Body::Tinted(ground) | Body::Textured(ground) => ground,
        }
    }
}

pub const fn arrow(dir: Dir) -> char {
    ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][dir as usize]
}

pub fn troll_glyph(letter: char, step: Option<Dir>) -> String {
    [letter, step.map_or(' ', arrow)].into_iter().collect()
}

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

pub const fn verdict_ink(report: &Report) -> Ink {
    match (report.outcome, report.is_patrol, report.reachable) {
        (Outcome::Caught, ..) | (_, true, None) => Ink::Good,
        // The mover has done its job, and yet missed the player.
        (_, true, Some(_)) => Ink::Node,
        _ => Ink::Bad,
    }
}

/// It names what the map drew this frame, and nothing else.
#[derive(Debug, Default)]
pub struct Legend {
    /// In the order drawn, which is from the quietest to the loudest.
    marks: Vec<Symbol>,
    terrain: Vec<Symbol>,
}

impl Legend {
    pub fn add(&mut self, symbol: Symbol) {
        remember(&mut self.marks, symbol);
    }

    pub fn add_terrain(&mut self, symbol: Symbol) {
        remember(&mut self.terrain, symbol);
    }

    /// As many entries as fit, the most telling first.
    pub fn line(&self, look: Look, width: u16) -> Line<'static> {
        let mut marks: Vec<Symbol> = self.marks.iter().rev().copied().collect();
        marks.sort_by_key(|mark| match mark.name {
            "troll" => 0,
            "player" => 1,
            // Most levels have these, so they are the ones that a student already knows.
            "next step" | "visited" | "sight" | "sight ends" => 3,
            _ => 2,
        });
        let entry = |symbol: Symbol| {
            let glyph =
                if symbol.body == Body::Clear { symbol.glyph.trim_end() } else { symbol.glyph };
            vec![
                Span::styled(glyph, symbol.style(look)),
                Span::styled(format!(" {}", symbol.name), look.text(Ink::Dim)),
            ]
        };
        fitting(marks.iter().chain(&self.terrain).copied().map(entry), width)
    }
}

fn remember(symbols: &mut Vec<Symbol>, symbol: Symbol) {
    if !symbol.name.is_empty() && !symbols.iter().rev().any(|known| known.name == symbol.name) {
        symbols.push(symbol);
    }
}
