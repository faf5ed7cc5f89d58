//! The boxes that open over the picture, and what each one lists.

use super::keys::GROUPS;
use super::menu;
use super::{App, Page};
use crate::view::{List, Overlay, Placement, Popup, Row};

#[derive(Clone, Debug)]
pub struct Dialog {
    pub kind: Kind,
    /// The row that is lit, or in the help the first one shown.
    pub at: usize,
    pub typed: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Help,
    Menu,
    Levels,
    Overlays,
    GoTo,
    Comparison,
    AskToQuit,
    AskToOverwrite,
}

impl Kind {
    pub const fn is_question(self) -> bool {
        matches!(self, Self::AskToQuit | Self::AskToOverwrite)
    }
}

fn item(label: impl Into<String>, value: impl Into<String>) -> Row {
    Row::Item { label: label.into(), value: value.into() }
}

impl Dialog {
    pub fn popup(&self, app: &App) -> Popup {
        let list = |title: &str, rows, note: &str, placement| {
            Popup::List(List {
                title: title.into(),
                rows,
                at: self.at,
                note: note.into(),
                placement,
            })
        };
        match self.kind {
            Kind::Comparison => Popup::Comparison,
            Kind::Help => list("help", help(app), "", Placement::Page),
            Kind::Menu => {
                let (page, items) = (app.page(), menu::items(app.page()));
                let value = |(index, menu_item): (usize, &menu::Item)| match &self.typed[..] {
                    typed if index == self.at && !typed.is_empty() => {
                        item(menu_item.label(), format!("{typed}_"))
                    }
                    _ => item(menu_item.label(), menu_item.value(page)),
                };
                let note = items.get(self.at).map_or("", |lit| lit.help(page));
                list(
                    "what if",
                    items.iter().enumerate().map(value).collect(),
                    note,
                    Placement::Aside,
                )
            }
            Kind::Levels => {
                let row = |(page, number): (&Page, usize)| {
                    let movers: Vec<_> =
                        page.cast().movers.iter().map(|mover| mover.kind().name).collect();
                    item(
                        format!("{number:2} {}", page.level().title.as_ref().unwrap_or(&page.name)),
                        movers.join(", "),
                    )
                };
                list("levels", app.pages.iter().zip(1..).map(row).collect(), "", Placement::Centre)
            }
            Kind::Overlays => {
                let row = |overlay: Overlay| {
                    item(overlay.name(), if app.overlays.shows(overlay) { "on" } else { "off" })
                };
                list("overlays", Overlay::ALL.map(row).into(), "", Placement::Aside)
            }
            Kind::GoTo => {
                list("go to", vec![item("tick", format!("{}_", self.typed))], "", Placement::Centre)
            }
            Kind::AskToQuit => {
                let edited =
                    app.pages.iter().find(|page| page.is_edited()).map_or("", |page| &page.name);
                let note = format!(
                    "Your edits to {edited} are unsaved. Quit and lose them? y quits; n goes back."
                );
                list("unsaved edits", Vec::new(), &note, Placement::Centre)
            }
            Kind::AskToOverwrite => {
                let note = "Another program has changed this file on disk. Overwrite its changes? y overwrites; \
                            n goes back, and S there saves your edits as a new file.";
                list("changed on disk", Vec::new(), note, Placement::Centre)
            }
        }
    }
}

/// The keys that work where the help was opened, and then the movers.
fn help(app: &App) -> Vec<Row> {
    let places = app.mode_places();
    let mut rows = vec![
        Row::Heading("The picture".into()),
        item("T and P", "the troll, and the player that it hunts"),
        item("the panel", "why the troll will take its next step"),
        item("the 3x3 grid", "each step's score; the [chosen] one is in brackets"),
        item("off, none, diag", "refused: off its line or road, no crumb, a diagonal"),
        item("corner", "refused: a diagonal may not cut a wall's corner"),
        item("the mouse", "inspects tiles, and drags T, P and the timeline"),
    ];
    for (heading, bindings) in GROUPS {
        let mut working = bindings.iter().filter(|binding| binding.works_in(&places)).peekable();
        rows.extend(working.peek().map(|_| Row::Heading((*heading).into())));
        rows.extend(working.map(|binding| item(binding.name, binding.help)));
    }
    rows.push(Row::Heading("Movers".into()));
    rows.extend(
        app.roster.movers().iter().map(|mover| item(mover.kind().name, mover.kind().summary)),
    );
    rows
}
