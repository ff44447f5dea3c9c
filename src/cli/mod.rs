//! The command line: one short file for each command, and the flags that they share.

mod advice;
mod analysis_writer;
mod conclusion;
mod dry_run;
mod flags;
mod game_search;
mod progress;
mod request;
mod signals;
mod values;
#[cfg(windows)]
mod wildcards;

mod analyse;
mod check_bot;
mod compare;
mod eval;
mod merge;
mod moo;
mod play;
mod plot;
mod report;
mod run;
mod solve;
mod strategies;
mod summary;
mod sweep;

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::kernel::Kernel;
use crate::terminal::print;
use crate::{Error, Result};

/// Compare Mastermind and Bulls-and-Cows strategies
#[derive(Parser)]
#[command(name = "mmlab", after_help = "Example:\n  mmlab run -n 2..4 -k 4..8")]
enum Command {
    /// The whole experiment: games, exact figures, charts, a report and the verdict
    Run(run::Args),
    /// Play games, and write a row for each
    Sweep(sweep::Args),
    /// Exact figures over all secrets, with no row for each game
    Eval(eval::Args),
    /// Means, intervals and histograms from games files
    Summary(summary::Args),
    /// One breaker against another, cell by cell
    Compare(compare::Args),
    /// Draw charts from games, summary and optimum files
    Plot(plot::Args),
    /// Write the report as HTML and LaTeX
    Report(report::Args),
    /// Find optimal strategies, and prove them
    Solve(solve::Args),
    /// Grade each guess of a game against perfect play
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Join the shards of a run
    Merge(merge::Args),
    /// Play one game at the terminal, on either side
    Play(play::Args),
    /// Play MOO (Bulls and Cows)
    Moo(moo::Args),
    /// Try a bot on a few games, and say what is wrong with it
    CheckBot(check_bot::Args),
    /// List the makers and breakers that can be named
    Strategies(strategies::Args),
    /// Print the completions for a shell
    #[command(
        after_help = "Example:\n  mmlab completions bash > ~/.local/share/bash-completion/completions/mmlab"
    )]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

/// The command line, without the program's name.
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    ExitCode::from(run_once(std::env::args_os().skip(1).collect()))
}

/// Runs the one command of this process, and gives its exit status.
pub fn run_once(arguments: Vec<OsString>) -> u8 {
    #[cfg(windows)]
    let arguments = arguments.into_iter().flat_map(wildcards::expand).collect();
    let arguments = ARGUMENTS.get_or_init(|| arguments);
    let Err(error) = parse(arguments).and_then(dispatch) else { return 0 };
    let (error, advice) = match error {
        Error::Advised(error, advice) => (*error, Some(advice)),
        error => (error, None),
    };
    let status = match &error {
        // The reader, such as `head`, has all that it wants.
        Error::Io { source, .. } if source.kind() == ErrorKind::BrokenPipe => return 0,
        Error::Invalid(_) => 2,
        Error::Failed(_) | Error::Io { .. } | Error::Advised(..) => 1,
        Error::Interrupted => INTERRUPTED,
    };
    progress::notice(&advice::worded(&format!("error: {error}"), advice));
    if status == INTERRUPTED {
        signals::die();
    }
    status
}

/// The exit status after Ctrl-C, as shells give it.
const INTERRUPTED: u8 = 130;

/// The command line as typed, without the program's name, for a manifest.
fn arguments() -> Vec<String> {
    ARGUMENTS.get().into_iter().flatten().map(|word| word.to_string_lossy().into_owned()).collect()
}

fn parse(arguments: &[OsString]) -> Result<Command> {
    let version = format!("{} ({} kernel)", env!("CARGO_PKG_VERSION"), Kernel::chosen()?.name());
    let command = Command::command().version(version).bin_name("mmlab").no_binary_name(true);
    let matches = command.try_get_matches_from(arguments);
    matches.and_then(|matches| Command::from_arg_matches(&matches)).map_err(|error| {
        if !error.use_stderr()
            || error.kind() == clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        {
            error.exit();
        }
        Error::Invalid(one_line(&error))
    })
}

/// Clap's complaint and its tip, without the usage that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let paragraphs =
        text.split("\n\n").filter(|text| !text.starts_with("Usage:") && !text.starts_with("For more"));
    let sentences: Vec<String> =
        paragraphs.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    sentences.join("; ").trim_start_matches("error: ").to_owned()
}

fn dispatch(command: Command) -> Result<()> {
    match command {
        Command::Run(args) => run::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Summary(args) => summary::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Plot(args) => plot::run(args),
        Command::Report(args) => report::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Analyse(args) => analyse::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Play(args) => play::run(args),
        Command::Moo(args) => moo::run(args),
        Command::CheckBot(args) => check_bot::run(args),
        Command::Strategies(args) => strategies::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "mmlab", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}
