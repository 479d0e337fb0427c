//! A match inside a transaction. Whatever must agree with a match is written here, in its commit.

use std::convert::Infallible;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use super::announcing::{self, Before};
use super::names::{name_invited, name_players};
use super::pointers::{self, Pointer};
use super::record::{
    Entry, Participant, Record, Seating, Seeker, Visibility, opening_address, slot_address,
};
use super::reporting::Origin;
use super::snapshot::{Loaded, Player};
use super::{deciding, due, scoring};
use crate::json::Invalid;
use crate::rules::{
    Action, AnyEvent, AnyGame, AnyMove, GameOptions, Json, Kind, Match, Seat, Seats, StoredGame,
};
use crate::service::accounts::{Account, Session};
use crate::service::core::{
    Caller, Error, GameId, Growth, Result, SkipUnreadable, Tx, keys, unreadable,
};
use crate::service::kinds;
use crate::store::{MAX_COMMIT_BYTES, MAX_ITEM_BYTES};
use crate::time::{Outage, Time, millis};

const MAX_MOVES: u32 = 200_000;
/// A commit with this much history still has room for one more move, the record and its result.
const MAX_NEW_HISTORY_BYTES: usize = MAX_COMMIT_BYTES - 3 * MAX_ITEM_BYTES;
/// With more players and more new entries than these, a commit has no room for the players' ratings
/// and rivalries.
const FEW_PLAYERS: usize = 4;
const FEW_ENTRIES: usize = 8;

/// Nothing is written before [`save`](Self::save). The record can be changed only through
/// [`edit`](Self::edit) and [`edit_quietly`](Self::edit_quietly), so no change can go unsaved.
pub(super) struct MatchTx<'s> {
    pub(super) tx: Tx<'s>,
    /// When the request came. Any wait since then was the server's.
    pub(super) asked_at: Time,
    loaded: Loaded,
    new_entries: Vec<Entry>,
    is_changed: bool,
    /// Whether a move made here may have told its player something that they did not know.
    has_revealed: bool,
    stored: Stored,
}

/// How the store has the match.
#[derive(Default)]
struct Stored {
    before: Before,
    slot: Option<String>,
    pointers: Vec<Pointer>,
}

impl Deref for MatchTx<'_> {
    type Target = Loaded;

    fn deref(&self) -> &Loaded {
        &self.loaded
    }
}

impl<'s> MatchTx<'s> {
    fn over(tx: &Tx<'s>, loaded: Loaded, stored: Stored) -> Self {
        let (tx, asked_at, new_entries) = (tx.clone(), tx.now, Vec::new());
        Self { tx, asked_at, loaded, new_entries, is_changed: false, has_revealed: false, stored }
    }

    /// A new match with nobody seated. Seating its creator makes it version 1.
    pub(super) async fn new(
        tx: &Tx<'s>,
        kind: &Arc<Kind>,
        options: GameOptions,
        (seating, visibility): (Seating, Visibility),
        caller: Caller,
    ) -> Result<Self> {
        let id = GameId::fresh(tx.now);
        let (game, by_chance) = deciding::set_up(tx.service, kind, &options, caller).await?;
        if by_chance {
            tx.put(&opening_address(id), &game)?;
        }
        // Players who choose each other are not strangers, and so are not ranked.
        let is_unchosen = options.of_match.is_solo() || matches!(seating, Seating::Seeking { .. });
        let r#match = Match::new(game, options.of_match.players, tx.now)
            .with_clocks(&options.of_match)
            .with_ranked(is_unchosen && kind.stock_for(&options).is_some());
        let record = Record {
            version: 0,
            move_count: 0,
            created_at: tx.now,
            kind: kind.id.clone(),
            script: kind.script.as_ref().map(|script| script.hash.clone()),
            options,
            seating,
            host: None,
            visibility,
            origin: None,
            rematch_id: None,
            last_move: None,
            engine_streak: 0,
            uncounted: false,
            inherited: Seats::NONE,
            ratings: Vec::new(),
            due_at: None,
            r#match,
        };
        let (players, invited) = (Vec::new(), name_invited(tx, &record, None).await?);
        let loaded = Loaded { id, kind: kind.clone(), record, players, invited, now: tx.now };
        Ok(Self::over(tx, loaded, Stored::default()))
    }

