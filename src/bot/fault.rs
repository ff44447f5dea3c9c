//! What a bot can do wrong, in plain words.

use std::process::ExitStatus;
use std::time::Duration;

use crate::Error;
use crate::game::Outcome;

/// Why a bot did not solve a game.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("it exited; one process must play game after game, until its input ends")]
    Exited,
    #[error("it crashed with {0}")]
    Crashed(ExitStatus),
    #[error("it closed its standard output, where its guesses go")]
    ClosedOutput,
    #[error(
        "it was silent for {0:.1?}; flush the output after each guess (in Python: print(..., flush=True)), \
         or allow it more time"
    )]
    Silent(Duration),
    #[error("it wrote `{0}` and then nothing; end each guess with a line end, and flush the output")]
    UnfinishedLine(String),
    #[error("it does not read its standard input; read one line before each guess")]
    NotReading,
    #[error("it wrote a line of more than {0} bytes; end each guess with a line end")]
    EndlessLine(usize),
    #[error("it wrote bytes that are not UTF-8; write each guess as plain text")]
    NotText,
    #[error("its last line is not a legal guess: {0}")]
    Illegal(Error),
    #[error("it wrote `{0}` after some hit, so its guesses were out of step; after a hit, wait for `game`")]
    OutOfStep(String),
    #[error("it had not hit the secret after {0} guesses; use the answers to rule codes out")]
    OutOfTurns(usize),
    #[error("the run was interrupted")]
    Interrupted,
}

impl Fault {
    /// The outcome of the game; `None` if the bot is not to blame.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Exited | Self::Crashed(_) | Self::ClosedOutput => Some(Outcome::Crash),
            Self::Silent(_) | Self::UnfinishedLine(_) | Self::NotReading => Some(Outcome::Timeout),
            Self::EndlessLine(_) | Self::NotText | Self::Illegal(_) | Self::OutOfStep(_) => {
                Some(Outcome::IllegalGuess)
            }
            Self::OutOfTurns(_) => Some(Outcome::TurnLimit),
            Self::Interrupted => None,
        }
    }
}
