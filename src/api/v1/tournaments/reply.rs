//! A tournament as replies show it.

use serde::Serialize;
use serde_json::{Number, Value, json};
use utoipa::ToSchema;

use crate::json::Object;
use crate::rules::tournament::{self, Format, Progress, System, TieBreak};
use crate::service::accounts::{Identity, Name};
use crate::service::tournaments::{Entrant, Status, Summary, View};
use crate::service::{AccountId, TournamentId};
use crate::time::Time;

/// A tournament without its entrants.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(summary_example))]
pub(super) struct TournamentSummary {
    id: TournamentId,
    name: String,
    kind: String,
    /// Those of each of its games.
    #[schema(value_type = HashMap<String, Value>)]
    options: Object,
    format: System,
    /// Null in a Swiss.
    #[schema(required)]
    games_per_pair: Option<usize>,
    /// Null until it starts, unless a Swiss was given a number.
    #[schema(required)]
    rounds: Option<usize>,
    /// The earliest round that is not over, while it is running.
    #[schema(required)]
    round: Option<usize>,
    bots_only: bool,
    status: Status,
    /// Whether it was ended early, so that no more rounds begin.
    cut_short: bool,
    /// Rises with every change. Give it as `after` to wait for the next.
    version: u64,
    created_at: Time,
    /// Null once that account is deleted.
    #[schema(required)]
    organiser: Option<Identity>,
    entrant_count: usize,
    max_entrants: usize,
    /// How many games it will have had, with forfeits and without byes.
    game_count: usize,
    games_finished: usize,
    /// In the order in which they apply.
    tie_breaks: Vec<TieBreak>,
}

#[derive(Serialize, ToSchema)]
#[schema(examples(example))]
pub(super) struct Tournament {
    #[serde(flatten)]
    summary: TournamentSummary,
    /// Best first, or in the order of joining until it starts.
    standings: Vec<Standing>,
    /// Only with `view=crosstable`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pairings: Option<Vec<Pairing>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Entrant)]
pub(super) struct Standing {
    /// From 1. Those who are equal in every tie-break share one.
    pub(super) rank: usize,
    /// From 1, drawn by lot at the start. Pairings name entrants by it.
    number: usize,
    pub(super) id: AccountId,
    pub(super) name: String,
    guest: bool,
    pub(super) bot: bool,
    deleted: bool,
    pub(super) withdrawn: bool,
    /// Whether its next game has had to wait for a game that it is playing elsewhere.
    awaited: bool,
    /// 1 for a win, and 0.5 for a draw.
    #[schema(value_type = f64)]
    pub(super) points: Number,
    /// With byes.
    pub(super) won: u32,
    pub(super) drawn: u32,
    pub(super) lost: u32,
    pub(super) byes: u32,
    /// Its value for each of the tournament's `tieBreaks`.
    #[schema(value_type = Vec<f64>)]
    pub(super) tie_breaks: [Number; 3],
}

#[derive(Serialize, ToSchema)]
struct Pairing {
    /// From 1. Its game is at `games/{number}`.
    number: usize,
    round: usize,
    /// Their numbers, by seat. A bye has one.
    entrants: Vec<usize>,
    status: PairingStatus,
    /// By seat, once it is decided.
    #[schema(required, value_type = Option<Vec<f64>>)]
    points: Option<Vec<Number>>,
    /// Whether it was lost without a move by the loser.
    forfeit: bool,
}

/// `unplayed` was decided with no game: by a bye, a withdrawal or faulty rules.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum PairingStatus {
    Pending,
    Playing,
    Finished,
    Unplayed,
}

/// A whole number of points is written with no fraction.
fn number(points: f64) -> Number {
    Number::from_f64(points).filter(|_| points.fract() != 0.0).unwrap_or((points as u64).into())
}

impl Tournament {
    pub(super) fn with_pairings(mut view: View) -> Self {
        let pairings = std::mem::take(&mut view.pairings).into_iter().zip(1..);
        Self { pairings: Some(pairings.map(Pairing::new).collect()), ..view.into() }
    }
}