    /// Reads a match as it was stored. One that has no account left in it does not exist.
    pub(super) async fn read(tx: &Tx<'s>, id: GameId, reader: Option<&Session>) -> Result<Self> {
        let address = Record::<StoredGame>::address(id);
        let mut record = tx.read(&address).await?.ok_or(Error::UnknownGame)?;
        let players = name_players(tx, &record, reader).await?;
        if !players.iter().any(|(_, player)| matches!(player, Player::Account(_))) {
            return Err(Error::UnknownGame);
        }
        let kind = kinds::pinned(tx.service, &record.kind, record.script.as_deref()).await?;
        if record.last_move.is_none() && record.move_count > 0 {
            // Stored format 1 has it only in the history.
            let last = tx.service.fetch(&Entry::address(id, record.move_count)).await;
            record.last_move = last.skip_unreadable()?.flatten();
        }
        let game = load_game(tx, id, &kind, record.r#match.game())?;
        let invited = name_invited(tx, &record, reader).await?;
        let record = record.with_game(game);
        let stored = Stored {
            before: Before::of(&record),
            slot: record.seek().map(|(slot, _)| slot.into()),
            pointers: Pointer::all(&record),
        };
        Ok(Self::over(tx, Loaded { id, kind, record, players, invited, now: tx.now }, stored))
    }

    /// The record, for a change that raises its version and wakes whoever waits on it.
    pub(super) fn edit(&mut self) -> &mut Record<AnyGame> {
        self.loaded.record.version += 1;
        self.edit_quietly()
    }

    /// The record, for bookkeeping that no client waits for.
    pub(super) fn edit_quietly(&mut self) -> &mut Record<AnyGame> {
        self.is_changed = true;
        &mut self.loaded.record
    }

    /// This needs no saving, since it is worked out again each time that the match is read.
    pub(super) fn give_back(&mut self, outages: &[Outage]) {
        self.loaded.record.r#match.give_back(outages);
    }

    pub(super) fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// If so, the moves made here must be committed even if a later one is refused.
    pub(super) fn has_revealed(&self) -> bool {
        self.has_revealed
    }

    pub(super) fn seat_engine(&mut self, seat: Seat) -> Result<()> {
        let now = self.now;
        self.edit_quietly().r#match.sit(seat, Participant::Engine, now)?;
        self.loaded.players.push((seat, Player::Engine));
        Ok(())
    }

    /// Ends it in a way that counts for nobody.
    pub(super) fn abort(&mut self, reason: &str) {
        let now = self.now;
        self.edit().r#match.abort(reason, now);
    }

    /// Makes a new match a tournament's. Its clocks will run from now, and not from before its set-up.
    pub(super) fn bind_to(&mut self, origin: Origin) {
        self.loaded.now = self.tx.service.clock.now();
        let record = self.edit_quietly();
        record.origin = Some(origin);
        record.r#match.set_binding(true);
    }

    pub(super) async fn seat_caller(&mut self, seat: Seat, session: &Session) -> Result<()> {
        self.tx.admit(Growth::New).await?;
        self.seat_account(seat, &session.confirm(&self.tx).await?)
    }

    /// Seats an account, and adds the game to its lists.
    pub(super) fn seat_account(&mut self, seat: Seat, account: &Account) -> Result<()> {
        let now = self.now;
        let pointer = keys::pointer(keys::all_games(account.id), self.id);
        self.tx.put(&pointer.into(), &self.record.kind)?;
        self.loaded.invited.retain(|(kept, _)| *kept != seat);
        self.loaded.players.push((seat, Player::Account(account.identity())));
        self.loaded.players.sort_by_key(|(seat, _)| *seat);
        let record = self.edit();
        if !account.is_bot() {
            record.r#match.allow_first_move(seat.into());
        }
        record.r#match.sit(seat, Participant::Account(account.id), now)?;
        if let Seating::Seeking { seekers, .. } = &mut record.seating {
            seekers.push(Seeker { account: account.id, seen_at: now, matches: account.matches });
        }
        if !record.r#match.is_waiting() {
            record.seating = Seating::Begun { at: now, version: record.version };
        }
        Ok(())
    }

