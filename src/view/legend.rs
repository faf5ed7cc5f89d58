//! The legend names what the maps and the timeline drew this frame, and nothing else.

use ratatui::text::{Line, Span};

use super::symbol::{Body, Symbol};
use super::{Ink, Look};

#[derive(Debug, Default)]
pub struct Legend {
    /// In the order drawn, which is from the quietest to the loudest.
    symbols: Vec<Symbol>,
    /// What isn't on a map, each with its sample.
    others: Vec<(Span<'static>, String)>,
}

impl Legend {
    pub fn add(&mut self, symbol: Symbol) {
        if !symbol.name.is_empty() && self.symbols.iter().rev().all(|it| it.name != symbol.name) {
            self.symbols.push(symbol);
        }
    }

    pub fn add_other(&mut self, sample: Span<'static>, name: impl Into<String>) {
        self.others.push((sample, name.into()));
    }

    /// Every entry, on as many lines as that takes.
    pub fn lines(&self, look: Look, width: u16) -> Vec<Line<'static>> {
        let mut symbols: Vec<Symbol> = self.symbols.iter().rev().copied().collect();
        symbols.sort_by_key(|symbol| match (symbol.ink, symbol.body) {
            (Ink::Troll | Ink::Picked, _) => 0,
            (Ink::Player, _) => 1,
            (_, Body::Ground(_)) => 3,
            _ => 2,
        });
        let samples = symbols.iter().map(|symbol| (symbol.swatch(look), symbol.name.to_owned()));

        let (mut lines, mut used) = (Vec::<Line>::new(), usize::MAX / 2);
        for (sample, name) in samples.chain(self.others.iter().cloned()) {
            let entry = [sample, Span::styled(format!(" {name}  "), look.text(Ink::Dim))];
            let needed: usize = entry.iter().map(Span::width).sum();
            match lines.last_mut() {
                Some(line) if used + needed <= usize::from(width) + 2 => line.extend(entry),
                _ => {
                    lines.push(entry.into_iter().collect());
                    used = 0;
                }
            }
            used += needed;
        }
        lines
    }
}
