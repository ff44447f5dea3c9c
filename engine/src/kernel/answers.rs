//! One guess against a list of codes. There is nothing to slice here, but a back end's population
//! count is one instruction, where the baseline of x86-64 takes a dozen.

use super::Kernel;
use super::vector::{Task, Vector};
use crate::code::{Answer, Code, Feedback, LISTED_N};

impl Kernel {
    /// Sets `answers` to what each of `codes` gives to `guess`.
    #[inline]
    pub fn answers(self, feedback: Feedback, guess: Code, codes: &[Code], answers: &mut [Answer]) {
        self.run_for::<_, 0>(Answers { feedback, guess, codes, answers });
    }
}

struct Answers<'a> {
    feedback: Feedback,
    guess: Code,
    codes: &'a [Code],
    answers: &'a mut [Answer],
}

impl Task for Answers<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, const N: usize>(self) {
        let Self { feedback, guess, codes, answers } = self;
        if feedback != Feedback::BlackAndWhite {
            for (answer, &code) in answers.iter_mut().zip(codes) {
                *answer = feedback.answer(guess, code);
            }
            return;
        }
        for (answer, &code) in answers.iter_mut().zip(codes) {
            let black = guess.matches(code) as u8;
            let shared = (guess.colour_set() & code.colour_set()).count_ones() as u8;
            *answer = Answer { black, white: shared.wrapping_sub(black) };
        }
        if !guess.has_repeats() {
            return;
        }
        // So far each colour was counted once. One that the guess repeats can be shared more often.
        for (peg, times) in (0..).zip(guess.counts()).filter(|&(_, times)| times > 1) {
            let one_colour = Code::from_pegs([peg; LISTED_N].into_iter().take(guess.len()));
            for (answer, &code) in answers.iter_mut().zip(codes) {
                let shared = times.min(one_colour.matches(code) as u8);
                answer.white = answer.white.wrapping_add(shared.saturating_sub(1));
            }
        }
    }
}
