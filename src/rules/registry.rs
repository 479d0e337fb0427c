//! The kinds of game that a server offers.

use std::collections::HashSet;
use std::sync::Arc;

use super::game::Game;
use super::kind::Kind;
use super::leaderboard::rating_board;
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
        if let Err(cause) = Kind::of::<G>().and_then(|kind| self.add(Arc::new(kind))) {
            panic!("cannot register `{}`: {cause}", G::KIND);
        }
        self
    }

    pub(crate) fn add(&mut self, kind: Arc<Kind>) -> Result<(), Invalid> {
        names(&kind).try_for_each(|name| self.check_free(name))?;
        self.0.push(kind);
        Ok(())
    }

    /// Refuses a name that one of these kinds has, for itself, a pool or a leaderboard.
    pub(crate) fn check_free(&self, name: &str) -> Result<(), Invalid> {
        match self.kinds().find(|kind| names(kind).any(|taken| taken == name)) {
            Some(owner) => Err(Invalid(format!("the name `{name}` is taken by {}", owner.name))),
            None => Ok(()),
        }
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

    /// The name of every leaderboard of every kind, once each.
    pub(crate) fn leaderboards(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        self.leaderboard_names().filter(|name| seen.insert(name.clone())).collect()
    }

    pub(crate) fn has_leaderboard(&self, name: &str) -> bool {
        self.leaderboard_names().any(|known| known == name)
    }

    fn leaderboard_names(&self) -> impl Iterator<Item = String> {
        let stock = self.kinds().flat_map(|kind| &kind.stock);
        let pools = self.kinds().flat_map(|kind| kind.pools());
        (stock.map(|stock| stock.leaderboard.name.clone()))
            .chain(pools.flat_map(|pool| [false, true].map(|bots| rating_board(pool, bots))))
    }
}

fn names(kind: &Kind) -> impl Iterator<Item = &str> {
    let ranked = kind.stock.iter().flat_map(|stock| [&stock.pool, &stock.leaderboard.name]);
    [&kind.id].into_iter().chain(ranked).map(String::as_str)
}
