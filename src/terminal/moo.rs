//! The MOO dialogue. Its lines are fixed, so all else goes to standard error.

use super::board::Board;
use super::command::Command;
use super::setup::read_guess;
use super::state::{Ending, Next};
use super::{Console, GameState, RunSearch, notice};
use crate::advice::Wording;
use crate::code::{Answer, Cell, Code, MAX_K, Notation, Variant, narrow};
use crate::error::{failed, invalid};
use crate::text::excerpt;
use crate::{Error, Result};

const POSITIONS: usize = 4;

/// Four positions, with a colour for each symbol of `notation`.
pub(crate) fn cell(variant: Variant, notation: Notation) -> Result<Cell> {
    let cell = |k| Cell::new(POSITIONS, k, variant).and_then(|cell| notation.check(cell).map(|()| cell));
    (1..=MAX_K).rev().find_map(|k| cell(k).ok()).map_or_else(|| cell(POSITIONS), Ok)
}

/// Reads a guess of four symbols in a row, and nothing else.
fn read_number(cell: Cell, notation: Notation, text: &str) -> Result<Code> {
    let text = narrow(text);
    let text = text.trim();
    let code = read_guess(cell, notation, text)?;
    if text.chars().count() > POSITIONS {
        invalid!("`{}` has separators; write it as `{}`", excerpt(text), notation.write(code));
    }
    Ok(code)
}

fn bulls_and_cows(answer: Answer) -> String {
    answer.to_string().replace('W', "C")
}

/// The player guesses `secret`.
pub(crate) fn play(
    console: &mut Console,
    cell: Cell,
    notation: Notation,
    secret: Code,
    worded: Wording,
) -> Result<()> {
    console.say("Guess a Moo number")?;
    if console.is_attended() {
        notice(&Board { cell, notation }.rules());
        notice("Type a code, or quit. B counts those in the right place, and C in a wrong one.");
    }
    let mut turn = 0_u64;
    while let Some(line) = console.ask("")? {
        if line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("quit")) {
            break;
        }
        match line.and_then(|line| read_number(cell, notation, &line)) {
            Ok(guess) => {
                turn += 1;
                console.say(format_args!("{turn}:{}", bulls_and_cows(cell.answer(guess, secret))))?;
                if guess == secret {
                    return console.say(format_args!("Correct answer in {turn}"));
                }
            }
            Err(fault) => {
                console.say("Not a Moo Number")?;
                let advice = if let Error::Advised(_, advice) = fault { Some(advice) } else { None };
                notice(&worded(&fault.to_string(), advice));
            }
        }
    }
    Ok(())
}

/// The computer guesses, up to the hit.
pub(crate) fn solve(
    console: &mut Console,
    mut state: GameState,
    notation: Notation,
    run_search: RunSearch<'_>,
) -> Result<()> {
    let example = bulls_and_cows(state.position().cell().rules().feedback.with(1, 3));
    console.say(format_args!("Think of a Moo number, and answer each guess like {example}"))?;
    loop {
        match state.next() {
            Next::Guess | Next::Think => state.think(run_search)?,
            Next::Answer(guess) => {
                console.say(format_args!("{}:{}", state.turn(), notation.write(guess)))?;
                if !take_answer(console, &mut state, guess)? {
                    return Ok(());
                }
            }
            Next::Over(Ending::Lost(outcome)) => failed!("the breaker has lost the game: {outcome}"),
            Next::Over(_) => return console.say(format_args!("Correct answer in {}", state.turn() - 1)),
        }
    }
}

/// Reads until `guess` is answered or a move is undone; false if the player leaves instead.
fn take_answer(console: &mut Console, state: &mut GameState, guess: Code) -> Result<bool> {
    let refusal = |reason: &str| Error::Invalid(reason.to_owned());
    while let Some(line) = console.ask("")? {
        let stays = line.and_then(|line| match Command::read(&line, Notation::Digits)? {
            Some(Command::Quit) => Ok(false),
            Some(Command::Undo) => {
                state.undo().map(|_| true).ok_or_else(|| refusal("there is nothing to undo"))
            }
            None => state.answer(guess, state.position().cell().parse_answer(&line)?).map(|()| true),
            Some(_) => Err(refusal("give an answer, or type `undo` or `quit`")),
        });
        match stays {
            Ok(stays) => return Ok(stays),
            Err(fault) => {
                console.say("Not a Moo Answer")?;
                notice(&fault.to_string());
            }
        }
    }
    Ok(false)
}
