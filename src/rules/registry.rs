//! The kinds of game that a server offers.

use std::sync::Arc;

use super::game::Game;
use super::kind::Kind;
use super::leaderboard::Leaderboard;
use crate::json::Invalid;

/// The kinds of game that a server offers. [`Games::builtin`] starts with gridhall's own, and
/// [`Games::default`] with none.
///
/// A stored game whose kind is not registered is kept, and can be played again once it is.
#[derive(Clone, Default)]
pub struct Games(Vec<Arc<Kind>>);

impl Games {
    /// Adds a game.
    ///
    /// # Panics
    ///
    /// If its kind is taken, or its constants or options are not as [`Game`] requires. That is a
    /// mistake in the program, and so it stops the server before it starts.
    #[must_use]
    #[track_caller]
    #[expect(clippy::panic, reason = "no request can reach it")]
    pub fn with<G: Game>(mut self) -> Self {
        match Kind::of::<G>() {
            Ok(_) if self.get(G::KIND).is_some() => panic!("the kind `{}` is taken", G::KIND),
            Ok(kind) => self.0.push(Arc::new(kind)),
            Err(cause) => panic!("cannot register `{}`: {cause}", G::KIND),
        }
        self
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.0.iter()
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Arc<Kind>> {
        self.kinds().find(|kind| kind.id == id)
    }

    /// The kind that a client names.
    pub(crate) fn require(&self, id: &str) -> Result<&Arc<Kind>, Invalid> {
        let known = self.kinds().map(|kind| kind.id.as_str());
        self.get(id).ok_or_else(|| Invalid::unknown("kind", id, known))
    }

    /// Every leaderboard of every kind, once each.
    pub(crate) fn leaderboards(&self) -> Vec<&Leaderboard> {
        let mut leaderboards = Vec::new();
        for stock in self.kinds().flat_map(|kind| &kind.stock) {
            if !leaderboards.contains(&&stock.leaderboard) {
                leaderboards.push(&stock.leaderboard);
            }
        }
        leaderboards
    }
}