impl From<View> for Tournament {
    fn from(view: View) -> Self {
        let standings = view.entrants.into_iter().map(Standing::from).collect();
        Self { summary: view.summary.into(), standings, pairings: None }
    }
}

impl From<Summary> for TournamentSummary {
    fn from(summary: Summary) -> Self {
        Self {
            id: summary.id,
            name: summary.name,
            kind: summary.kind,
            options: summary.options,
            format: summary.format.system(),
            games_per_pair: match summary.format {
                Format::RoundRobin { games_per_pair } => Some(games_per_pair),
                Format::Swiss { .. } => None,
            },
            rounds: summary.rounds,
            round: summary.round,
            bots_only: summary.bots_only,
            status: summary.status,
            cut_short: summary.is_cut_short,
            version: summary.version,
            created_at: summary.created_at,
            organiser: summary.organiser,
            entrant_count: summary.entrant_count,
            max_entrants: summary.format.max_entrants(),
            game_count: summary.game_count,
            games_finished: summary.games_finished,
            tie_breaks: summary.format.system().tie_breaks().into(),
        }
    }
}

impl From<Entrant> for Standing {
    fn from(Entrant { id, account, is_withdrawn, is_awaited, standing }: Entrant) -> Self {
        Self {
            rank: standing.rank,
            number: standing.entrant + 1,
            id,
            guest: account.as_ref().is_some_and(|account| account.guest),
            bot: account.as_ref().is_some_and(|account| account.bot),
            deleted: account.is_none(),
            name: account.map_or(Name::DELETED.into(), |account| account.name),
            withdrawn: is_withdrawn,
            awaited: is_awaited,
            points: number(standing.points()),
            won: standing.won,
            drawn: standing.drawn,
            lost: standing.lost,
            byes: standing.byes,
            tie_breaks: standing.tie_breaks().map(number),
        }
    }
}

impl Pairing {
    fn new((pairing, place): (tournament::Pairing, usize)) -> Self {
        let status = match pairing.progress {
            Progress::Pending => PairingStatus::Pending,
            Progress::Playing => PairingStatus::Playing,
            Progress::Played(_) | Progress::Forfeited(_) => PairingStatus::Finished,
            Progress::Unplayed(_) => PairingStatus::Unplayed,
        };
        let entrants = [pairing.first].into_iter().chain(pairing.second);
        let entrants: Vec<_> = entrants.map(|entrant| entrant + 1).collect();
        let points = pairing.progress.decision().map(|decision| {
            let halves = decision.half_points().into_iter().take(entrants.len());
            halves.map(|halves| number(f64::from(halves) / 2.0)).collect()
        });
        let (round, forfeit) = (pairing.round, pairing.is_forfeit());
        Self { number: place, round, entrants, status, points, forfeit }
    }
}

pub(super) fn summary_example() -> Value {
    let ada = "019cebab-11f0-7c52-9d3e-5b8a61c4f207";
    json!({
        "id": "019cebab-47d2-7a60-a5e8-93c1f07b2d44", "name": "Friday cup", "kind": "fourinarow",
        "options": {"players": 2, "opponent": "invite", "level": null, "first": "me", "moveSeconds": 10},
        "format": "roundRobin", "gamesPerPair": 2, "rounds": null, "round": null, "status": "open",
        "cutShort": false, "botsOnly": false, "version": 2, "createdAt": "2026-03-14T09:26:53.589Z",
        "organiser": {"id": ada, "name": "ada", "guest": false, "bot": false},
        "entrantCount": 1, "maxEntrants": 64, "gameCount": 0, "gamesFinished": 0,
        "tieBreaks": System::RoundRobin.tie_breaks(),
    })
}

fn example() -> Value {
    let mut tournament = summary_example();
    tournament["standings"] = json!([{
        "rank": 1, "number": 1, "id": "019cebab-2a84-7e07-b1c9-0f73d5e2486a", "name": "bo",
        "guest": false, "bot": true, "deleted": false, "withdrawn": false, "awaited": false,
        "points": 0, "won": 0, "drawn": 0, "lost": 0, "byes": 0, "tieBreaks": [0, 0, 0],
    }]);
    tournament
}
