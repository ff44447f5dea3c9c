//! Splitting a list of codes into the parts of a guess.

use std::ops::Range;

use crate::code::{Answer, Cell, Code, Feedback, LISTED_N};
use crate::kernel::Kernel;

/// An answer's slot is `black · WIDTH + white`.
const WIDTH: u8 = LISTED_N as u8 + 1;
const SLOTS: usize = 128;

/// The codes that are moved between two times that a list gives back its memory.
const MOVED_AT_ONCE: usize = 1 << 14;

/// The size of each part of one guess.
pub(super) struct PartSizes {
    feedback: Feedback,
    by_slot: [u32; SLOTS],
    /// The slots that are not empty.
    used: u128,
}

impl PartSizes {
    /// It also sets `answers` to that of each code.
    #[inline]
    pub(super) fn new(cell: Cell, guess: Code, codes: &[Code], answers: &mut [Answer]) -> Self {
        let feedback = cell.rules().feedback;
        Kernel::active().answers(feedback, guess, codes, answers);
        let mut sizes = Self { feedback, by_slot: [0; SLOTS], used: 0 };
        for &answer in &*answers {
            sizes.by_slot[slot(answer)] += 1;
            sizes.used |= 1 << slot(answer);
        }
        sizes
    }

    #[inline]
    pub(super) fn of(&self, answer: Answer) -> usize {
        self.by_slot[slot(answer)] as usize
    }

    /// The non-empty parts in order of answer.
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = (Answer, usize)> {
        let mut left = self.used;
        (0..left.count_ones()).map(move |_| {
            let slot = left.trailing_zeros() as u8;
            left &= left - 1;
            let white = (self.feedback == Feedback::BlackAndWhite).then_some(slot % WIDTH);
            (Answer::new(slot / WIDTH, white), self.by_slot[usize::from(slot) % SLOTS] as usize)
        })
    }
}

#[inline]
fn slot(answer: Answer) -> usize {
    usize::from(answer.black * WIDTH + answer.white.min(WIDTH - 1)) % SLOTS
}

/// The non-empty parts in order of answer, each in the order of `codes`. They hold [bits](Code::bits),
/// which take half the memory, and the list shrinks as they grow.
pub(super) fn into_parts(cell: Cell, guess: Code, mut codes: Vec<Code>) -> Vec<(Answer, Vec<u64>)> {
    let mut answers = vec![cell.hit(); codes.len()];
    let sizes = PartSizes::new(cell, guess, &codes, &mut answers);
    let mut parts: Vec<_> = sizes.iter().map(|(answer, size)| (answer, Vec::with_capacity(size))).collect();
    let mut places = [0; SLOTS];
    for (&(answer, _), place) in parts.iter().zip(0u8..) {
        places[slot(answer)] = place;
    }
    for answers in answers.rchunks(MOVED_AT_ONCE) {
        codes.shrink_to_fit();
        for (code, &answer) in codes.drain(codes.len() - answers.len()..).zip(answers).rev() {
            parts[usize::from(places[slot(answer)])].1.push(code.bits());
        }
    }
    parts.iter_mut().for_each(|(_, part)| part.reverse());
    parts
}

/// The codes of a list, regrouped by their answer to one guess.
pub struct Split {
    guess: Code,
    codes: Vec<Code>,
    /// Each non-empty part's answer, and where it is in `codes`.
    parts: Vec<(Answer, Range<u32>)>,
}

impl Split {
    /// A counting sort, so each part keeps the order of `codes`.
    pub fn new(cell: Cell, guess: Code, codes: &[Code]) -> Self {
        let mut answers = vec![cell.hit(); codes.len()];
        let sizes = PartSizes::new(cell, guess, codes, &mut answers);
        // The place for each part's next code.
        let mut next = [0; SLOTS];
        let mut end = 0;
        let place = |(answer, size)| {
            next[slot(answer)] = end;
            end += size as u32;
            (answer, next[slot(answer)]..end)
        };
        let parts = sizes.iter().map(place).collect();
        let mut sorted = codes.to_vec();
        for (&code, &answer) in codes.iter().zip(&answers) {
            sorted[next[slot(answer)] as usize] = code;
            next[slot(answer)] += 1;
        }
        Self { guess, codes: sorted, parts }
    }

    pub fn guess(&self) -> Code {
        self.guess
    }

    /// The number of codes in all parts.
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    /// Whether the guess is one of the codes.
    pub fn can_hit(&self) -> bool {
        self.parts.last().is_some_and(|(answer, _)| usize::from(answer.black) == self.guess.len())
    }

    /// The non-empty parts in order of answer; the winning one, if any, is last.
    pub fn parts(&self) -> impl Iterator<Item = (Answer, &[Code])> {
        self.parts
            .iter()
            .map(|(answer, place)| (*answer, &self.codes[place.start as usize..place.end as usize]))
    }

    /// The non-empty parts but the winning one.
    pub fn misses(&self) -> impl Iterator<Item = (Answer, &[Code])> {
        self.parts().filter(|(answer, _)| usize::from(answer.black) < self.guess.len())
    }

    /// The codes with the given answer.
    pub fn part(&self, wanted: Answer) -> &[Code] {
        self.parts().find(|&(answer, _)| answer == wanted).map_or(&[], |(_, codes)| codes)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::code::testing::{cell_and_codes, plain_answer, seeded};

    proptest::proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn parts_are_in_order_and_keep_that_of_their_codes((cell, codes) in cell_and_codes(3 * MOVED_AT_ONCE, 2)) {
            let guess = codes[1];
            let by_answer = cell.codes().into_iter().into_group_map_by(|&code| plain_answer(cell, guess, code));
            let expected = by_answer.into_iter().sorted().collect_vec();
            let unpack = |(answer, part): (_, Vec<u64>)| (answer, part.into_iter().map(Code::from_bits).collect_vec());
            assert_eq!(into_parts(cell, guess, cell.codes()).into_iter().map(unpack).collect_vec(), expected);
            let split = Split::new(cell, guess, &cell.codes());
            assert_eq!(split.parts().map(|(answer, part)| (answer, part.to_vec())).collect_vec(), expected);
        }
    }
}
