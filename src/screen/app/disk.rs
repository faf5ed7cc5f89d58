//! News from the disk, as notices, questions and reloaded levels.

use super::{App, Exit};
use crate::screen::Page;
use crate::screen::modes::{Question, SaveAs};
use crate::screen::saving::News;

impl App {
    pub(super) fn attend_to_disk(&mut self) -> bool {
        let mut has_changed = false;
        while let Some(news) = self.session.disk.advance(
            &mut self.session.library,
            &self.session.host,
            self.session.now,
        ) {
            has_changed = true;
            match news {
                News::Saved(text) => self.session.say(text),
                News::Failed(why) => self.session.warn(format!(
                    "Not saved: {why}. Nothing on disk or on screen has changed, and S saves somewhere else."
                )),
                News::Warning(text) => self.session.warn(text),
                News::Conflict(save) => self.open(Question::Overwrite(save)),
                News::NoPlace(save, why) => self.open(SaveAs::new(save, format!("Not saved. {why}"))),
                News::Recoverable(page, kept) => self.open(Question::Recover(page, kept)),
                News::ReadyToQuit if self.session.library.pages.iter().any(Page::is_edited) => {
                    self.open(Question::Quit);
                }
                News::ReadyToQuit => self.exit = Some(Exit::Quit),
            }
        }
        // The offer of recovered edits needs a level, and mustn't push another question aside.
        if !self.session.page().is_in_doubt() && !self.top().place().is_dialog() {
            self.session.disk.look_for_recovery(&self.session.library, &self.session.host);
        }
        let session = &mut self.session;
        let Some((path, _)) = session.page().file.clone().filter(|_| !session.disk.is_saving())
        else {
            return has_changed;
        };
        let is_reloaded = session.library.reload(&path);
        if is_reloaded {
            session.view.notice = None;
            session.hold_outcome();
        }
        has_changed | is_reloaded
    }
}
