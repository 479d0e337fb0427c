//! Getting into a match: creating and joining.

use std::sync::Arc;
use std::time::Duration;

use rand::seq::IteratorRandom;
use serde_json::json;
use tokio::time::Instant;

use super::change::Access;
use super::engine::let_engine_move;
use super::invitations;
use super::match_tx::MatchTx;
use super::record::{Seating, Visibility};
use super::seeking::{self, Found, LONGEST_HOLD};
use super::snapshot::{Loaded, Snapshot};
use crate::json::{Invalid, Object};
use crate::rules::{First, GameOptions, Kind, Opponent, Refusal, Seat, Seats};
use crate::service::accounts::{self, Session};
use crate::service::core::{Error, GameId, Growth, Result, Service, Topic, Tx, Waiter};
use crate::service::kinds;
use crate::service::receipt::{Idempotency, IdempotencyKey};

/// How often a seeker who is holding back looks again, since the gap that they accept keeps widening.
const HOLD_STEP: Duration = Duration::from_millis(250);

/// A game as a client asks for it.
pub struct NewGame {
    pub kind: String,
    pub options: Object,
    /// Names or ids.
    pub invite: Vec<String>,
    pub is_public: Option<bool>,
}

/// Creates a game or, against `anyone`, takes a seat in one that is waiting.
pub async fn create(
    service: &Service,
    session: &Session,
    new: NewGame,
    key: Option<IdempotencyKey>,
) -> Result<Snapshot> {
    let kind = kinds::require(service, &new.kind).await?;
    let options = read_options(&kind, &new)?;
    if options.of_match.opponent == Opponent::Engine {
        service.workers.admit(session.caller())?;
    }
    let request = || match (new.invite.as_slice(), new.is_public == Some(true)) {
        // Receipts of stored format 1 have this form.
        ([], false) => format!("create {}", kind.description(&options)),
        more => format!("create {} {}", kind.description(&options), json!(more)),
    };
    let idempotency = Idempotency::new(session, key, request);
    let creation = Creation { service, session, kind, options, new, idempotency };
    let (id, made) = creation.run().await?;
    let access = Access::new(service, id, Some(session));
    let game = match made {
        Some(game) => game,
        None => access.refresh().await?,
    };
    Box::pin(invitations::make_room(service, &game)).await?;
    let_engine_move(access, game, session.source).await?.snapshot(Some(session))
}

fn read_options(kind: &Kind, new: &NewGame) -> std::result::Result<GameOptions, Invalid> {
    let (mut given, needed) = (new.options.clone(), new.invite.len() + 1);
    let is_unstated = given.get("players").is_none_or(|players| players.is_null());
    if is_unstated && needed > *kind.players.start() && kind.players.contains(&needed) {
        given.insert("players".into(), json!(needed));
    }
    let options = kind.read_options(given)?;
    let others = options.of_match.players - 1;
    let refuse = |cause: &str| Err(Invalid(cause.into()));
    match options.of_match.opponent {
        Opponent::Anyone | Opponent::Engine if !new.invite.is_empty() => {
            refuse("invite cannot be used with an opponent of anyone or engine")
        }
        Opponent::Anyone if new.is_public == Some(false) => {
            refuse("public cannot be false against anyone, since the lobby lists matched games")
        }
        _ if new.invite.len() > others => refuse(&format!(
            "invite has {} names, but the other seats number {others}",
            new.invite.len()
        )),
        _ => Ok(options),
    }
}

struct Creation<'s> {
    service: &'s Service,
    session: &'s Session,
    kind: Arc<Kind>,
    options: GameOptions,
    new: NewGame,
    idempotency: Idempotency,
}

/// What one attempt came to.
enum Step {
    /// The game, unless an earlier copy of the request made it.
    Done(GameId, Option<Box<Loaded>>),
    HoldBack(GameId),
}

impl<'s> Creation<'s> {
    async fn run(&self) -> Result<(GameId, Option<Loaded>)> {
        let (started, mut held, mut waiter) = (Instant::now(), Duration::ZERO, None);
        let (id, made) = loop {
            let distant = match self.service.transact(|tx| self.attempt(tx, held)).await? {
                Step::Done(id, made) => break (id, made),
                Step::HoldBack(distant) => Topic::Game(distant),
            };
            let waiter =
                waiter.get_or_insert_with(|| Waiter::new(self.service, distant, LONGEST_HOLD));
            // A host that has no room for one more waiting request matches at once.
            let has_slept = Box::pin(waiter.sleep(Some(HOLD_STEP))).await.is_ok();
            held = if has_slept && !waiter.is_over() { started.elapsed() } else { LONGEST_HOLD };
        };
        if let Some(waiter) = waiter {
            waiter.end().await;
        }
        Ok((id, made.map(|game| *game)))
    }

