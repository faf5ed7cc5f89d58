//! How each thing on the map looks. The map and its legend both draw from here.

use ratatui::style::Style;

use super::{Ink, Look};
use crate::grid::{Dir, Tile};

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
    pub const PLAYER: Self = Self::new("player", "P ", Ink::Player, Body::Solid);
    pub const CATCH: Self = Self::new("caught", "TP", Ink::Good, Body::Solid);
    pub const NEXT: Self = Self::new("next step", "→ ", Ink::Text, Body::Tinted(Ink::Next));
    pub const BLOCKED: Self = Self::new("blocked", "><", Ink::Bad, Body::Solid);
    pub const LINE: Self = Self::new("its line", "• ", Ink::Accent, Body::Clear);
    pub const PLAN: Self = Self::new("its plan", "• ", Ink::Accent, Body::Clear);
    pub const HIT: Self = Self::new("hit", "! ", Ink::Bad, Body::Solid);
    pub const HAND: Self = Self::new("hand", "<>", Ink::Text, Body::Clear);
    pub const SIGHT: Self = Self::new("sight", "° ", Ink::Good, Body::Clear);
    pub const SIGHT_BREAK: Self = Self::new("sight ends", "× ", Ink::Bad, Body::Clear);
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
    pub const WAYPOINT: Self = Self::new("waypoint", "A ", Ink::Node, Body::Solid);
    pub const CORNER: Self = Self::new("waypoint", "* ", Ink::Node, Body::Clear);
    pub const LINK: Self = Self::new("link", "--", Ink::Link, Body::Clear);
    pub const ROUTE: Self = Self::new("route", "o ", Ink::Node, Body::Clear);
    pub const EXPANDED: Self = Self::new("expanded", ". ", Ink::Dim, Body::Tinted(Ink::Expanded));
    pub const FRONTIER: Self = Self::new("frontier", "o ", Ink::Good, Body::Tinted(Ink::Frontier));
    pub const REACHED: Self = Self::new("added", "+ ", Ink::Good, Body::Solid);
    pub const JUMP: Self = Self::new("jump", "- ", Ink::Good, Body::Clear);
    pub const EXPANDING: Self = Self::new("now", "@ ", Ink::Accent, Body::Solid);
    pub const WAY_BACK: Self = Self::new("way", "• ", Ink::Accent, Body::Clear);
    pub const FINDING: Self = Self::new("finding", "! ", Ink::Bad, Body::Clear);
    pub const SUGGESTION: Self = Self::new("mend here", "? ", Ink::Good, Body::Solid);
    pub const STROKE: Self = Self::new("stroke", "++", Ink::Accent, Body::Solid);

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
