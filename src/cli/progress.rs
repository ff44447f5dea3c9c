//! Connects a [`Watch`] to the terminal: a progress bar, notices, and Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::advice::worded;
use super::signals::Listening;
pub(super) use crate::terminal::notice;
use crate::{Error, Result, Watch};

const STEPS: u64 = 10_000;
const TICK: Duration = Duration::from_millis(50);

/// Quick work ends before a bar would be worth drawing.
const BAR_DELAY: Duration = Duration::from_millis(500);

/// A watch for work that has nothing to save when it is interrupted: notices, and no bar.
pub(super) fn notices() -> Watch {
    Watch::with_advice(|text, advice| notice(&worded(text, advice)))
}

/// Does `work` under a progress bar, if standard error is a terminal. The first Ctrl-C or SIGTERM
/// cancels the watch, so that the work can save what it has. A second one ends the program at once.
pub(super) fn watched<T>(work: impl FnOnce(&Watch) -> Result<T>) -> Result<T> {
    let mut result = Err(Error::Interrupted);
    let has_heard_signal = under_a_bar(Box::new(|watch| result = work(watch)))?;
    // A signal is not lost on work that was about to end.
    result.and_then(|done| if has_heard_signal { Err(Error::Interrupted) } else { Ok(done) })
}

/// Returns whether a signal came.
fn under_a_bar(work: Box<dyn FnOnce(&Watch) + '_>) -> Result<bool> {
    let bar = ProgressBar::new(STEPS);
    if let Ok(style) = ProgressStyle::with_template("{bar:24} {percent:>3}% {prefix}  {wide_msg}") {
        bar.set_style(style);
    }
    let shared = bar.clone();
    let watch = Watch::with_advice(move |text, advice| shared.suspend(|| notice(&worded(text, advice))));
    let listening = Listening::start(&watch)?;
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let (bar, watch, listening) = (&bar, &watch, &listening);
        // Without a thread to spare, the work goes on without a bar.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || follow(bar, watch, listening, &done));
        let _working = working;
        work(watch);
        Ok(listening.has_heard())
    })
}

/// Keeps the bar up to date until the work is `done`.
fn follow(bar: &ProgressBar, watch: &Watch, listening: &Listening, done: &mpsc::Receiver<()>) {
    let started = Instant::now();
    while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        // Not in the handler itself: `timeout` sends its one signal twice in the same instant.
        if listening.has_heard() {
            listening.give_up();
        }
        if started.elapsed() < BAR_DELAY {
            continue;
        }
        let progress = watch.progress();
        if progress > 0.005 {
            let left = started.elapsed().mul_f64((1.0 - progress) / progress);
            bar.set_prefix(format!("about {} left", HumanDuration(left)));
        }
        bar.set_message(watch.status());
        bar.set_position((progress * STEPS as f64) as u64);
    }
    bar.finish_and_clear();
}
