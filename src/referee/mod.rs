//! The referee, which examines a 3×3 tic-tac-toe bot until it is proven unable to lose.
//!
//! It remembers every answer of the bot, and steers each game towards positions not yet answered.
//! When none is left, those answers are a whole strategy, and each was checked as it came.

mod answers;
mod transcript;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use self::answers::{Answers, Spot};
pub use self::transcript::Transcript;
use crate::time::Time;

/// All that the referee knows of one bot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Examination {
    game: Option<Ongoing>,
    losing_game: Option<Vec<u8>>,
    certified_at: Option<Time>,
    wipes: u64,
    record: Record,
}

/// The part that a losing answer wipes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    games: u64,
    abandoned_games: u64,
    practice_messages: u64,
    answers: Answers,
}

/// An unfinished game, up to the referee's last reply.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Ongoing {
    Examined(Vec<u8>),
    /// The bot has lost it, and nothing more in it counts.
    PlayedOut(Vec<u8>),
}

/// How a bot's examination stands. The counts start again after a wipe, except `wipes`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = RefereeReport, examples(json!({
    "cannotLose": false, "games": 12, "positionsAnswered": 31, "positionsLeft": 74, "losingGame": [4, 1],
    "abandonedGames": 0, "practiceMessages": 0, "certifiedAt": null, "wipes": 1,
})))]
pub struct Report {
    pub cannot_lose: bool,
    /// Games started.
    pub games: u64,
    pub positions_answered: usize,
    /// Positions that the answers so far lead to, and that have no answer yet.
    pub positions_left: usize,
    /// The moves up to the latest answer that allowed a forced loss.
    #[schema(required, value_type = Option<Vec<u32>>)]
    pub losing_game: Option<Vec<u8>>,
    /// Games replaced by a new one before their last move was sent.
    pub abandoned_games: u64,
    /// Messages that did not extend the referee's last reply by one move, and so did not count.
    pub practice_messages: u64,
    /// When the bot was first proven unable to lose.
    #[schema(required)]
    pub certified_at: Option<Time>,
    /// How many answers have allowed a forced loss.
    pub wipes: u64,
}

impl Examination {
    /// Starts a game in place of any in progress: empty, or with the referee's opening.
    pub fn start(&mut self, rng: &mut dyn Rng) -> Vec<u8> {
        self.record.games += 1;
        self.record.abandoned_games += u64::from(matches!(self.game, Some(Ongoing::Examined(_))));
        let opening = self.steer(Spot::openings(), rng).flatten();
        let moves = Vec::from_iter(opening);
        self.game = Some(Ongoing::Examined(moves.clone()));
        moves
    }

    /// Takes a game that ends with the bot's move, and gives it back with the referee's.
    pub fn answer(&mut self, sent: Transcript, now: Time, rng: &mut dyn Rng) -> Vec<u8> {
        let reply = match (&self.game, sent.moves().split_last()) {
            (Some(Ongoing::Examined(last)), Some((cell, before))) if last == before => {
                if sent.lets_next_player_force_a_win() {
                    self.losing_game = Some(sent.moves().into());
                    self.wipes += 1;
                    self.record = Record::default();
                    self.carry_on(sent.with_best_move(), Ongoing::PlayedOut)
                } else {
                    self.note_answer(Spot::after(before), *cell, now);
                    let cell = self.steer(Spot::after(sent.moves()).moves(), rng);
                    self.carry_on(sent.with(cell), Ongoing::Examined)
                }
            }
            (Some(Ongoing::PlayedOut(last)), Some((_, before))) if last == before => {
                self.carry_on(sent.with_best_move(), Ongoing::PlayedOut)
            }
            _ => {
                self.record.practice_messages += 1;
                sent.with_best_move()
            }
        };
        reply.moves().into()
    }

    /// Whether every position that an opponent can reach has a safe answer.
    pub fn cannot_lose(&self) -> bool {
        self.record.answers.are_complete()
    }

    pub fn report(&self) -> Report {
        let Record { games, abandoned_games, practice_messages, ref answers } = self.record;
        Report {
            cannot_lose: self.cannot_lose(),
            games,
            positions_answered: answers.answered(),
            positions_left: answers.unanswered(),
            losing_game: self.losing_game.clone(),
            abandoned_games,
            practice_messages,
            certified_at: self.certified_at,
            wipes: self.wipes,
        }
    }

    fn note_answer(&mut self, asked: Spot, cell: u8, now: Time) {
        let answers = &mut self.record.answers;
        if answers.add(asked, cell) && self.certified_at.is_none() && answers.are_complete() {
            self.certified_at = Some(now);
        }
    }

    fn carry_on(&mut self, reply: Transcript, stage: fn(Vec<u8>) -> Ongoing) -> Transcript {
        self.game = (!reply.is_over()).then(|| stage(reply.moves().into()));
        reply
    }

    /// The choice most likely to lead to a position with no answer yet; of equals, any.
    fn steer<T: Copy>(
        &self,
        choices: impl Iterator<Item = (T, Spot)>,
        rng: &mut dyn Rng,
    ) -> Option<T> {
        let mut prospects = self.record.answers.prospects();
        let mut rated: Vec<_> =
            choices.map(|(choice, spot)| (choice, prospects.of(spot))).collect();
        let best = rated.iter().map(|(_, chance)| *chance).fold(0.0, f32::max);
        rated.retain(|(_, chance)| *chance >= best);
        rated.choose(rng).map(|(choice, _)| *choice)
    }
}
