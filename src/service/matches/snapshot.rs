//! A match as one viewer may see it.

use std::sync::Arc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::record::{Entry, Participant, Record, Visibility};
use crate::json::Object;
use crate::rules::{Action, AnyGame, Json, Kind, Match, RatingChange, Seat, Seats, Status, Viewer};
use crate::service::accounts::{Identity, Session};
use crate::service::core::{AccountId, GameId, Result, TournamentId, keys, unreadable};
use crate::time::Time;

/// A seated player, as others see them.
#[derive(Clone, Debug)]
pub enum Player {
    Account(Identity),
    Deleted(AccountId),
    Engine,
}

impl Player {
    /// Whether it is deleted or banned, and so will never move.
    pub(super) fn is_gone(&self) -> bool {
        match self {
            Self::Account(account) => account.banned,
            Self::Deleted(_) => true,
            Self::Engine => false,
        }
    }
}

/// A move that was made. A game's own move is `None` if it is hidden from the viewer.
#[derive(Clone, Debug)]
pub struct PastMove {
    /// From 1.
    pub number: u32,
    pub seat: Seat,
    pub at: Time,
    pub action: Action<Option<Json>>,
}

/// How much of a match to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    #[default]
    Full,
    /// Without its state and its board.
    Summary,
}

/// All that one viewer may know of a match. It holds their view, and never the state.
#[derive(Clone, Debug)]
pub struct Snapshot {
    pub id: GameId,
    pub kind: String,
    pub version: u64,
    pub status: Status,
    pub ranked: bool,
    pub is_public: bool,
    pub created_at: Time,
    pub now: Time,
    pub move_count: u32,
    pub players: Vec<(Seat, Player)>,
    pub invited: Vec<(Seat, Player)>,
    pub host: Option<AccountId>,
    pub expires_at: Option<Time>,
    pub to_move: Seats,
    pub out: Seats,
    pub deadline: Option<Time>,
    pub banks_ms: Option<Vec<u64>>,
    pub running_banks: Seats,
    pub draw_offers: Seats,
    /// By seat; empty unless it was rated.
    pub ratings: Vec<Option<RatingChange>>,
    pub elapsed_ms: u64,
    pub last_move: Option<PastMove>,
    pub tournament_id: Option<TournamentId>,
    pub rematch_id: Option<GameId>,
    /// An account that a free seat is kept for: the viewer's, if it is one of them.
    pub reserved_for: Option<AccountId>,
    /// Whether the viewer is in it, or was invited to it.
    pub is_own: bool,
    /// Whether it is waiting for strangers.
    pub is_seek: bool,
    pub options: Object,
    /// `None` in a summary.
    pub state: Option<Json>,
    pub board: Option<Json>,
}

/// A match with its rules and its players' names, as it stands at `now`. It holds the secrets.
pub(super) struct Loaded {
    pub(super) id: GameId,
    pub(super) kind: Arc<Kind>,
    pub(super) record: Record<AnyGame>,
    pub(super) players: Vec<(Seat, Player)>,
    /// Those who were invited and have not sat down.
    pub(super) invited: Vec<(Seat, Player)>,
    pub(super) now: Time,
}

impl Loaded {
    pub(super) fn r#match(&self) -> &Match<AnyGame, Participant> {
        &self.record.r#match
    }

    pub(super) fn seat_of(&self, session: &Session) -> Result<Seat> {
        Ok(self.r#match().seat_of(&Participant::Account(session.id()))?)
    }

    pub(super) fn viewer(&self, account: Option<AccountId>) -> Viewer {
        let seat = account.and_then(|id| self.r#match().seat_of(&Participant::Account(id)).ok());
        self.r#match().viewer(seat)
    }

    pub(super) fn show_move(&self, entry: &Entry, viewer: Viewer) -> Result<PastMove> {
        let (&Entry { number, seat, at, .. }, state) = (entry, self.r#match().game().state());
        let action = (entry.action.try_map(|event| state.show_move(event, seat, viewer)))
            .map_err(|error| unreadable(&keys::game_move(self.id, number), &error))?;
        Ok(PastMove { number, seat, at, action })
    }

    pub(super) fn snapshot(&self, reader: Option<&Session>) -> Result<Snapshot> {
        self.show(reader.map(Session::id), Detail::Full)
    }

    pub(super) fn show(&self, account: Option<AccountId>, detail: Detail) -> Result<Snapshot> {
        let (record, r#match, viewer) = (&self.record, self.r#match(), self.viewer(account));
        let damaged = |error| unreadable(&keys::game(self.id), &error);
        let (mut state, mut board) = (None, None);
        if detail == Detail::Full {
            state = Some(r#match.game().view(viewer, r#match.to_move()).map_err(damaged)?);
            board = r#match.game().state().board(viewer).map_err(damaged)?;
        }
        let awaited: Vec<_> = record.invited().collect();
        let own = account.filter(|id| awaited.contains(id));
        let is_own = account.is_some_and(|id| record.concerned().contains(&id));
        // Anyone may have this game's id from the lobby, and its rematch is private.
        let rematch_id =
            record.rematch_id.filter(|_| is_own || record.visibility != Visibility::Matched);
        Ok(Snapshot {
            id: self.id,
            kind: record.kind.clone(),
            version: record.version,
            status: r#match.status().clone(),
            ranked: r#match.is_ranked(),
            is_public: !record.visibility.is_private(),
            created_at: record.created_at,
            now: self.now,
            move_count: record.move_count,
            to_move: r#match.to_move(),
            out: r#match.out(),
            deadline: r#match.deadline(),
            banks_ms: r#match.banks_ms(self.now),
            running_banks: r#match.running_banks(),
            draw_offers: r#match.draw_offers(),
            ratings: record.ratings.clone(),
            elapsed_ms: r#match.elapsed_ms(self.now),
            last_move: record
                .last_move
                .as_ref()
                .map(|last| self.show_move(last, viewer))
                .transpose()?,
            tournament_id: record.origin.map(|origin| origin.tournament),
            rematch_id,
            reserved_for: own.or(awaited.first().copied()),
            is_own,
            is_seek: record.seek().is_some(),
            options: self.kind.show_options(&record.options),
            state,
            board,
            players: self.players.clone(),
            invited: self.invited.clone(),
            host: record.host(),
            expires_at: record.expires_at(),
        })
    }
}
