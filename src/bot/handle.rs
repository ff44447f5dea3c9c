//! A bot during a run: what all of its processes have in common.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::BotCommand;
use super::breaker::BotBreaker;
use super::process::Process;
use crate::game::{Breaker, Outcome};
use crate::text::excerpt;
use crate::{Error, Result, Watch};

/// What an interpreter may need to load its libraries on a busy machine.
const START_UP: Duration = Duration::from_secs(5);

/// A program that plays as a breaker. Clones share their record of failures.
#[derive(Clone)]
pub(crate) struct Bot(Arc<Shared>);

struct Shared {
    command: BotCommand,
    move_timeout: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    failures_seen: HashSet<Outcome>,
    has_guessed: bool,
    writes_after_hit: bool,
}

impl Bot {
    /// Nothing is started yet.
    pub(crate) fn new(command: BotCommand, move_timeout: Duration) -> Self {
        Self(Arc::new(Shared { command, move_timeout, state: Mutex::default() }))
    }

    pub(crate) fn name(&self) -> &str {
        self.0.command.name()
    }

    /// Fails if the command cannot start.
    pub(crate) fn check(&self) -> Result<()> {
        self.process().map(drop)
    }

    /// A breaker for one worker. Its process starts with its first game, and ends when it is dropped.
    pub(crate) fn breaker(&self, watch: &Watch) -> Box<dyn Breaker + Send> {
        Box::new(BotBreaker::new(self.clone(), None, watch.clone()))
    }

    /// A breaker whose process has started already.
    pub(crate) fn started(&self, watch: &Watch) -> Result<Box<dyn Breaker + Send>> {
        Ok(Box::new(BotBreaker::new(self.clone(), Some(self.process()?), watch.clone())))
    }

    /// A program that has not started has done nothing wrong, so a failure here loses it no game.
    pub(super) fn process(&self) -> Result<Process> {
        Process::start(self.0.command.words()).map_err(|error| {
            let program = &self.0.command.words()[0];
            let is_path = program.contains(std::path::is_separator);
            let is_file = is_path && Path::new(program).is_file();
            let fix = match error.kind() {
                ErrorKind::NotFound if is_file => {
                    "the interpreter in its first line is missing, or that line ends in CRLF"
                }
                ErrorKind::NotFound if is_path => "there is no such file",
                ErrorKind::NotFound if program.starts_with("py") => {
                    "Python may be called `python3`, `python` or `py` on this system"
                }
                ErrorKind::NotFound => "check its name, and write a file in this folder as ./FILE",
                ErrorKind::WouldBlock | ErrorKind::OutOfMemory => {
                    "use fewer threads, or raise the system's limits"
                }
                _ => "make it executable, or name its interpreter, as in `python3 bot.py`",
            };
            let (name, program) = (self.name(), excerpt(program));
            Error::Invalid(format!("cannot start `{program}` for the bot `{name}`: {error}; {fix}"))
        })
    }

    pub(super) fn move_timeout(&self) -> Duration {
        self.0.move_timeout
    }

    /// The time for the first guess of a process: twice the time-out, and at least [`START_UP`] extra.
    /// A bot that has timed out and never guessed gets a second extra at most, so that it is soon retired.
    pub(super) fn start_timeout(&self) -> Duration {
        let state = self.state();
        let timeout = self.move_timeout();
        let mute = !state.has_guessed && state.failures_seen.contains(&Outcome::Timeout);
        timeout.saturating_add(if mute { timeout.min(START_UP / 5) } else { timeout.max(START_UP) })
    }

    pub(super) fn note_guess(&self) {
        self.state().has_guessed = true;
    }

    /// Whether it has been seen to write a line after a game was over.
    pub(super) fn writes_after_hit(&self) -> bool {
        self.state().writes_after_hit
    }

    /// Says whether this is the first time.
    pub(super) fn note_line_after_hit(&self) -> bool {
        !std::mem::replace(&mut self.state().writes_after_hit, true)
    }

    /// Says whether this is the first failure of its kind.
    pub(super) fn note_failure(&self, outcome: Outcome) -> bool {
        self.state().failures_seen.insert(outcome)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
