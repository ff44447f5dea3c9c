//! The rules with chance, `random` and `sampled`: as breakers with a stream of their own, and as
//! random trees.

use crate::code::{Cell, Code};
use crate::error::invalid;
use crate::game::{Breaker, Move, Position, Sample, Sampler, Stop, Stream};
use crate::search::{Policy, Pool, SampleSearch, Situation};
use crate::{Result, Watch};

/// In a large cell, `random:any` takes a guess to split nothing if it does not split so many codes.
const MOST_TO_SPLIT: usize = 1 << 20;

/// A rule with chance, in one of its pools.
#[derive(Clone, Copy)]
pub(crate) struct RandomRule {
    pub pool: Pool,
    /// `None` for `random`.
    pub sample_size: Option<u16>,
}

impl RandomRule {
    pub(super) fn breaker(self, watch: &Watch) -> Box<dyn Breaker + Send> {
        Box::new(RandomBreaker {
            rule: self,
            stream: Stream::named([0]),
            sampler: None,
            search: self.search(),
            watch: watch.clone(),
        })
    }

    fn search(self) -> Option<SampleSearch> {
        self.sample_size.map(SampleSearch::new)
    }
}

/// Draws each guess afresh.
struct RandomBreaker {
    rule: RandomRule,
    stream: Stream,
    /// That of the game in hand.
    sampler: Option<Sampler>,
    search: Option<SampleSearch>,
    watch: Watch,
}

impl Breaker for RandomBreaker {
    fn start(&mut self, _: Cell, seed: u64) {
        self.stream = Stream::named([seed]);
        self.sampler = None;
    }

    fn guess(&mut self, position: &Position) -> Result<Code, Stop> {
        let (cell, moves) = (position.cell(), position.moves());
        if let Some(size) = self.rule.sample_size {
            let sample = self.sample(cell, moves, size.into())?;
            if let Some(search) = &self.search {
                return Ok(search.choose(cell, &sample, self.rule.pool, &mut self.stream, &self.watch)?);
            }
        }
        Ok(match self.rule.pool {
            _ if !cell.is_large() => self.draw_listed(position),
            Pool::Allowed => self.sample(cell, moves, 1)?.codes[0],
            Pool::Any => self.draw_splitting_sample(cell, moves)?,
        })
    }
}

impl RandomBreaker {
    fn draw_listed(&mut self, position: &Position) -> Code {
        let (cell, allowed) = (position.cell(), position.allowed());
        if self.rule.pool == Pool::Any && allowed.len() > 1 {
            return draw_splitting(cell, &mut self.stream, || allowed.iter());
        }
        allowed.get(self.stream.below(allowed.len().max(1))).unwrap_or_else(|| cell.code_at(0))
    }

    /// At least one code.
    fn sample(&mut self, cell: Cell, moves: &[Move], size: usize) -> Result<Sample> {
        let sampler = self.sampler.get_or_insert_with(|| Sampler::new(cell));
        let sample = sampler.sample(moves, size, &mut self.stream, &self.watch)?;
        if sample.codes.is_empty() {
            invalid!("no code gives all answers so far; check them");
        }
        Ok(sample)
    }

    /// As [`draw_splitting`]. A few codes nearly always show that a guess splits; if not, more are drawn.
    fn draw_splitting_sample(&mut self, cell: Cell, moves: &[Move]) -> Result<Code> {
        let mut sample = self.sample(cell, moves, 4)?;
        let mut guess = self.stream.code(cell.rules().guesses);
        while !splits(cell, guess, sample.codes.iter().copied()) {
            if let [only] = sample.codes[..] {
                return Ok(only);
            } else if sample.is_whole || sample.codes.len() >= MOST_TO_SPLIT {
                guess = self.stream.code(cell.rules().guesses);
            } else {
                sample = self.sample(cell, moves, 4 * sample.codes.len())?;
            }
        }
        Ok(guess)
    }
}

/// Draws one guess for each position, and keeps to it for all secrets.
pub(crate) struct RandomTree {
    pool: Pool,
    search: Option<SampleSearch>,
    key: u64,
}

impl RandomTree {
    /// Trees that differ in any of these are independent.
    pub(crate) fn new(cell: Cell, rule: RandomRule, seed: u64, replicate: u64) -> Self {
        let name = u64::from(rule.sample_size.unwrap_or(0)) << 8 | rule.pool as u64;
        let key = Stream::of_cell(b"tree    ", cell, [seed, replicate, name]).word();
        Self { pool: rule.pool, search: rule.search(), key }
    }
}

impl Policy for RandomTree {
    fn choose(&self, at: Situation<'_>, watch: &Watch) -> Result<Code> {
        if let [only] = *at.allowed {
            return Ok(only);
        }
        // Positions of one depth share no code, so the lowest names the position.
        let mut stream = Stream::named([self.key, at.moves.len() as u64, at.allowed[0].bits()]);
        if let Some(search) = &self.search {
            let sample = Sample::of(&mut at.allowed.to_vec(), search.size(), &mut stream);
            return search.choose(at.cell, &sample, self.pool, &mut stream, watch);
        }
        Ok(match self.pool {
            Pool::Allowed => at.allowed[stream.below(at.allowed.len())],
            Pool::Any => draw_splitting(at.cell, &mut stream, || at.allowed.iter().copied()),
        })
    }

    fn guesses_allowed_up_to(&self) -> usize {
        if self.pool == Pool::Allowed { usize::MAX } else { 1 }
    }
}

/// Draws until a guess splits the allowed codes. There are at least two, so each of them would.
fn draw_splitting<I: Iterator<Item = Code>>(
    cell: Cell,
    stream: &mut Stream,
    allowed: impl Fn() -> I,
) -> Code {
    loop {
        let guess = stream.code(cell.rules().guesses);
        if splits(cell, guess, allowed()) {
            return guess;
        }
    }
}

fn splits(cell: Cell, guess: Code, codes: impl Iterator<Item = Code>) -> bool {
    let feedback = cell.rules().feedback;
    let mut answers = codes.map(|code| feedback.answer(guess, code));
    let first = answers.next();
    answers.any(|answer| Some(answer) != first)
}
