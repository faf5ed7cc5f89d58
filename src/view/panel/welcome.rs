//! What the lesson's first screen has in the place of its panels.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::view::symbol::Symbol;
use crate::view::text::{draw_lines, wrap};
use crate::view::{Ink, Scene};

pub fn draw(scene: &Scene, panel: Rect, buf: &mut Buffer) {
    let (look, panel) = (scene.look, panel.inner(Margin::new(1, 0)));
    let words = |text: &'static str| Span::styled(text, look.text(Ink::Text));
    let what = "Watch how a game character finds its way, and see why it takes each step.";

    let mut lines = vec![Line::styled("Welcome to trollpath", look.heading())];
    lines.extend(wrap(what, panel.width, look.text(Ink::Text)));
    let (troll, player) = (Symbol::TROLL.swatch(look), Symbol::PLAYER.swatch(look));
    let who = [
        [troll, words(" is a troll, moved by a rule: its mover. ")],
        [player, words(" is the player: you.")],
    ];
    let key =
        vec![words("Press "), Span::styled(" space ", look.chip(Ink::Next)), words(" to start.")];
    let last = if panel.width >= 66 {
        vec![who.concat().into()]
    } else {
        who.map(|it| it.to_vec().into()).to_vec()
    };
    let mut last: Vec<Line> = [last, vec![key.into()]].concat();

    // A small panel keeps the end, and a roomy one gets air.
    lines.truncate(usize::from(panel.height).saturating_sub(last.len()));
    if lines.len() + last.len() + 2 <= panel.height.into() {
        lines.push(Line::default());
        last.insert(last.len() - 1, Line::default());
    }
    lines.extend(last);
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    draw_lines(
        &lines,
        panel.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16)),
        buf,
    );
}
