//! Checks a certificate that a total of turns is the least possible. The format is in
//! `docs/reference/certificates.md`, and the argument in `docs/explanation/proofs.md`.
//!
//! Read it in this order: `game` has the rules, `certificate` the format, `tree` shows that the
//! total can be reached, and `bounds` and `claims` that nothing does better.

mod bounds;
mod certificate;
mod claims;
mod game;
mod tree;

pub use certificate::Certificate;

/// The error says why a certificate proves nothing.
pub type Result<T> = std::result::Result<T, String>;

impl Certificate {
    /// Checks both sides of the total. `progress` is often told the claim in hand, and their number.
    pub fn check(&self, progress: impl FnMut(usize, usize)) -> Result<()> {
        let secrets = self.game.secrets_after(&self.moves);
        if secrets.is_empty() {
            return Err("line 1: no secret gives these answers".into());
        }
        tree::check(self, &secrets)?;
        claims::check(self, &secrets, progress)
    }
}
