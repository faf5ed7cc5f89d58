//! What each key and click does to the screen's state: one file for each kind of thing.

mod author;
mod camera;
mod dialogs;
mod edit;
mod files;
mod mouse;
mod reload;
mod steer;
mod study;
mod time;
mod waiting;

use std::time::Instant;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

pub use self::author::Author;
use self::files::Errand;
pub use self::files::Files;
pub use self::mouse::Grab;
pub use self::study::Scorecard;
pub use self::time::Clock;
use super::App;
use super::action::{Action, Way};
use super::app::{Exit, Mode};
use super::dialog::Kind;
use super::keys::Key;
use super::menu::Item;
use crate::view::Camera;

impl App {
    /// Says whether the picture may have changed.
    pub fn handle(&mut self, event: &Event, now: Instant) -> bool {
        let is_used = match *event {
            // Esc and a key that follows it at once can't be told from Alt with that key.
            Event::Key(key) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT => {
                let plain = KeyEvent { modifiers: key.modifiers - KeyModifiers::ALT, ..key };
                let escape = KeyEvent { code: KeyCode::Esc, ..plain };
                self.handle(&Event::Key(escape), now) | self.handle(&Event::Key(plain), now)
            }
            Event::Key(key) => {
                let action = Key::of(key).and_then(|key| key.action(&self.places()));
                action.map(|action| self.act_in_turn(action, now)).is_some()
            }
            Event::Mouse(mouse) => self.use_mouse(mouse),
            Event::Resize(..) => true,
            _ => false,
        };
        self.dispatch();
        is_used
    }

    fn act(&mut self, action: Action, now: Instant) {
        self.notice = None;
        if !matches!(action, Action::Point(_) | Action::Drag(_) | Action::Digit(_) | Action::Erase)
        {
            self.page_mut().end_gesture();
        }
        match action {
            Action::Play => self.toggle_play(now),
            Action::Step(way) => self.step(way),
            Action::Click(way) => self.click(way),
            Action::Start => self.jump(Way::Back),
            Action::Outcome => self.jump(Way::On),
            Action::Change(way) => self.go_to_change(way),
            Action::Speed(way) => self.clock.change_speed(way),

            Action::Point(dir) if self.cursor.is_some() => self.move_cursor(dir),
            Action::Point(dir) if self.mode == Mode::Predict => self.guess(dir),
            Action::Point(dir) => self.steer(dir, now),
            Action::Restart => self.restart(),
            Action::Level(way) => {
                self.open_level(way.within(self.current, 1, self.pages.len() - 1));
            }
            Action::Mover(way) => self.adjust(Item::Mover, way),
            Action::Focus => self.adjust(Item::Focus, Way::On),
            Action::Undo => self.undo(),
            Action::SaveRun => {
                self.queue(Errand::SaveRun { page: self.current, tick: self.tick() });
            }

            Action::Inside => self.toggle_inside(),
            Action::Predict => self.toggle(Mode::Predict),
            Action::Inspect => self.toggle_cursor(),
            Action::Zoom(way) => self.zoom(way),
            Action::Scroll(dir) => self.scroll(dir),
            Action::Follow => self.page_mut().camera = Camera::default(),
            Action::Theme => {
                self.look.theme = self.look.theme.next();
                self.say(format!("Theme: {}.", self.look.theme.name()));
            }

            Action::Heat => self.toggle_heat(),
            Action::Worst(way) => self.go_to_worst(way),
            Action::Edit => self.toggle(Mode::Edit),
            Action::Brush(brush) => self.editor.brush = brush,
            Action::Type(brush) => self.type_brush(brush),
            Action::Tool(tool) => self.pick_tool(tool),
            Action::Drag(dir) => self.drag_pen(dir),
            Action::Resize(dir) => self.resize(dir),
            Action::Save => self.queue(Errand::Save { page: self.current, may_overwrite: false }),
            Action::SaveCopy => self.queue(Errand::SaveCopy { page: self.current }),

            Action::GoTo => self.open(Kind::GoTo),
            Action::Levels => self.open(Kind::Levels),
            Action::Menu => self.open(Kind::Menu),
            Action::Compare => self.open(Kind::Comparison),
            Action::Overlays => self.open(Kind::Overlays),
            Action::Help if self.dialog_kind() == Some(Kind::Help) => self.dialog = None,
            Action::Help => self.open(Kind::Help),
            Action::Select(way) => self.select(way, 1),
            Action::Leaf(way) => self.select(way, 10),
            Action::Adjust(way) => self.adjust_selected(way),
            Action::Digit(digit) => self.type_digit(Some(digit)),
            Action::Erase => self.type_digit(None),
            Action::Yes => self.accept_dialog(),
            Action::Confirm if self.dialog.is_some() => self.accept_dialog(),
            Action::Confirm if self.mode == Mode::Edit => self.use_tool(),
            Action::Confirm => self.open_start(),

            Action::Back => self.go_back(),
            Action::Suspend => self.exit = Some(Exit::Suspend),
            Action::Interrupt
                if self.dialog_kind() == Some(Kind::AskToQuit) || self.files.is_quitting() =>
            {
                self.exit = Some(Exit::Quit);
            }
            Action::Quit | Action::Interrupt => self.queue(Errand::Quit),
        }
    }

    pub(super) fn enter(&mut self, mode: Mode) {
        self.clock.pause();
        self.editor.anchor = None;
        let needs_cursor = matches!(mode, Mode::Edit | Mode::Heat { .. });
        self.cursor = needs_cursor.then(|| self.cursor.unwrap_or_else(|| self.troll_tile()));
        self.mode = mode;
    }

    fn toggle(&mut self, mode: Mode) {
        self.enter(if self.mode == mode { Mode::Watch } else { mode });
    }

    /// Closes the innermost thing that is open.
    fn go_back(&mut self) {
        if self.dialog.take().is_some() || self.editor.anchor.take().is_some() {
            return;
        }
        match self.mode {
            Mode::Heat { is_from_editor: true } => self.enter(Mode::Edit),
            Mode::Watch | Mode::Inside(_) | Mode::Predict if self.cursor.is_some() => {
                self.toggle_cursor();
            }
            _ => self.enter(Mode::Watch),
        }
    }

    fn open_level(&mut self, index: usize) {
        if index != self.current && index < self.pages.len() {
            (self.current, self.cursor, self.runner.snapshot) = (index, None, None);
            self.enter(if matches!(self.mode, Mode::Inside(_)) { Mode::Watch } else { self.mode });
        }
    }

    /// What if: the same tick, under another rule.
    fn adjust(&mut self, item: Item, way: Way) {
        self.hold_tick();
        item.adjust(way, &mut self.pages[self.current], &self.roster);
    }

    fn undo(&mut self) {
        if self.page().can_undo() {
            self.page_mut().undo();
            self.keep_cursor_on_map();
        } else {
            self.say("There is nothing to undo.");
        }
    }
}
