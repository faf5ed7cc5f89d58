//! From the browser's events to the screen's input.

use trollpath::internals::grid::Dir;
use trollpath::internals::screen::{Button, Key, Mouse};

use crate::messages::Gesture;

pub fn key(name: &str, has_shift: bool, has_ctrl: bool) -> Option<Key> {
    let arrow = if has_shift { Key::ShiftArrow } else { Key::Arrow };
    Some(match (name, name.parse::<char>()) {
        (_, Ok(c)) if has_ctrl => Key::Ctrl(c.to_ascii_lowercase()),
        (_, Ok(c)) => Key::Char(c),
        ("ArrowUp", _) => arrow(Dir::N),
        ("ArrowRight", _) => arrow(Dir::E),
        ("ArrowDown", _) => arrow(Dir::S),
        ("ArrowLeft", _) => arrow(Dir::W),
        ("Tab", _) if has_shift => Key::BackTab,
        ("Tab", _) => Key::Tab,
        ("Enter", _) => Key::Enter,
        ("Escape", _) => Key::Esc,
        ("Backspace", _) => Key::Backspace,
        ("Home", _) => Key::Home,
        ("End", _) => Key::End,
        ("PageUp", _) => Key::PageUp,
        ("PageDown", _) => Key::PageDown,
        _ => Key::F(name.strip_prefix('F')?.parse().ok()?),
    })
}

pub const fn mouse(gesture: Gesture) -> Mouse {
    match gesture {
        Gesture::Press => Mouse::Press(Button::Left),
        Gesture::PressRight => Mouse::Press(Button::Right),
        Gesture::Drag => Mouse::Drag,
        Gesture::Release => Mouse::Release,
        Gesture::ScrollUp => Mouse::Scroll(Dir::N),
        Gesture::ScrollDown => Mouse::Scroll(Dir::S),
        Gesture::ScrollLeft => Mouse::Scroll(Dir::W),
        Gesture::ScrollRight => Mouse::Scroll(Dir::E),
    }
}
