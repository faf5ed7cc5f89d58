//! What `check` finds, kept up with a level that is being edited, here or in another program.

use std::sync::Arc;

use crate::analysis::{Finding, findings};
use crate::jobs::Job;
use crate::level::{Level, LevelError};
use crate::screen::session::Session;

#[derive(Default)]
pub struct Checker {
    /// The drawing that the findings are for, or soon will be.
    checked: Option<Arc<Level>>,
    pub job: Option<Job<Vec<Finding>>>,
    pub findings: Vec<Finding>,
}

impl Checker {
    /// Says whether there are new findings.
    pub fn refresh(&mut self, session: &mut Session) -> bool {
        let mut level = Arc::clone(&session.page().version().drawing);
        if self.checked.replace(Arc::clone(&level)).is_none_or(|last| !Arc::ptr_eq(&last, &level)) {
            let (atlas, roster) = (session.live.atlas_of(&level), session.library.roster.clone());
            // A lesson's `expect` lines prove its point, which a student is meant to paint away.
            if session.page().file.is_none() {
                Arc::make_mut(&mut level).settings.expect.clear();
            }
            let ignored = session.page().ignored.iter().map(ignored_line).collect();
            let check = async move || {
                [ignored, findings(&level, atlas.get().await, &roster).await].concat()
            };
            self.job = Some(Job::start(&session.host.jobs, check));
        }
        Job::collect(&mut self.job).map(|found| self.findings = found).is_some()
    }
}

fn ignored_line(error: &LevelError) -> Finding {
    let line = error.place.as_ref().map_or(0, |place| place.line);
    Finding { message: format!("line {line}: {}", error.message), ..error.clone().into() }
}
