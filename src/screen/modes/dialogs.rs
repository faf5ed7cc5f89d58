//! The lists that open over the picture. Whatever one of them ignores, Esc and Enter close it.

use super::mode::{Flow, Label, Mode, usual_label};
use crate::level::Tick;
use crate::screen::action::Action;
use crate::screen::keys::{GROUPS, Place};
use crate::screen::session::Session;
use crate::sim::When;
use crate::view::{List, Overlay, Placement, Popup, Row};

const MOST_DIGITS: usize = 20;
/// More rows than any window has, so a list of a million levels need show no more.
const MOST_ROWS: usize = 200;

pub fn item(label: impl Into<String>, value: impl Into<String>) -> Row {
    Row::Item { label: label.into(), value: value.into() }
}

pub fn list(title: &str, rows: Vec<Row>, at: usize, note: &str, placement: Placement) -> Popup {
    Popup::List(List { title: title.into(), rows, at, note: note.into(), placement })
}

/// The row that `action` moves to from `at`, in a list that ends at `last`.
pub fn moved(action: Action, at: usize, last: usize) -> Option<usize> {
    match action {
        Action::Select(way) => Some(way.within(at, 1, last)),
        Action::Leaf(way) => Some(way.within(at, 10, last)),
        _ => None,
    }
}

/// Adds a character that `is_wanted` to a number, or takes one back. Says whether `action` was typing.
pub fn type_into(typed: &mut String, action: Action, is_wanted: impl Fn(&char) -> bool) -> bool {
    match action {
        Action::Character(c) => {
            typed.extend(Some(c).filter(|c| is_wanted(c) && typed.len() < MOST_DIGITS));
        }
        Action::Erase => _ = typed.pop(),
        _ => return false,
    }
    true
}

pub struct Help {
    rows: Vec<Row>,
    first: usize,
}

impl Help {
    /// The keys that work in those places, and then the movers.
    pub fn new(places: &[Place], session: &Session) -> Self {
        let mut rows = vec![
            Row::Heading("The picture".into()),
            item("T and P", "the troll, and the player that it hunts"),
            item("the panel", "why the troll will take its next step"),
            item("the 3x3 grid", "each step's score; the [chosen] one is in brackets"),
            item("off, none, diag", "refused: off its line or road, no crumb, a diagonal"),
            item("corner", "refused: a diagonal may not cut a wall's corner"),
            item("the mouse", "picks a troll or a tile; drags T, P and the timeline"),
        ];
        for (heading, bindings) in GROUPS {
            let mut working = bindings.iter().filter(|binding| binding.works_in(places)).peekable();
            rows.extend(working.peek().map(|_| Row::Heading((*heading).into())));
            rows.extend(working.map(|binding| item(binding.name, binding.help)));
        }
        rows.push(Row::Heading("Movers".into()));
        let movers = session.library.roster.movers();
        rows.extend(movers.iter().map(|mover| item(mover.kind().name, mover.kind().summary)));
        Self { rows, first: 0 }
    }
}

impl Mode for Help {
    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        let scroll = if let Action::Adjust(way) = action { Action::Leaf(way) } else { action };
        let last = self.rows.len().saturating_sub(session.view.list_rows);
        self.first = moved(scroll, self.first, last).unwrap_or(self.first);
        if action == Action::Help { Flow::Close } else { Flow::Ignored }
    }

    fn popup(&self, _: &Session) -> Option<Popup> {
        Some(list("help", self.rows.clone(), self.first, "", Placement::Page))
    }

    fn label(&self, action: Action, usual: &'static str, _: &Session) -> Label {
        match action {
            Action::Select(_) => Some("scroll"),
            _ => usual_label(action, usual).filter(|_| action != Action::Help),
        }
    }
}

pub struct LevelList {
    at: usize,
    typed: String,
}

impl LevelList {
    pub const fn at(place: usize) -> Self {
        Self { at: place, typed: String::new() }
    }

    fn first_listed(&self, session: &Session) -> usize {
        let last_start = session.library.count().saturating_sub(MOST_ROWS);
        self.at.saturating_sub(MOST_ROWS / 2).min(last_start)
    }
}

impl Mode for LevelList {
    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        let count = session.library.count();
        if let Some(at) = moved(action, self.at, count - 1) {
            *self = Self::at(at);
        } else if type_into(&mut self.typed, action, char::is_ascii_digit) {
            match self.typed.parse::<usize>() {
                Ok(number) if (1..=count).contains(&number) => self.at = number - 1,
                _ => self.typed.clear(),
            }
        } else if let Action::Pick(Some(row)) = action {
            session.open_level(self.first_listed(session) + row);
            return Flow::Close;
        } else if action == Action::Confirm {
            session.open_level(self.at);
        }
        Flow::Ignored
    }

    fn popup(&self, session: &Session) -> Option<Popup> {
        let row = |place: usize| match session.library.peek(place) {
            Ok(page) => {
                let movers: Vec<_> = page.cast().movers.iter().map(|it| it.kind().name).collect();
                let title = page.level().title.as_ref().unwrap_or(&page.name);
                item(format!("{:2} {title}", place + 1), movers.join(", "))
            }
            Err(name) => item(format!("{:2} {name}", place + 1), ""),
        };
        let first = self.first_listed(session);
        let rows = (first..session.library.count()).take(MOST_ROWS).map(row).collect();
        Some(list("levels", rows, self.at - first, "", Placement::Centre))
    }

    fn label(&self, action: Action, usual: &'static str, _: &Session) -> Label {
        (!matches!(action, Action::Adjust(_))).then_some(usual)
    }
}

#[derive(Default)]
pub struct OverlayList {
    at: usize,
}

impl Mode for OverlayList {
    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        let picked = if let Action::Pick(row) = action { row } else { None };
        self.at = moved(action, self.at, Overlay::ALL.len() - 1).or(picked).unwrap_or(self.at);
        if picked.is_some() || matches!(action, Action::Adjust(_)) {
            session.view.overlays.toggle(Overlay::ALL[self.at]);
        }
        Flow::Ignored
    }

    fn popup(&self, session: &Session) -> Option<Popup> {
        let state = |overlay| if session.view.overlays.shows(overlay) { "on" } else { "off" };
        let rows = Overlay::ALL.map(|overlay| item(overlay.name(), state(overlay)));
        Some(list("overlays", rows.into(), self.at, "", Placement::Aside))
    }

    fn label(&self, action: Action, usual: &'static str, _: &Session) -> Label {
        (!matches!(action, Action::Character(_) | Action::Confirm)).then_some(usual)
    }
}

#[derive(Default)]
pub struct GoTo {
    typed: String,
}

impl Mode for GoTo {
    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        type_into(&mut self.typed, action, char::is_ascii_digit);
        if action == Action::Confirm && !self.typed.is_empty() {
            session.page_mut().when = When::Tick(self.typed.parse().unwrap_or(Tick::MAX));
        }
        Flow::Ignored
    }

    fn popup(&self, _: &Session) -> Option<Popup> {
        Some(list(
            "go to",
            vec![item("tick", format!("{}_", self.typed))],
            0,
            "",
            Placement::Centre,
        ))
    }

    fn label(&self, action: Action, usual: &'static str, _: &Session) -> Label {
        (!matches!(action, Action::Select(_) | Action::Adjust(_))).then_some(usual)
    }
}

/// How each pane's run ends.
pub struct Comparison;

impl Mode for Comparison {
    fn act(&mut self, _: Action, _: &mut Session) -> Flow {
        Flow::Ignored
    }

    fn popup(&self, _: &Session) -> Option<Popup> {
        Some(Popup::Comparison)
    }
}