    /// Undoes [`seat_account`](Self::seat_account).
    fn unseat(&mut self, seat: Seat) {
        let (Some(&Participant::Account(id)), now) = (self.r#match().player(seat), self.now) else {
            return;
        };
        self.tx.delete(&keys::pointer(keys::all_games(id), self.id));
        self.loaded.players.retain(|(taken, _)| *taken != seat);
        let record = self.edit();
        record.r#match.stand_up(seat, now);
        if let Seating::Seeking { seekers, .. } = &mut record.seating {
            seekers.retain(|seeker| seeker.account != id);
        }
    }

    /// Judges a move, and makes it.
    pub(super) async fn play(
        &mut self,
        seat: Seat,
        action: &Arc<Action<AnyMove>>,
        caller: Caller,
    ) -> Result<()> {
        let is_running = self.r#match().result().is_none();
        if self.record.move_count >= MAX_MOVES && is_running && !matches!(**action, Action::Resign)
        {
            return Err(Error::MoveLimit(MAX_MOVES));
        }
        if self.new_entries.iter().map(Entry::bytes).sum::<usize>() > MAX_NEW_HISTORY_BYTES {
            return Err(Invalid("these moves change too much at once; send fewer".into()).into());
        }
        self.admit(seat, action).await?;
        let event = match &**action {
            Action::Play(play) if self.r#match().game().state().is_costly(play) => {
                let decided = deciding::decide(self.tx.service, self, seat, action, caller).await;
                // The wait was the server's, so the player's time starts after it.
                self.loaded.now = self.tx.service.clock.now();
                self.admit(seat, action).await?;
                decided?
            }
            _ => self.r#match().decide(seat, action, &mut rand::rng())?,
        };
        match event {
            Some(Action::Resign) => self.forfeit(seat, Action::Resign, self.now).await?,
            Some(Action::Play(mut event)) => {
                self.has_revealed |= event.by_chance || self.kind.has_secrets;
                let change = event.change.take();
                self.apply(seat, &Action::Play(event), change, self.now)?;
            }
            Some(event) => self.apply(seat, &event, None, self.now)?,
            None if matches!(**action, Action::Play(_)) => {
                self.edit_quietly().r#match.count_wasted_move();
            }
            None => {}
        }
        Ok(())
    }

    /// Refuses a move whose address has added too much to the store. Anyone may resign.
    async fn admit(&self, seat: Seat, action: &Action<AnyMove>) -> Result<()> {
        if matches!(action, Action::Resign) || self.r#match().engines().contains(seat) {
            return Ok(());
        }
        let growth =
            if self.record.options.of_match.is_solo() { Growth::Solo } else { Growth::More };
        self.tx.admit(growth(keys::game(self.id))).await
    }

    /// Carries out a resignation, or missed deadlines.
    pub(super) async fn forfeit(
        &mut self,
        seat: Seat,
        event: Action<AnyEvent>,
        at: Time,
    ) -> Result<()> {
        if self.record.can_spare(seat) {
            self.unseat(seat);
            return Ok(());
        }
        let seats = if let Action::Timeout(seats) = event { seats } else { Seats::from(seat) };
        let change = Box::pin(deciding::leave(self.tx.service, self, seats)).await?;
        self.apply(seat, &event, change, at)
    }

    /// Carries out an event, and adds it to the history.
    fn apply(
        &mut self,
        seat: Seat,
        event: &Action<AnyEvent>,
        change: Option<Json>,
        at: Time,
    ) -> Result<()> {
        let is_charged =
            matches!(event, Action::Play(_)) && self.r#match().running_banks().contains(seat);
        let delay = if is_charged { at.since(self.asked_at) } else { Duration::ZERO };
        let record = self.edit();
        record.r#match.excuse(seat, delay);
        if let Some(change) = &change {
            let amended = record.r#match.game_mut().amend(change);
            amended.map_err(|error| Error::Internal(error.to_string()))?;
        }
        record.r#match.apply(seat, event, at);
        // The history needs a missed deadline only to explain the moves that follow it.
        if matches!(event, Action::Timeout(_)) && record.r#match.result().is_some() {
            return Ok(());
        }
        record.move_count += 1;
        let is_engines = record.r#match.engines().contains(seat);
        record.engine_streak = if is_engines { record.engine_streak + 1 } else { 0 };
        let Ok(action) = event.try_map(|event| Ok::<_, Infallible>(event.json.clone()));
        let (number, version) = (record.move_count, record.version);
        let delay_ms = millis(delay).try_into().unwrap_or(u32::MAX);
        let entry = Entry { number, version, seat, at, delay_ms, action, change: None };
        record.last_move = Some(entry.clone());
        self.new_entries.push(Entry { change, ..entry });
        Ok(())
    }

    /// Writes whatever changed, and gives the match as it will be once that is committed.
    pub(super) async fn save(self) -> Result<Loaded> {
        let Self { tx, mut loaded, new_entries, is_changed, has_revealed, stored, .. } = self;
        if !is_changed {
            return Ok(loaded);
        }
        let is_crowded = loaded.players.len() > FEW_PLAYERS && new_entries.len() > FEW_ENTRIES;
        let may_go_uncounted = has_revealed && tx.service.store.is_shared() || is_crowded;
        if loaded.r#match().result().is_some() && !stored.before.is_counted {
            // Counting takes more reads and writes than a move does. If only the moves that end the
            // game were so slow, a player could race each move with a request to another instance,
            // and so lose just the bad ones.
            loaded.record.uncounted = may_go_uncounted;
            if !loaded.record.uncounted {
                Box::pin(scoring::count(&tx, &mut loaded)).await?;
            }
        }
        due::keep_up(&tx, loaded.id, &mut loaded.record, may_go_uncounted)?;
        let Loaded { id, record, .. } = &loaded;
        match (&stored.slot, record.seek()) {
            (None, Some((slot, _))) => tx.put(&slot_address(slot), id)?,
            (Some(slot), None) => tx.delete(slot_address(slot).key()),
            (None, None) | (Some(_), Some(_)) => {}
        }
        pointers::update(&tx, *id, &stored.pointers, record)?;
        announcing::announce(&tx, *id, &stored.before, record, &new_entries)?;
        for entry in &new_entries {
            tx.put(&Entry::address(*id, entry.number), entry)?;
        }
        tx.put(&Record::address(*id), record)?;
        Ok(loaded)
    }
}

/// Those who read the same version of a large game share one decoding of it, and its views.
fn load_game(tx: &Tx<'_>, id: GameId, kind: &Kind, stored: &StoredGame) -> Result<AnyGame> {
    let (key, service) = (keys::game(id), tx.service);
    let load = || kind.load(stored).map_err(|error| unreadable(&key, &error));
    let large = tx.version_and_size(&key).filter(|(_, bytes)| service.pacer.is_large(*bytes));
    let Some((version, _)) = large else { return load() };
    match service.large_games.get(&id) {
        Some((cached, game)) if cached == version => Ok(game),
        _ => load().inspect(|game| service.large_games.insert(id, (version, game.clone()))),
    }
}
