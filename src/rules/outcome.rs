//! How a game ends by its own rules.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::seat::{Seat, Seats};

/// The end of a game: a place for each seat, and a reason.
///
/// The reason is the game's own word in `snake_case`, such as `"line"`. Clients get it as
/// `result.reason`.
///
/// ```
/// use gridhall::{Outcome, Seat};
///
/// let outcome = Outcome::by_score([4, 7, 4], "most_boxes");
/// assert_eq!(outcome.places(3), [2, 1, 2]);
/// assert_eq!(outcome.winner(), Some(Seat::SECOND));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    standing: Standing,
    reason: Cow<'static, str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Standing {
    Win(Seat),
    Draw,
    Loss,
    Places(Vec<u8>),
}

impl Outcome {
    /// One seat is first, and any others share second place.
    pub const fn win(winner: Seat, reason: &'static str) -> Self {
        Self { standing: Standing::Win(winner), reason: Cow::Borrowed(reason) }
    }

    /// Every seat shares first place.
    pub const fn draw(reason: &'static str) -> Self {
        Self { standing: Standing::Draw, reason: Cow::Borrowed(reason) }
    }

    /// Nobody is first, as when a solo game is lost.
    pub const fn loss(reason: &'static str) -> Self {
        Self { standing: Standing::Loss, reason: Cow::Borrowed(reason) }
    }

    /// Places the seats by their scores, given in the order of the seats. The highest is first, and
    /// equal scores share a place. Wrap them in [`Reverse`] where the lowest wins.
    pub fn by_score<S: Ord>(
        scores: impl IntoIterator<Item = S>,
        reason: impl Into<Cow<'static, str>>,
    ) -> Self {
        let scores: Vec<_> = scores.into_iter().take(Seat::MAX_COUNT).map(Reverse).collect();
        Self { standing: Standing::Places(rank(&scores)), reason: reason.into() }
    }

    /// The place of each seat in a game for this many players. 1 is best.
    pub fn places(&self, players: usize) -> Vec<u8> {
        let place = |seat: Seat| match &self.standing {
            Standing::Win(winner) => 1 + u8::from(seat != *winner),
            Standing::Draw => 1,
            Standing::Loss => 2,
            Standing::Places(places) => places.get(seat.index()).copied().unwrap_or(u8::MAX),
        };
        Seats::all(players).iter().map(place).collect()
    }

    /// The seat that is first alone, if one is.
    pub fn winner(&self) -> Option<Seat> {
        match &self.standing {
            Standing::Win(winner) => Some(*winner),
            Standing::Places(places) => leaders(places).only(),
            Standing::Draw | Standing::Loss => None,
        }
    }

    /// Why the game ended.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The same standing, for a reason that is made at run time.
    pub(crate) fn because(self, reason: String) -> Self {
        Self { reason: reason.into(), ..self }
    }

    pub(super) fn is_loss(&self) -> bool {
        self.standing == Standing::Loss
    }
}

/// The places that these keys give, with the least first. After a tie, places are skipped: 1, 1, 3.
pub(super) fn rank<K: Ord>(keys: &[K]) -> Vec<u8> {
    keys.iter().map(|key| 1 + keys.iter().filter(|other| *other < key).count() as u8).collect()
}

/// The seats in first place.
pub(super) fn leaders(places: &[u8]) -> Seats {
    Seats::all(places.len()).iter().filter(|seat| places[seat.index()] == 1).collect()
}
