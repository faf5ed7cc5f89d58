//! The thread that replays runs and looks ahead to their outcomes.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::worker::{AtlasCache, Waker};
use crate::cancel::Cancel;
use crate::level::{Level, Route, Tick};
use crate::sim::{Cast, Setup, Snapshot, Stage, Tools, When};

/// The thread looks for a new request this often. A small run is finished within the first slice.
const SLICE: Duration = Duration::from_millis(10);
const BETWEEN_REPORTS: Duration = Duration::from_millis(120);
/// How long a key may wait for an idle thread, so that quick work is never seen half done.
const GRACE: Duration = Duration::from_millis(40);
/// A few bytes of every tick are kept, so a run on screen can't be endless.
const MOST_TICKS: Tick = 10_000_000;

/// What the screen wants to show.
#[derive(Clone, Debug)]
pub struct Request {
    /// Changes whenever anything but the route or the moment does.
    pub run: u64,
    pub level: Arc<Level>,
    pub cast: Cast,
    pub when: When,
}

struct Order {
    number: u64,
    request: Request,
    cancel: Cancel,
}

struct Reply {
    number: u64,
    snapshot: Option<Snapshot>,
    reach: Tick,
    has_arrived: bool,
    is_complete: bool,
}

/// The screen's end of the thread.
pub struct Runner {
    orders: Sender<Order>,
    replies: Receiver<Reply>,
    latest: Option<Request>,
    number: u64,
    cancel: Cancel,
    /// The last one worked out, which stays on screen until the next is.
    pub snapshot: Option<Snapshot>,
    pub reach: Tick,
    /// Whether `snapshot` is the moment that was asked for.
    pub has_arrived: bool,
    /// Whether, besides, every outcome is known.
    pub is_complete: bool,
}

impl Runner {
    pub fn new(atlases: AtlasCache, wake: Waker) -> Self {
        let ((orders, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            serve(&inbox, &atlases, |reply| {
                outbox.send(reply).ok();
                wake();
            });
        });
        let (latest, number, cancel, snapshot, reach) = Default::default();
        Self {
            orders,
            replies,
            latest,
            number,
            cancel,
            snapshot,
            reach,
            has_arrived: true,
            is_complete: true,
        }
    }

    /// Asks for that moment, unless it has been asked for already.
    pub fn request(&mut self, request: Request) {
        match &self.latest {
            Some(last) if last.run != request.run => std::mem::take(&mut self.cancel).cancel(),
            Some(last) if last.when == request.when && Arc::ptr_eq(&last.level, &request.level) => {
                return;
            }
            _ => {}
        }
        let was_idle = self.is_complete;
        (self.number, self.has_arrived, self.is_complete) = (self.number + 1, false, false);
        self.latest = Some(request.clone());
        self.orders.send(Order { number: self.number, request, cancel: self.cancel.clone() }).ok();

        let deadline = Instant::now() + GRACE;
        while was_idle
            && !self.is_complete
            && let Ok(reply) =
                self.replies.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            self.accept(reply);
        }
    }

    /// Takes in what the thread has sent, and says whether there was anything.
    pub fn collect(&mut self) -> bool {
        let replies: Vec<Reply> = self.replies.try_iter().collect();
        let is_news = !replies.is_empty();
        for reply in replies {
            self.accept(reply);
        }
        is_news
    }

    fn accept(&mut self, reply: Reply) {
        if reply.number == self.number {
            self.snapshot = reply.snapshot.or(self.snapshot.take());
            (self.reach, self.has_arrived, self.is_complete) =
                (reply.reach, reply.has_arrived, reply.is_complete);
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn serve(inbox: &Receiver<Order>, atlases: &AtlasCache, send: impl Fn(Reply)) {
    let mut tools = Tools::default();
    let mut staged: Option<(u64, Route, Stage)> = None;
    let mut next = inbox.recv().ok();
    while let Some(order) = inbox.try_iter().last().or(next.take()) {
        let Request { run, level, cast, .. } = &order.request;
        let route = level.route();
        // A stage that was cancelled is spoilt, even if its run is asked for again.
        let was_cancelled =
            std::mem::replace(&mut tools.cancel, order.cancel.clone()).is_cancelled();
        let stage =
            match staged.take().filter(|(staged_run, ..)| staged_run == run && !was_cancelled) {
                Some((_, same, stage)) if same == route => stage,
                Some((.., mut stage)) => {
                    stage.reroute(&route);
                    stage
                }
                None => {
                    let atlas = atlases.of(level);
                    let setups = cast.setups(level, &atlas);
                    Stage::new(
                        setups.map(|setup| Setup { ticks: setup.ticks.min(MOST_TICKS), ..setup }),
                        &mut tools,
                    )
                }
            };
        let (.., stage) = staged.insert((*run, route, stage));
        next = work(&order, stage, &mut tools, inbox, &send).or_else(|| inbox.recv().ok());
    }
}

/// Goes to the moment and then on to the outcomes. Gives the next order, if one interrupts.
fn work(
    order: &Order,
    stage: &mut Stage,
    tools: &mut Tools,
    inbox: &Receiver<Order>,
    send: impl Fn(Reply),
) -> Option<Order> {
    let (mut tick, mut is_shown, mut reported) = (None, false, Instant::now());
    loop {
        let started = Instant::now();
        while !(tick.is_some() && stage.is_complete()) && started.elapsed() < SLICE {
            match tick {
                None => tick = stage.approach(order.request.when, tools),
                Some(_) => stage.look_ahead(tools),
            }
        }
        let is_complete = tick.is_some() && stage.is_complete();
        if order.cancel.is_cancelled() {
            return None;
        }
        if is_complete || is_shown != tick.is_some() || reported.elapsed() > BETWEEN_REPORTS {
            // On the way to an end that is not yet known, showing how far it has got is the progress.
            let on_the_way = (!matches!(order.request.when, When::Tick(_))).then(|| stage.reach());
            let snapshot = tick.or(on_the_way).map(|tick| stage.snapshot(tick, tools));
            (is_shown, reported) = (tick.is_some(), Instant::now());
            send(Reply {
                number: order.number,
                snapshot,
                reach: stage.reach(),
                has_arrived: is_shown,
                is_complete,
            });
        }
        let interruption = inbox.try_recv().ok();
        if is_complete || interruption.is_some() {
            return interruption;
        }
    }
}
