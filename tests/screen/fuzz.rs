//! Thousands of random keys, clicks and resizes. A panic on any thread fails or hangs the test.

use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Rect;
use trollpath::internals::dice::Dice;

use crate::desk::{Desk, key};

const KEYS: &str = "Up Down Left Right Up Down Left Right S-Up S-Down S-Left S-Right Home End PgUp PgDn Tab S-Tab Enter Esc \
    Esc Esc Backspace F5 Space Space n n n b N B g + - . 1 2 3 4 5 6 7 8 9 0 [ ] l m f v r R u s S i p c h e e o z Z F t ? \
    # ^ = ~ w T P * d < > { } y q C-c";

fn event(dice: &mut Dice, area: Rect, keys: &[&str]) -> Event {
    let left = MouseButton::Left;
    let kinds = [
        MouseEventKind::Down(left),
        MouseEventKind::Down(MouseButton::Right),
        MouseEventKind::Drag(left),
        MouseEventKind::Drag(left),
        MouseEventKind::Up(left),
        MouseEventKind::ScrollDown,
        MouseEventKind::ScrollLeft,
    ];
    match dice.roll(20) {
        0 if dice.roll(4) == 0 => Event::Resize(dice.roll(301) as u16, dice.roll(101) as u16),
        0 => Event::Resize(30 + dice.roll(70) as u16, 10 + dice.roll(20) as u16),
        1..5 => Event::Mouse(MouseEvent {
            kind: kinds[dice.roll(kinds.len())],
            column: dice.roll(usize::from(area.width) + 2) as u16,
            row: dice.roll(usize::from(area.height) + 2) as u16,
            modifiers: KeyModifiers::NONE,
        }),
        _ => key(keys[dice.roll(keys.len())]),
    }
}

/// `TROLLPATH_FUZZ` sets how many events each level gets, for a longer search.
#[test]
fn no_input_panics_on_any_built_in_level() {
    let events = std::env::var("TROLLPATH_FUZZ").map_or(400, |events| events.parse().unwrap());
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    for number in 1..=16 {
        let (mut desk, mut dice) = (Desk::lesson(number), Dice::new(7, number as u64));
        for _ in 0..events {
            let event = event(&mut dice, desk.area, &keys);
            if let Event::Resize(width, height) = event {
                desk.area = Rect::new(0, 0, width, height);
            }
            desk.send(&event);
            desk.wait(Duration::from_millis(dice.roll(400) as u64)).buffer();
        }
        desk.area = Rect::new(0, 0, 80, 24);
        for name in ["Esc", "Esc", "Esc", "Esc", "]", "[", "Home"] {
            desk.send(&key(name));
        }
        desk.until("tick 0 ");
    }
}

#[test]
fn no_size_panics_in_any_mode() {
    for keys in ["", "m Down Down Right*3", "?", "l", "p", "e", "h", "Tab*5 i n", "v"] {
        let mut desk = Desk::lesson(15);
        desk.press(keys);
        for (width, height) in [0, 1, 39, 40, 41, 63, 64, 100]
            .into_iter()
            .flat_map(|width| [0, 1, 13, 14, 15, 18, 31].map(|height| (width, height)))
        {
            desk.area = Rect::new(0, 0, width, height);
            assert_eq!(
                desk.text().contains("tick 0 "),
                width >= 40 && height >= 14,
                "{width}x{height} after {keys}"
            );
        }
    }
}
