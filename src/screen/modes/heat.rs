//! The heat map: the mover in focus, run from every tile.

use std::sync::Arc;

use super::edit::Edit;
use super::mode::{Flow, Label, Mode, usual_label};
use crate::analysis::{HeatMap, Progress, heat};
use crate::grid::Pos;
use crate::jobs::Job;
use crate::level::{Level, When};
use crate::screen::action::{Action, Way};
use crate::screen::keys::Place;
use crate::screen::session::Session;

use crate::view::{Scene, Study, WORST_STARTS};

#[derive(Default)]
pub struct Heat {
    /// The level and the pane that the job is for.
    subject: Option<(Arc<Level>, usize)>,
    job: Option<Job<HeatMap>>,
    progress: Arc<Progress>,
}

impl Mode for Heat {
    fn place(&self) -> Place {
        Place::Heat
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Flow {
        match (action, session.view.cursor) {
            (Action::Worst(way), _) => go_to_worst(way, session),
            (Action::Press(tile, _), _) | (Action::Confirm, Some(tile)) => {
                open_start(tile, session)
            }
            (Action::Heat | Action::Back, _) => Flow::Close,
            (Action::Edit, _) => Flow::Switch(Some(Box::<Edit>::default())),
            _ => Flow::Ignored,
        }
    }

    fn refresh(&mut self, session: &mut Session) -> bool {
        let (page, jobs) = (session.page(), Arc::clone(&session.host.jobs));
        let (level, focus, cast) = (Arc::clone(page.level()), page.focus, page.cast().clone());
        let is_under_way =
            self.subject.as_ref().is_some_and(|(it, pane)| is_current(it, *pane, session));
        if heat_map(session).is_some() {
            *self = Self::default();
            return false;
        } else if !is_under_way {
            let (atlas, progress) = (session.live.atlas_of(&level), Arc::<Progress>::default());
            (self.subject, self.progress) =
                (Some((Arc::clone(&level), focus)), Arc::clone(&progress));
            self.job = Some(Job::start(&session.host.jobs, async move || {
                let setup = cast.setup(&level, atlas.get().await, &cast.movers[focus]);
                heat(&level, &setup, &progress, &jobs).await
            }));
        } else if let Some(map) = Job::collect(&mut self.job) {
            session.kept.heat = Some((level, focus, map));
        }
        true
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn dress<'a>(&'a self, session: &'a Session, scene: &mut Scene<'a>) {
        let progress = (self.progress.done(), self.progress.total());
        scene.study = Study::Heat(heat_map(session).ok_or(progress));
    }

    fn status(&self, _: &Session) -> String {
        "heat map".into()
    }

    fn label(&self, action: Action, usual: &'static str, _: &Session) -> Label {
        usual_label(action, usual).or((action == Action::Confirm).then_some(usual))
    }
}

fn is_current(level: &Arc<Level>, pane: usize, session: &Session) -> bool {
    Arc::ptr_eq(level, session.page().level()) && pane == session.page().focus
}

fn heat_map(session: &Session) -> Option<&HeatMap> {
    let (level, pane, map) = session.kept.heat.as_ref()?;
    is_current(level, *pane, session).then_some(map)
}

fn go_to_worst(way: Way, session: &mut Session) -> Flow {
    let Some(worst) = heat_map(session).map(|map| map.worst(WORST_STARTS)) else {
        return Flow::Done;
    };
    let now = worst.iter().position(|start| Some(start.at) == session.view.cursor);
    match worst.get(now.map_or(0, |now| way.round(now, worst.len()))).map(|start| start.at) {
        Some(tile) => session.put_cursor(tile),
        None => session.say("No start fails, or makes a detour worth naming."),
    }
    Flow::Done
}

/// Opens the run that the heat map made from that tile.
fn open_start(tile: Pos, session: &mut Session) -> Flow {
    let start = heat_map(session).and_then(|map| map.nearest(tile)).map_or(tile, |start| start.at);
    session.view.cursor = Some(tile);
    let page = session.page_mut();
    if !page.level().grid.is_open(start) {
        session.say("No troll can start here.");
        return Flow::Done;
    }
    page.change(None, |version| version.tweaks.from = vec![start]);
    (page.camera.centre, page.when) = (None, When::Tick(0));
    session.say(format!("The troll now starts at {start}. Press space to play, e to mend the map, or u to put it back."));
    Flow::Switch(None)
}
