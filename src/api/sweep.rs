//! Sweeps for programs that use the library.

use std::sync::Arc;

use crate::bot::Bots;
use crate::code::{Cell, Code};
use crate::error::invalid;
use crate::game::Breaker;
use crate::plan::{GameRules, MakerChoice, Player, SecretList, SweepPlan};
use crate::rows::{GameRow, Name};
use crate::run::{self, ExternalBreakers, Factory, GameSink};
use crate::store::read_breaker;
use crate::store::read_makers;
use crate::strategy::MakerName;
use crate::{Error, Result, Watch};

/// Plays games between makers and breakers, on all of rayon's threads.
///
/// The rows are those of `mmlab sweep`, in the same order. Every breaker meets the same secrets.
///
/// ```
/// use mastermind_lab::{Breaker, Cell, Code, MakerName, Position, Stop, Sweep, Variant};
///
/// struct Lowest;
///
/// impl Breaker for Lowest {
///     fn guess(&mut self, position: &Position) -> Result<Code, Stop> {
///         Ok(position.allowed().get(0).expect("the secret is allowed"))
///     }
/// }
///
/// let games = Sweep::new([Cell::new(3, 4, Variant::Distinct)?])
///     .makers([MakerName::Every])
///     .breaker("minimax:allowed")?
///     .custom("my-lowest", || Lowest)?
///     .play()?;
///
/// let (minimax, lowest) = games.split_at(24);
/// assert_eq!(minimax.iter().filter_map(|game| game.turns).sum::<u32>(), 72);
/// assert!(lowest.iter().all(|game| game.outside_guesses == Some(0)));
/// # Ok::<(), mastermind_lab::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "nothing is played until `play` or `for_each` is called"]
pub struct Sweep {
    cells: Vec<Cell>,
    plan: SweepPlan,
    custom: Vec<(Name, Factory)>,
    watch: Watch,
}

impl Sweep {
    /// A sweep of 1,000 games in each cell against the `random` maker, with seed 1 and no breaker yet.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let plan = SweepPlan {
            bots: Bots::default(),
            makers: vec![MakerName::Random.into()],
            breakers: Vec::new(),
            seeds: vec![1],
            games: SweepPlan::DEFAULT_GAMES,
            rules: GameRules::DEFAULT,
        };
        Self { cells: cells.into_iter().collect(), plan, custom: Vec::new(), watch: Watch::default() }
    }

    /// Plays against these makers instead.
    pub fn makers(mut self, makers: impl IntoIterator<Item = MakerName>) -> Self {
        self.plan.makers = makers.into_iter().map(MakerChoice::from).collect();
        self
    }

    /// Plays against the makers of these names instead, such as `adversary` or `list:secrets.txt`.
    /// Fails if a name is not known, or a list has a line that is no secret of some cell.
    pub fn makers_named(mut self, names: &[String]) -> Result<Self> {
        self.plan.makers = read_makers(names, &self.cells, None).map_err(Error::without_advice)?;
        Ok(self)
    }

    /// Plays each of `secrets` once instead. The rows call that maker `list:` and `name`.
    pub fn secrets(mut self, name: &str, secrets: impl IntoIterator<Item = Code>) -> Result<Self> {
        self.plan.makers = vec![MakerChoice::List(SecretList::new(name, secrets.into_iter().collect())?)];
        Ok(self)
    }

    /// Adds a built-in breaker, such as `entropy:allowed`. Fails if the name is not known, or the
    /// file of `tree:FILE` holds no tree.
    pub fn breaker(mut self, name: &str) -> Result<Self> {
        self.plan.breakers.push(read_breaker(name)?.into());
        Ok(self)
    }

    /// Adds a breaker of your own. `make` is called at most once for each thread, and each result plays
    /// many games. Fails if `name` is empty, or is that of another breaker.
    pub fn custom<B>(mut self, name: &str, make: impl Fn() -> B + Send + Sync + 'static) -> Result<Self>
    where
        B: Breaker + Send + 'static,
    {
        super::check_own_name(name, self.plan.breakers.iter().map(|breaker| &*breaker.name))?;
        self.plan.breakers.push(Player::custom(name));
        self.custom.push((name.into(), Arc::new(move || Box::new(make()))));
        Ok(self)
    }

    /// The number of games for each cell, pair and seed.
    pub fn games(mut self, count: u64) -> Self {
        self.plan.games = count;
        self
    }

    /// Plays with these seeds instead. Different seeds give independent games.
    pub fn seeds(mut self, seeds: impl IntoIterator<Item = u64>) -> Self {
        self.plan.seeds = seeds.into_iter().collect();
        self
    }

    /// Records each game's [`moves`](GameRow::moves).
    pub fn with_moves(mut self) -> Self {
        self.plan.rules.records_moves = true;
        self
    }

    /// Ends a game as lost after this many turns, in place of 100.
    pub fn max_turns(mut self, turns: usize) -> Self {
        self.plan.rules.max_turns = turns;
        self
    }

    /// Lets another thread follow and cancel the sweep.
    pub fn watch(mut self, watch: &Watch) -> Self {
        self.watch = watch.clone();
        self
    }

    /// Plays all games, and returns a row for each.
    pub fn play(&self) -> Result<Vec<GameRow>> {
        let mut rows = Vec::new();
        self.for_each(|row| rows.push(row))?;
        Ok(rows)
    }

    /// Plays all games in little memory, and gives each row to `visit` in order.
    pub fn for_each(&self, visit: impl FnMut(GameRow)) -> Result<()> {
        self.check()?;
        let jobs = self.plan.jobs(&self.cells).map_err(Error::without_advice)?;
        let mut external = ExternalBreakers::default();
        for (name, factory) in &self.custom {
            external.add(Name::clone(name), Arc::clone(factory));
        }
        run::play(&jobs, external, &mut Visitor(visit), &self.watch)
    }

    fn check(&self) -> Result<()> {
        let SweepPlan { makers, breakers, seeds, .. } = &self.plan;
        let lists = [
            ("cell", self.cells.len()),
            ("maker", makers.len()),
            ("breaker", breakers.len()),
            ("seed", seeds.len()),
        ];
        if let Some((noun, _)) = lists.iter().find(|(_, count)| *count == 0) {
            invalid!("the sweep has no {noun}; give it at least one");
        }
        Ok(())
    }
}

