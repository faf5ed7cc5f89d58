//! The what-if menu: its rows, and what changing each one does.

use super::dialogs::{item, list, moved, type_into};
use super::mode::{Flow, Label, Mode};
use crate::level::{Key, Settings, Takes};
use crate::movers::{MoverOption, MoverSpec, Roster, Value, Values};
use crate::screen::action::{Action, Way};
use crate::screen::page::NO_LEADER;
use crate::screen::page::{Gesture, Page};
use crate::screen::session::Session;

use crate::view::{MOST_PANES, Placement, Popup};

#[derive(Default)]
pub struct Menu {
    at: usize,
    /// A number takes effect as it is typed.
    typed: String,
}

impl Mode for Menu {
    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        let all = items(session.page());
        let (at, way) = match action {
            Action::Pick(Some(row)) => (row, Some(Way::On)),
            Action::Adjust(way) => (self.at, Some(way)),
            _ => (self.at, None),
        };
        let Some(&lit) = all.get(at) else { return Flow::Close };
        if let Some(way) = way {
            lit.adjust(way, session);
            // Another pane's mover may have more options, or fewer, above this row.
            let at = items(session.page()).iter().position(|&other| other == lit).unwrap_or(0);
            *self = Self { at, ..Self::default() };
        } else if let Some(at) = moved(action, at, all.len() - 1) {
            *self = Self { at, ..Self::default() };
        } else if lit.takes_digits() && type_into(&mut self.typed, action, |_| true) {
            session.hold_moment();
            let roster = session.library.roster.clone();
            lit.set(&self.typed, Some(Gesture::Typing), session.page_mut(), &roster);
        }
        Flow::Ignored
    }

    fn popup(&self, session: &Session) -> Option<Popup> {
        let (page, all) = (session.page(), items(session.page()));
        let row = |(index, it): (usize, &Item)| match &self.typed[..] {
            typed if index == self.at && !typed.is_empty() => item(it.label(), format!("{typed}_")),
            _ => item(it.label(), it.value(page)),
        };
        let note = all.get(self.at).map_or("", |lit| lit.help(page));
        Some(list(
            "menu: what if",
            all.iter().enumerate().map(row).collect(),
            self.at,
            note,
            Placement::Aside,
        ))
    }

    fn label(&self, action: Action, usual: &'static str, session: &Session) -> Label {
        let works = match action {
            Action::Character(_) => items(session.page()).get(self.at)?.takes_digits(),
            _ => action != Action::Confirm,
        };
        works.then_some(usual)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Mover,
    Option(&'static MoverOption),
    Panes,
    Focus,
    Leader,
    Setting(Key),
}

fn items(page: &Page) -> Vec<Item> {
    let mut settings: Vec<_> =
        Key::ALL.into_iter().filter(|key| key.menu_row().is_some()).collect();
    settings.sort_by_key(|key| key.menu_row());
    let mut items = vec![Item::Mover];
    items.extend(mover(page).kind().options.iter().map(Item::Option));
    items.push(Item::Panes);
    items.extend((page.cast().movers.len() > 1).then_some(Item::Focus));
    items.extend(settings.into_iter().map(Item::Setting));
    items.push(Item::Leader);
    items
}

fn mover(page: &Page) -> &MoverSpec {
    &page.cast().movers[page.focus]
}

impl Item {
    fn label(self) -> String {
        match self {
            Self::Mover => "mover".into(),
            Self::Option(option) => format!("  {}", option.name),
            Self::Panes => "panes".into(),
            Self::Focus => "  in focus".into(),
            Self::Leader => "leader".into(),
            Self::Setting(key) => key.name().into(),
        }
    }

    fn help(self, page: &Page) -> &'static str {
        match self {
            Self::Mover => mover(page).kind().summary,
            Self::Option(option) => option.help,
            Self::Panes => "how many movers run side by side",
            Self::Focus => "the pane whose mover this menu changes",
            Self::Leader => "the first troll runs this, and drops the crumbs",
            Self::Setting(key) => key.menu_row().map_or("", |(_, help)| help),
        }
    }

    fn value(self, page: &Page) -> String {
        let (level, cast) = (page.level(), page.cast());
        match self {
            Self::Mover => mover(page).kind().name.into(),
            Self::Option(option) => mover(page).value(option).to_string(),
            Self::Panes => cast.movers.len().to_string(),
            Self::Focus => (page.focus + 1).to_string(),
            Self::Leader => {
                cast.leader.as_ref().map_or(NO_LEADER, |leader| leader.kind().name).into()
            }
            Self::Setting(Key::Ticks) if level.settings.ticks.is_none() => {
                cast.default_ticks(mover(page), level, level.grid.open_tiles()).to_string()
            }
            Self::Setting(key) if level.settings.has(key) => level.settings.values(key).concat(),
            Self::Setting(key) => Settings::default().with_defaults().values(key).concat(),
        }
    }

    fn takes_digits(self) -> bool {
        match self {
            Self::Setting(key) => matches!(key.flag(), Some((Takes::Number(_), _))),
            _ => matches!(self, Self::Option(MoverOption { values: Values::Number { .. }, .. })),
        }
    }

    /// Changes it to the next or the previous value, and shows the same tick under the new rule.
    pub fn adjust(self, way: Way, session: &mut Session) {
        session.hold_moment();
        let (roster, page) = (&session.library.roster.clone(), session.page_mut());
        let (focus, now) = (page.focus, self.value(page));
        let next_of = |values: Vec<String>| {
            let index = values.iter().position(|value| *value == now).unwrap_or(0);
            values[way.round(index, values.len())].clone()
        };
        let movers = || roster.movers().into_iter().map(|mover| mover.to_string());
        let next = match self {
            Self::Mover => next_of(movers().collect()),
            Self::Leader => next_of([NO_LEADER.to_owned()].into_iter().chain(movers()).collect()),
            Self::Focus => return page.focus = way.round(focus, page.cast().movers.len()),
            Self::Panes => return adjust_panes(way, page, roster),
            Self::Option(MoverOption { values: Values::Words(words), .. }) => {
                next_of(words.iter().map(ToString::to_string).collect())
            }
            Self::Option(MoverOption { values: Values::Number { step, .. }, .. }) => {
                (now.parse().unwrap_or(0.0) + step * way.sign() as f64).to_string()
            }
            Self::Setting(key) => match key.flag() {
                Some((Takes::Number(step), _)) => {
                    let step = i128::from(step) * way.sign() as i128;
                    (now.parse::<i128>().unwrap_or(0) + step).to_string()
                }
                Some((takes, _)) => next_of(takes.choices().into_iter().map(Into::into).collect()),
                None => return,
            },
        };
        self.set(&next, None, page, roster);
    }

    /// Does nothing with a value that it can't take.
    fn set(self, text: &str, gesture: Option<Gesture>, page: &mut Page, roster: &Roster) {
        let focus = page.focus;
        let put = |page: &mut Page, mover: MoverSpec| {
            page.change_cast(gesture, |cast| cast.movers[focus] = mover);
        };
        match self {
            Self::Mover => roster.parse(text).into_iter().for_each(|mover| put(page, mover)),
            Self::Option(option) => {
                if let Some(value) =
                    option.parse(text).filter(|&value: &Value| value != mover(page).value(option))
                {
                    put(page, mover(page).with(option, value));
                }
            }
            Self::Leader => page.change_cast(gesture, |cast| cast.leader = roster.parse(text).ok()),
            Self::Setting(key) => {
                let mut tweaks = page.version().tweaks.clone();
                if tweaks.set(key, text).is_ok() {
                    page.change(gesture, |version| version.tweaks = tweaks);
                }
            }
            Self::Panes | Self::Focus => {}
        }
    }
}

/// A new pane gets the next mover that isn't on screen, and the focus.
fn adjust_panes(way: Way, page: &mut Page, roster: &Roster) {
    let (shown, focus) = (page.cast().movers.clone(), page.focus);
    match way {
        Way::Back if shown.len() > 1 => page.change_cast(None, |cast| _ = cast.movers.pop()),
        Way::On if shown.len() < MOST_PANES => {
            let movers = roster.movers();
            let after = movers
                .iter()
                .cycle()
                .skip_while(|mover| mover.kind().name != shown[focus].kind().name);
            let new = after.take(movers.len()).find(|mover| !shown.contains(mover)).cloned();
            page.change_cast(None, |cast| cast.movers.extend(new));
            page.focus = page.cast().movers.len() - 1;
        }
        _ => {}
    }
}
