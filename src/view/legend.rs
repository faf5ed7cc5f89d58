//! The legend: it names what the map drew this frame, and nothing else.

use ratatui::text::{Line, Span};

use super::symbol::{Body, Symbol};
use super::text::fitting;
use super::{Ink, Look};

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
        marks.sort_by_key(|mark| match *mark {
            Symbol::TROLL => 0,
            Symbol::PLAYER => 1,
            // Most levels have these, so they are the ones that a student already knows.
            Symbol::NEXT | Symbol::VISITED | Symbol::SIGHT | Symbol::SIGHT_BREAK => 3,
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
