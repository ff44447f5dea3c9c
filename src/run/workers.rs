//! Doing tasks side by side, and handing over their results in order.

use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::plan::cost::{Cost, MILLISECOND};
use crate::{Error, Result};

/// From this cost on, a task keeps all threads busy by itself.
pub(super) const HEAVY: Cost = 50 * MILLISECOND;

/// A result, with the computing time that it took.
pub(super) struct Timed<R> {
    pub result: R,
    pub seconds: f64,
}

/// A pool of its own: the caller waits for results, and may itself be the only thread of another.
pub(super) struct Workers(ThreadPool);

impl Workers {
    /// As many as the caller's pool has.
    pub(super) fn new() -> Result<Self> {
        ThreadPoolBuilder::new()
            .num_threads(rayon::current_num_threads())
            .build()
            .map(Self)
            .map_err(no_thread)
    }

    /// Gives each task one thread. `emit` gets each result as soon as all earlier ones are in; the
    /// caller bounds the memory for those that wait. It ends at the first error.
    pub(super) fn run<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> Result<R> + Sync,
        mut emit: impl FnMut(Timed<R>) -> Result<()>,
    ) -> Result<()> {
        if tasks.is_empty() {
            return Ok(());
        }
        let results = Mutex::new(Vec::from_iter(tasks.iter().map(|_| None)));
        let results = || results.lock().unwrap_or_else(PoisonError::into_inner);
        // One queue, unlike a parallel iterator, starts the tasks in their order.
        let queue = Mutex::new(tasks.into_iter().enumerate());
        let do_next = || {
            let (index, task) = queue.lock().ok()?.next()?;
            let result = timed(|| work(task));
            Some(result.map(|result| results()[index] = Some(result)))
        };

        let take = |index: usize| results().get_mut(index)?.take();
        let mut next = 0;
        self.repeat(&do_next, &mut || {
            while let Some(result) = take(next) {
                emit(result)?;
                next += 1;
            }
            Ok(())
        })
    }

    /// Lets each thread repeat `step` until that gives `None`. The caller does `after_step` after each.
    fn repeat(
        &self,
        step: &(dyn Fn() -> Option<Result<()>> + Sync),
        after_step: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()> {
        let (sender, steps) = mpsc::channel();
        self.0.in_place_scope(|scope| {
            scope
                .spawn_broadcast(move |_, _| while step().is_some_and(|ended| sender.send(ended).is_ok()) {});
            // Returning closes the channel, which stops the threads.
            steps.into_iter().try_for_each(|ended| ended.and_then(|()| after_step()))
        })
    }

    /// As [`run`](Self::run), but a heavy task gets all threads.
    pub(super) fn run_by_cost<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = (T, Cost)>,
        work: impl Fn(T) -> Result<R> + Sync,
        mut emit: impl FnMut(Timed<R>) -> Result<()>,
    ) -> Result<()> {
        let mut light = Vec::new();
        for (task, cost) in tasks {
            if cost < HEAVY {
                light.push(task);
                continue;
            }
            self.run(std::mem::take(&mut light), &work, &mut emit)?;
            emit(timed_on_all_threads(|| self.0.install(|| work(task)))?)?;
        }
        self.run(light, work, emit)
    }
}

pub(crate) fn no_thread(cause: rayon::ThreadPoolBuildError) -> Error {
    Error::Failed(format!("cannot start a thread: {cause}; use fewer threads, or allow more memory"))
}

fn timed<R>(work: impl FnOnce() -> Result<R>) -> Result<Timed<R>> {
    let started = Instant::now();
    let result = work()?;
    Ok(Timed { result, seconds: started.elapsed().as_secs_f64() })
}

pub(super) fn timed_on_all_threads<R>(work: impl FnOnce() -> Result<R>) -> Result<Timed<R>> {
    let Timed { result, seconds } = timed(work)?;
    Ok(Timed { result, seconds: seconds * rayon::current_num_threads() as f64 })
}
