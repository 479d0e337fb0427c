//! A game inside a transaction. Whatever must agree with a game is written here, in its commit.

use std::time::Duration;

use super::record::{Entry, Occupant, Player, Record, Seating, Snapshot, new_contest};
use crate::games::{Action, AnyEvent, AnyGame, AnyMove, Game, Outcome, Seat, Status};
use crate::service::accounts::Session;
use crate::service::transaction::Tx;
use crate::service::{Error, GameId, Result, keys};

const MAX_MOVES: u32 = 200_000;
/// A seeker who polls faster than this does not cost a write each time.
const SEEKER_RESOLUTION: Duration = Duration::from_secs(1);

pub(super) struct Table<'s> {
    tx: Tx<'s>,
    pub(super) id: GameId,
    pub(super) record: Record,
    pub(super) players: Vec<(Seat, Player)>,
    /// How the store has it; `None` for a new game.
    stored: Option<Stored>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Stored {
    version: u64,
    seating: Seating,
    finished: bool,
    seeking: bool,
}

impl Stored {
    fn of(record: &Record) -> Self {
        Self {
            version: record.version,
            seating: record.seating,
            finished: record.contest.outcome().is_some(),
            seeking: record.abandoned_at().is_some(),
        }
    }
}

impl<'s> Table<'s> {
    /// A new game with nobody seated. Seating its creator makes it version 1.
    pub(super) fn new(tx: &Tx<'s>, game: AnyGame, ranked: bool, seating: Seating) -> Self {
        let contest = new_contest(game, ranked, tx.now);
        let record = Record {
            version: 0,
            move_count: 0,
            created_at: tx.now,
            seating,
            rematch_id: None,
            contest,
        };
        Self {
            tx: tx.clone(),
            id: GameId::fresh(tx.now),
            record,
            players: Vec::new(),
            stored: None,
        }
    }

    /// Reads a game, and brings it up to date with the time and with deleted accounts.
    pub(super) async fn open(tx: &Tx<'s>, id: GameId, reader: Option<&Session>) -> Result<Self> {
        let record = tx.read(&keys::game(id)).await?.ok_or(Error::UnknownGame)?;
        let mut players = Vec::new();
        for (seat, occupant) in record.contest.players() {
            let player = match (*occupant, reader) {
                (Occupant::Engine, _) => Player::Engine,
                (Occupant::Account(id), Some(reader)) if reader.id() == id => {
                    Player::Account(reader.account().identity())
                }
                // Not part of the commit: a player's other games should not get in a move's way.
                (Occupant::Account(id), _) => match tx.service.fetch(&keys::account(id)).await? {
                    Some(account) => Player::Account(account.identity()),
                    None => Player::Deleted(id),
                },
            };
            players.push((seat, player));
        }
        let is_in_vain = match record.reserved_for() {
            Some(rival) => tx.service.fetch(&keys::account(rival)).await?.is_none(),
            None => record.abandoned_at().is_some_and(|due| due <= tx.now),
        };
        let mut table =
            Self { tx: tx.clone(), id, stored: Some(Stored::of(&record)), record, players };
        table.settle(is_in_vain)?;
        Ok(table)
    }

    /// `is_in_vain` says that a seeker has left, or that the rival in a rematch is gone.
    fn settle(&mut self, is_in_vain: bool) -> Result<()> {
        let deleted = self.players.iter().find(|(_, player)| matches!(player, Player::Deleted(_)));
        let (contest, now) = (&mut self.record.contest, self.tx.now);
        if deleted.is_some() && contest.game().is_solo() {
            return Err(Error::UnknownGame);
        }
        if contest.enforce_deadline(now) {
            self.record.version += 1;
        } else if let (Some((seat, _)), None) = (deleted, contest.outcome()) {
            self.act(*seat, &Action::Resign)?;
        } else if is_in_vain {
            self.record.contest.abandon();
            self.record.version += 1;
        }
        Ok(())
    }

    pub(super) fn is_changed(&self) -> bool {
        self.stored != Some(Stored::of(&self.record))
    }

    pub(super) fn seat_of(&self, session: &Session) -> Result<Seat> {
        Ok(self.record.contest.seat_of(&Occupant::Account(session.id()))?)
    }

    /// Notes that a seeker is still there.
    pub(super) fn keep_seeking(&mut self, session: &Session) {
        let is_waiting_owner =
            self.record.contest.status() == Status::Waiting && self.seat_of(session).is_ok();
        if let Seating::Seeking { owner_seen_at } = &mut self.record.seating
            && is_waiting_owner
            && self.tx.now.since(*owner_seen_at) >= SEEKER_RESOLUTION
        {
            *owner_seen_at = self.tx.now;
        }
    }

    pub(super) fn seat_engine(&mut self, seat: Seat) -> Result<()> {
        self.record.contest.sit(seat, Occupant::Engine, self.tx.now)?;
        self.players.push((seat, Player::Engine));
        Ok(())
    }

