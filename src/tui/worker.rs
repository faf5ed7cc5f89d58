//! Slow work on another thread, so that no key waits for it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crate::cancel::Cancel;
use crate::level::Level;
use crate::search::Atlas;

/// Tells the event loop that there is something to collect.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

type Job<T> = Box<dyn FnOnce(&Cancel) -> Option<T> + Send>;

/// Does one job at a time. A new one cancels the last, whose result no one wants any more.
pub struct Worker<T> {
    jobs: Sender<(Job<T>, Cancel, Sender<T>)>,
    current: Option<(Cancel, Receiver<T>)>,
}

impl<T: Send + 'static> Worker<T> {
    pub fn new(wake: Waker) -> Self {
        let (jobs, queue) = mpsc::channel::<(Job<T>, Cancel, Sender<T>)>();
        thread::spawn(move || {
            for (job, cancel, reply) in queue.iter().filter(|(_, cancel, _)| !cancel.is_cancelled())
            {
                if job(&cancel).is_some_and(|result| reply.send(result).is_ok()) {
                    wake();
                }
            }
        });
        Self { jobs, current: None }
    }

    pub fn start(&mut self, job: impl FnOnce(&Cancel) -> Option<T> + Send + 'static) {
        self.cancel();
        let (cancel, (reply, result)) = (Cancel::default(), mpsc::channel());
        self.jobs.send((Box::new(job), cancel.clone(), reply)).ok();
        self.current = Some((cancel, result));
    }

    /// The result of the latest job, once.
    pub fn collect(&mut self) -> Option<T> {
        let result = self.current.as_ref()?.1.try_recv();
        if !matches!(result, Err(mpsc::TryRecvError::Empty)) {
            self.current = None;
        }
        result.ok()
    }
}

impl<T> Worker<T> {
    pub const fn is_busy(&self) -> bool {
        self.current.is_some()
    }

    pub fn cancel(&mut self) {
        if let Some((cancel, _)) = self.current.take() {
            cancel.cancel();
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// The atlas of the level that was worked on last, which all the workers share.
#[derive(Clone, Default)]
pub struct AtlasCache(Arc<Mutex<Option<Arc<Atlas>>>>);

impl AtlasCache {
    pub fn of(&self, level: &Level) -> Arc<Atlas> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let atlas = kept
            .take()
            .filter(|atlas| atlas.suits(level))
            .unwrap_or_else(|| Arc::new(Atlas::new(level)));
        Arc::clone(kept.insert(atlas))
    }
}