struct Visitor<F>(F);

impl<F: FnMut(GameRow)> GameSink for Visitor<F> {
    type Encoded = Vec<GameRow>;

    fn encode(rows: Vec<GameRow>) -> Self::Encoded {
        rows
    }

    fn put(&mut self, rows: Self::Encoded) -> Result<()> {
        rows.into_iter().for_each(&mut self.0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::Code;
    use crate::code::testing::distinct;
    use crate::game::{Outcome, Position, Stop};
    use crate::plan::MAX_GAMES;

    /// Guesses the highest allowed code, but gives up at its third turn.
    struct Impatient;

    impl Breaker for Impatient {
        fn guess(&mut self, position: &Position) -> Result<Code, Stop> {
            let guess = position.allowed().iter().last().filter(|_| position.moves().len() < 2);
            guess.ok_or(Stop::Forfeit(Outcome::Timeout))
        }
    }

    fn sweep() -> Sweep {
        Sweep::new([distinct(3, 5)]).breaker("knuth").unwrap()
    }

    #[test]
    fn a_custom_breaker_meets_the_same_secrets_and_may_fail() {
        let games =
            sweep().custom("impatient", || Impatient).unwrap().seeds([2, 1]).games(50).play().unwrap();
        let (ours, knuth) = games.split_at(100);
        assert!(games.is_sorted_by_key(GameRow::key) && &*knuth[0].pairing.breaker == "minimax:any");
        assert!(ours.iter().map(|game| game.secret).eq(knuth.iter().map(|game| game.secret)));
        let (solved, failed): (Vec<_>, Vec<_>) =
            ours.iter().partition(|game| game.outcome == Outcome::Solved);
        assert!(!solved.is_empty() && solved.iter().all(|game| game.turns <= Some(2)));
        assert!(!failed.is_empty() && failed.iter().all(|game| game.turns.is_none()));
    }

    #[test]
    fn each_fault_of_a_sweep_is_named() {
        for (sweep, fault) in [
            (Sweep::new([distinct(3, 5)]), "no breaker"),
            (Sweep::new([]).breaker("knuth").unwrap(), "no cell"),
            (sweep().makers([]), "no maker"),
            (sweep().seeds([]), "no seed"),
            (sweep().games(0), "0 games"),
            (sweep().max_turns(0), "0 turns"),
        ] {
            assert!(sweep.play().unwrap_err().to_string().contains(fault), "{fault}");
        }
        assert!(["", "Knuth", "entropy"].iter().all(|name| sweep().custom(name, || Impatient).is_err()));
    }

    #[test]
    fn a_watch_follows_and_cancels_a_sweep() {
        let watch = Watch::default();
        sweep().watch(&watch).play().unwrap();
        assert!(watch.progress() > 0.99);
        let endless = sweep().games(MAX_GAMES).watch(&watch).for_each(|_| watch.cancel());
        assert!(matches!(endless, Err(Error::Interrupted)));
    }
}
