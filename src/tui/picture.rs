//! From the screen's state to the scene that shows it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::action::{Action, Way};
use super::app::Mode;
use super::dialog::Kind;
use super::keys::{self, Binding};
use super::{App, menu, shapes};
use crate::view::{Easel, Guess, Hint, Layout, Notice, Scale, Scene, Study, Tone, Tool, Viewport};

impl App {
    pub fn draw(&mut self, area: Rect, buf: &mut Buffer) {
        self.area = area;
        self.with_scene(|scene| scene.render(area, buf));
    }

    /// Asks where things are on screen; none if the window is too small for anything.
    pub(super) fn measure<T>(&self, ask: impl FnOnce(&Scene, &Layout) -> Option<T>) -> Option<T> {
        self.with_scene(|scene| ask(scene, &Layout::of(scene, self.area)?))
    }

    pub(super) fn viewport(&self) -> Option<Viewport> {
        self.measure(|scene, layout| layout.viewport(scene, scene.focus))
    }

    fn with_scene<T>(&self, look_at: impl FnOnce(&Scene) -> T) -> T {
        let page = self.page();
        let stroke = self.editor.anchor.zip(self.cursor).map(|(start, end)| {
            let tool =
                if self.editor.tool == Tool::Block { Tool::Rectangle } else { self.editor.tool };
            shapes::stroke(tool, &page.level().grid, start, end)
                .iter()
                .flat_map(shapes::Run::tiles)
                .collect::<Vec<_>>()
        });
        let study = match self.mode {
            Mode::Watch => Study::Watch,
            Mode::Inside(done) => Study::Inside(done),
            Mode::Predict => Study::Predict(self.quiz()),
            Mode::Heat { .. } => Study::Heat(self.author.heat()),
            Mode::Edit => Study::Edit(Easel {
                brush: self.editor.brush,
                tool: self.editor.tool,
                stroke: stroke.as_deref().unwrap_or_default(),
                is_checked: !self.author.is_busy(),
            }),
        };
        let banner =
            self.files.banner(page).map(|text| Notice { tone: Tone::Error, text: text.into() });
        let popup = self.dialog.as_ref().map(|dialog| dialog.popup(self));
        look_at(&Scene {
            name: &page.name,
            place: (self.pages.len() > 1).then_some((self.current + 1, self.pages.len())),
            focus: page.focus,
            study,
            camera: page.camera,
            overlays: self.overlays,
            cursor: self.cursor,
            findings: self.author.findings(),
            status: &self.status(),
            notice: self.notice.as_ref().or(banner.as_ref()),
            hints: &self.hints(),
            popup: popup.as_ref(),
            ..Scene::new(page.level(), &page.cast().movers, self.snapshot(), self.look)
        })
    }

    fn status(&self) -> String {
        let pace = format!(
            "{} {}/s",
            if self.clock.is_playing() { "playing" } else { "paused" },
            self.clock.speed()
        );
        let doing = match self.mode {
            _ if self.files.is_saving() => "saving…".to_owned(),
            _ if !self.runner.has_arrived && !self.clock.is_playing() => {
                format!("working… {}", self.runner.reach)
            }
            Mode::Watch | Mode::Inside(_) => pace,
            Mode::Predict => "predicting".to_owned(),
            Mode::Heat { .. } => "heat map".to_owned(),
            Mode::Edit => "editing".to_owned(),
        };
        if self.page().is_edited() { format!("{doing}, unsaved") } else { doing }
    }

    /// The keys that work right now, the most useful first.
    fn hints(&self) -> Vec<Hint> {
        let places = self.places();
        let hint = |binding: &Binding| {
            let ((keys, label), &(_, action)) = (binding.hint?, binding.keys.first()?);
            let is_kept = matches!(action, Action::Back | Action::Help | Action::Quit);
            Some((action, Hint { keys, label: self.label(action, label)?, is_kept }))
        };
        let mut hints: Vec<_> =
            keys::bindings().filter(|binding| binding.works_in(&places)).filter_map(hint).collect();
        let least = Scale::Tiles(1).cells(&self.page().level().grid);
        let is_large = least.width > self.area.width / 2 + 8 || least.height + 8 > self.area.height;
        hints.sort_by_key(|&(action, _)| match action {
            Action::Click(_) => 0,
            Action::Point(_) if self.mode == Mode::Predict => 0,
            Action::Step(_) | Action::Point(_) | Action::Mover(_) | Action::Menu
                if self.mode == Mode::Edit =>
            {
                4
            }
            Action::Play | Action::Step(_) => 1,
            Action::Zoom(_) if is_large && self.mode == Mode::Watch => 2,
            _ => 3,
        });
        hints.into_iter().map(|(_, hint)| hint).collect()
    }

    /// What the footer calls `action` at this moment; none if it would do nothing.
    fn label(&self, action: Action, usual: &'static str) -> Option<&'static str> {
        let page = self.page();
        let dialog = self.dialog.as_ref();
        let kind = dialog.map(|dialog| dialog.kind);
        let is_pending = self.mode == Mode::Predict && self.quiz().guess == Guess::Pending;
        let is_watching = self.mode == Mode::Watch;
        let has_next_level = self.current + 1 < self.pages.len();
        let is_caught = || {
            self.snapshot()
                .is_some_and(|now| now.panes.iter().all(|pane| pane.frame.catcher.is_some()))
        };
        let works = match action {
            Action::Play if self.clock.is_playing() => return Some("pause"),
            Action::Play if is_watching && self.is_at_outcome() => return Some("replay"),
            Action::Click(Way::On) if usual == "show" => {
                return Some(if is_pending { usual } else { "next" });
            }
            Action::Click(_) => is_watching && self.is_at_outcome() && has_next_level,
            Action::Point(_) if self.cursor.is_some() => return Some("cursor"),
            Action::Point(_) if self.mode == Mode::Predict => return is_pending.then_some("guess"),
            Action::Point(_) => page.level().player_start().is_some() && !is_caught(),
            Action::Level(_) => self.pages.len() > 1,
            Action::Focus => page.cast().movers.len() > 1,
            Action::Undo => page.can_undo(),
            Action::Inside => is_watching && self.pane_to_step_inside().is_some(),
            Action::Predict | Action::Edit | Action::Heat => {
                is_watching || (action == Action::Heat && self.mode == Mode::Edit)
            }
            Action::Inspect => self.cursor.is_none(),
            Action::Select(_) if kind == Some(Kind::Help) => return Some("scroll"),
            Action::Select(_) => matches!(kind, Some(Kind::Menu | Kind::Levels | Kind::Overlays)),
            Action::Adjust(_) => matches!(kind, Some(Kind::Menu | Kind::Overlays)),
            Action::Digit(_) if kind == Some(Kind::Menu) => dialog
                .and_then(|dialog| menu::items(page).get(dialog.at).copied())
                .is_some_and(menu::Item::takes_digits),
            Action::Digit(_) => matches!(kind, Some(Kind::GoTo | Kind::Levels)),
            Action::Confirm => matches!(kind, None | Some(Kind::GoTo | Kind::Levels)),
            Action::Back => !is_watching || dialog.is_some() || self.cursor.is_some(),
            Action::Help => kind != Some(Kind::Help),
            _ => true,
        };
        works.then_some(usual)
    }
}