    /// Seats an account, in the free seat unless one is named, and adds the game to its lists.
    pub(super) async fn seat_account(
        &mut self,
        seat: Option<Seat>,
        session: &Session,
    ) -> Result<()> {
        let (contest, occupant) = (&mut self.record.contest, Occupant::Account(session.id()));
        match seat {
            Some(seat) => contest.sit(seat, occupant, self.tx.now)?,
            None => contest.join(occupant, self.tx.now)?,
        }
        let (seat, kind) = (contest.seat_of(&occupant)?, contest.game().kind());
        self.record.version += 1;
        if contest.status() != Status::Waiting {
            self.record.seating = Seating::Begun { at: self.tx.now, version: self.record.version };
        }
        self.players.push((seat, Player::Account(session.confirm(&self.tx).await?.identity())));
        self.players.sort_by_key(|(seat, _)| seat.index());
        self.tx.put(&keys::game_pointer(session.id(), self.id), &kind)?;
        self.tx.put(&keys::open_pointer(session.id(), self.id), &kind)
    }

    /// Makes a player's move, and the engine's reply if it is due.
    pub(super) async fn play(&mut self, session: &Session, action: Action<AnyMove>) -> Result<()> {
        let seat = self.seat_of(session)?;
        let contest = &self.record.contest;
        if self.record.move_count >= MAX_MOVES
            && contest.outcome().is_none()
            && !matches!(action, Action::Resign)
        {
            return Err(Error::MoveLimit(MAX_MOVES));
        }
        if matches!(&action, Action::Play(play) if contest.game().is_costly(play)) {
            let (contest, workers) = (contest.clone(), &self.tx.service.workers);
            let decide = move || contest.decide(seat, &action, &mut rand::rng());
            let deed = workers.turn(session.caller()).await?.run(decide).await??;
            self.carry_out(seat, deed)?;
        } else {
            self.act(seat, &action)?;
        }
        self.let_engine_move(session).await
    }

    pub(super) async fn let_engine_move(&mut self, opponent: &Session) -> Result<()> {
        let contest = &self.record.contest;
        let Some(seat) =
            contest.turn().filter(|seat| contest.player(*seat) == Some(&Occupant::Engine))
        else {
            return Ok(());
        };
        let (view, level) = (contest.view(self.tx.now), contest.game().terms().level);
        let search = move || view.engine_move(level, &mut rand::rng());
        let play = self.tx.service.workers.turn(opponent.caller()).await?.run(search).await?;
        let play = play.ok_or_else(|| Error::Internal("the engine has no move".into()))?;
        self.act(seat, &Action::Play(play))
    }

    fn act(&mut self, seat: Seat, action: &Action<AnyMove>) -> Result<()> {
        let deed = self.record.contest.decide(seat, action, &mut rand::rng())?;
        self.carry_out(seat, deed)
    }

    fn carry_out(&mut self, seat: Seat, deed: Option<Action<AnyEvent>>) -> Result<()> {
        let Some(deed) = deed else { return Ok(()) };
        let (record, at) = (&mut self.record, self.tx.now);
        record.contest.apply(seat, &deed, at);
        record.version += 1;
        record.move_count += 1;
        let entry = Entry { number: record.move_count, version: record.version, seat, at, deed };
        self.tx.put(&keys::game_move(self.id, entry.number), &entry)
    }

    /// Writes whatever changed, and gives the game as it will be once that is committed.
    pub(super) async fn save(mut self) -> Result<Snapshot> {
        if self.is_changed() {
            let (stored, current) = (self.stored, Stored::of(&self.record));
            if let Some(outcome) = self.record.contest.outcome()
                && !stored.is_some_and(|stored| stored.finished)
            {
                Box::pin(self.conclude(outcome)).await?;
            }
            let slot = || keys::seek(&self.record.contest.game().description());
            match (stored.is_some_and(|stored| stored.seeking), current.seeking) {
                (false, true) => self.tx.put(&slot(), &self.id)?,
                (true, false) => self.tx.delete(&slot()),
                (false, false) | (true, true) => {}
            }
            if stored.is_some_and(|stored| stored.version != current.version) {
                self.tx.announce(self.id);
            }
            self.tx.put(&keys::game(self.id), &self.record)?;
        }
        Ok(self.record.snapshot(self.id, self.players, self.tx.now))
    }

    /// Counts a result for each player, and on the leaderboard.
    async fn conclude(&mut self, outcome: Outcome) -> Result<()> {
        let (tx, contest) = (&self.tx, &mut self.record.contest);
        let ranking = contest.is_ranked().then(|| contest.game().ranking()).flatten();
        if ranking.is_none() {
            contest.unrank();
        }
        for (seat, occupant) in contest.players() {
            let Occupant::Account(id) = *occupant else { continue };
            tx.delete(&keys::open_pointer(id, self.id));
            let address = keys::account(id);
            let Some(mut account) = tx.read(&address).await? else { continue };
            account.count_result(contest.game().kind(), seat, outcome);
            tx.put(&address, &account)?;
            if let Some(board) = ranking.filter(|_| outcome.winner() == Some(seat)) {
                tx.score_win(board, &id.to_string(), contest.elapsed_ms(tx.now)).await?;
            }
        }
        Ok(())
    }
}