    async fn attempt(&self, tx: Tx<'s>, held: Duration) -> Result<Step> {
        if self.kind.script.is_some() {
            self.idempotency.look_up(&tx).await?;
        }
        if let Some(receipt) = self.idempotency.receipt(&tx).await? {
            return Ok(Step::Done(receipt.subject, None));
        }
        tx.admit(Growth::New).await?;
        let game = if self.options.of_match.opponent == Opponent::Anyone {
            let terms = (&self.kind, &self.options);
            match Box::pin(seeking::seek(&tx, self.session, terms, held)).await? {
                Found::Seat(game) => *game,
                Found::Distant(id) => return Ok(Step::HoldBack(id)),
            }
        } else {
            self.host(&tx).await?
        };
        self.idempotency.record(&tx, game.id, None)?;
        Ok(Step::Done(game.id, Some(Box::new(game.save().await?))))
    }

    async fn host(&self, tx: &Tx<'s>) -> Result<MatchTx<'s>> {
        let (own, seats) = (self.hosts_seat(), Seats::all(self.options.of_match.players));
        let (mut kept, mut seat) = (Vec::new(), own);
        for name in &self.new.invite {
            let account = Box::pin(accounts::find(self.service, name)).await?.id;
            if account == self.session.id() || kept.iter().any(|(_, other)| *other == account) {
                return Err(Invalid("invite cannot name you, or anyone twice".into()).into());
            }
            seat = seats.after(seat).unwrap_or(seat);
            kept.push((seat, account));
        }
        let seating = if kept.is_empty() { Seating::Open } else { Seating::Reserved(kept) };
        let visibility =
            if self.new.is_public == Some(true) { Visibility::Public } else { Visibility::Private };
        let (options, caller) = (self.options.clone(), self.session.caller());
        let game = MatchTx::new(tx, &self.kind, options, (seating, visibility), caller).await?;
        seat_host(game, self.session, own).await
    }

    fn hosts_seat(&self) -> Seat {
        let mut seats = Seats::all(self.options.of_match.players).iter();
        let seat = match self.options.of_match.first {
            First::Me => seats.next(),
            First::Opponent => seats.last(),
            First::Random => seats.choose(&mut rand::rng()),
        };
        seat.unwrap_or(Seat::FIRST)
    }
}

/// Seats a new game's creator and, if it plays, the engine in every other seat.
pub(super) async fn seat_host<'s>(
    mut game: MatchTx<'s>,
    session: &Session,
    seat: Seat,
) -> Result<MatchTx<'s>> {
    if game.record.options.of_match.opponent == Opponent::Engine {
        game.r#match().free_seats().without(seat).iter().try_for_each(|s| game.seat_engine(s))?;
    }
    // With two seats, the only player who can be waiting is the host.
    let host = Some(seat).filter(|_| game.r#match().seat_count() > 2);
    game.edit_quietly().host = host;
    game.seat_caller(seat, session).await?;
    Box::pin(invitations::admit(&game, session)).await?;
    Ok(game)
}

pub async fn join(
    service: &Service,
    session: &Session,
    id: GameId,
    key: Option<IdempotencyKey>,
) -> Result<Snapshot> {
    let idempotency = &Idempotency::new(session, key, || format!("join {id}"));
    let joining = Access::new(service, id, Some(session)).change(|mut game| async move {
        if idempotency.receipt(&game.tx).await?.is_none() {
            take_seat(&mut game, session).await?;
            idempotency.record(&game.tx, id, None)?;
        }
        Ok((game, ()))
    });
    joining.await?.0.snapshot(Some(session))
}

/// Takes the seat that is kept for the account, or else the first that is free to all.
pub(super) async fn take_seat(game: &mut MatchTx<'_>, session: &Session) -> Result<()> {
    if game.seat_of(session).is_ok() {
        return Err(Error::AlreadySeated);
    }
    let (kept, free) = (game.record.reservations(), game.r#match().free_seats());
    let own = kept.iter().find(|(_, account)| *account == session.id()).map(|(seat, _)| *seat);
    let open = free.without(Seats::from_iter(kept.iter().map(|(seat, _)| *seat)));
    // Choosing one's opponent among seekers would make ranked wins free.
    match own.or(open.first()).filter(|_| game.record.seek().is_none()) {
        Some(seat) => game.seat_caller(seat, session).await,
        None if free.is_empty() => Err(Refusal::GAME_FULL.into()),
        None => Err(Error::SeatReserved),
    }
}
