//! The three makers.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::Result;
use crate::code::{Answer, Code};
use crate::game::{GameId, Maker, Played, Position, largest_part};
use crate::names;
use crate::search::Tree;

/// The built-in makers, in the order of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum MakerName {
    /// Keeps no secret, and gives the answer with the largest part.
    Adversary,
    /// Each code once as the secret, by rank.
    Every,
    /// A uniformly drawn secret.
    Random,
}

impl MakerName {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl std::str::FromStr for MakerName {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        names::parse("maker", text, &Self::ALIASES)
    }
}

impl MakerName {
    pub(crate) const ALIASES: [(&str, Self); 2] =
        [("klaas-slim", Self::Adversary), ("klaas-dom", Self::Random)];

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Adversary => "no secret; gives the answer with the largest part",
            Self::Every => "each code once as the secret",
            Self::Random => "a uniformly drawn secret",
        }
    }

    /// The maker as it plays one game.
    pub(crate) fn for_game(self, id: GameId) -> GameMaker {
        match self {
            Self::Adversary => GameMaker::Adversary,
            Self::Every => GameMaker::Secret(id.cell.code_at(id.game as usize)),
            Self::Random => GameMaker::Secret(id.secret()),
        }
    }
}

/// The maker of one game.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameMaker {
    Secret(Code),
    /// Greedy: ties go to the fewest black, then the fewest white.
    Adversary,
}

impl GameMaker {
    /// The game against a tree. That holds the sizes of its parts, so no codes need to be listed.
    pub(crate) fn play_tree(self, tree: &Tree, max_turns: usize) -> Result<Played> {
        match self {
            Self::Secret(secret) => tree.play(secret, max_turns),
            Self::Adversary => tree.play_adversary(max_turns),
        }
    }
}

impl Maker for GameMaker {
    fn answer(&self, position: &Position, guess: Code) -> Answer {
        match self {
            Self::Secret(secret) => position.cell().answer(guess, *secret),
            Self::Adversary => {
                let largest = largest_part(position.allowed().parts(guess), |&(_, size)| size);
                largest.map_or(position.cell().hit(), |(answer, _)| answer)
            }
        }
    }

    fn secret(&self) -> Option<Code> {
        match self {
            Self::Secret(secret) => Some(*secret),
            Self::Adversary => None,
        }
    }
}
