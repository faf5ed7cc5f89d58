//! Keys and clicks in a menu, a list or a question.

use super::Errand;
use crate::level::Tick;
use crate::sim::When;
use crate::tui::action::Way;
use crate::tui::app::Exit;
use crate::tui::dialog::{Dialog, Kind};
use crate::tui::page::Gesture;
use crate::tui::{App, menu};
use crate::view::{Overlay, Popup};

const MOST_DIGITS: usize = 20;

impl App {
    pub(super) fn dialog_kind(&self) -> Option<Kind> {
        self.dialog.as_ref().map(|dialog| dialog.kind)
    }

    pub(super) fn open(&mut self, kind: Kind) {
        self.clock.pause();
        let at = if kind == Kind::Levels { self.current } else { 0 };
        self.dialog = Some(Dialog { kind, at, typed: String::new() });
    }

    pub(super) fn select(&mut self, way: Way, rows: usize) {
        let Some(dialog) = &self.dialog else { return };
        let Popup::List(mut list) = dialog.popup(self) else { return };
        list.at = way.within(dialog.at, rows, list.rows.len().saturating_sub(1));
        let scrolled =
            || self.measure(|scene, layout| Some(list.first_shown(scene, layout, self.area)));
        let at = if dialog.kind == Kind::Help { scrolled().unwrap_or(0) } else { list.at };
        self.select_row(at);
    }

    pub(super) fn select_row(&mut self, at: usize) {
        if let Some(dialog) = &mut self.dialog {
            (dialog.at, dialog.typed) = (at, String::new());
        }
    }

    pub(super) fn adjust_selected(&mut self, way: Way) {
        let Some(&Dialog { kind, at, .. }) = self.dialog.as_ref() else { return };
        match (kind, menu::items(self.page()).get(at)) {
            (Kind::Overlays, _) => self.overlays.toggle(Overlay::ALL[at]),
            (Kind::Help, _) => self.select(way, 10),
            (Kind::Menu, Some(&item)) => {
                self.adjust(item, way);
                // Another pane's mover may have more options, or fewer, above this row.
                self.select_row(
                    menu::items(self.page()).iter().position(|&other| other == item).unwrap_or(0),
                );
            }
            _ => {}
        }
    }

    /// Adds a digit to the number being typed, or with none takes one back. It takes effect at once.
    pub(super) fn type_digit(&mut self, digit: Option<char>) {
        let items = menu::items(self.page());
        let Some(dialog) = &mut self.dialog else { return };
        let item =
            items.get(dialog.at).filter(|item| dialog.kind == Kind::Menu && item.takes_digits());
        match digit {
            Some(digit)
                if dialog.typed.len() < MOST_DIGITS
                    && (item.is_some() || digit.is_ascii_digit()) =>
            {
                dialog.typed.push(digit);
            }
            Some(_) => {}
            None => _ = dialog.typed.pop(),
        }
        let typed = dialog.typed.clone();
        match (dialog.kind, item) {
            (Kind::Menu, Some(item)) => {
                self.hold_tick();
                item.set(
                    &typed,
                    Some(Gesture::Typing),
                    &mut self.pages[self.current],
                    &self.roster,
                );
            }
            (Kind::Levels, _) => match typed.parse::<usize>() {
                Ok(number) if (1..=self.pages.len()).contains(&number) => dialog.at = number - 1,
                _ => dialog.typed.clear(),
            },
            (Kind::GoTo, _) => {}
            _ => dialog.typed.clear(),
        }
    }

    pub(super) fn accept_dialog(&mut self) {
        let Some(dialog) = self.dialog.take() else { return };
        match dialog.kind {
            Kind::Levels => self.open_level(dialog.at),
            Kind::GoTo if !dialog.typed.is_empty() => {
                self.go_to(When::Tick(dialog.typed.parse().unwrap_or(Tick::MAX)));
            }
            Kind::AskToQuit => self.exit = Some(Exit::Quit),
            Kind::AskToOverwrite => {
                self.queue(Errand::Save { page: self.files.saving, may_overwrite: true });
            }
            _ => {}
        }
    }
}
