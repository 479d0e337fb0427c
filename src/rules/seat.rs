//! Seats, and sets of them.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A player's position in a game, numbered from 0. A game has at most [`Seat::MAX_COUNT`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
#[serde(into = "u8", try_from = "u8")]
#[schema(description = "A player's position in a game, from 0 to 7.")]
pub struct Seat(u8);

impl Seat {
    /// Seat 0, which is a solo game's only one.
    pub const FIRST: Self = Self(0);
    /// Seat 1.
    pub const SECOND: Self = Self(1);
    /// The most seats that a game can have.
    pub const MAX_COUNT: usize = 8;

    /// The seat with this number, if a game can have it.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::MAX_COUNT { Some(Self(index as u8)) } else { None }
    }

    /// The seat's number, for indexing what is kept by seat.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The opposite seat in a game for two.
    pub const fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat.0
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::new(number.into()).ok_or("a seat is 0 to 7")
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of seats. In JSON it is an array of their numbers.
///
/// ```
/// use gridhall::{Seat, Seats};
///
/// let playing = Seats::all(3).without(Seat::SECOND);
/// assert_eq!(playing.after(Seat::FIRST), Seat::new(2));
/// assert_eq!(Seats::from(Seat::FIRST).only(), Some(Seat::FIRST));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(into = "Vec<Seat>", from = "Vec<Seat>")]
#[schema(value_type = Vec<Seat>, description = "Seats, in order.")]
pub struct Seats(u8);

impl Seats {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Every seat of a game for this many players.
    pub fn all(players: usize) -> Self {
        (0..players).map_while(Seat::new).collect()
    }

    /// Whether the seat is in the set.
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 & (1 << seat.0) != 0
    }

    /// The set with these seats added.
    #[must_use]
    pub fn with(self, seats: impl Into<Self>) -> Self {
        Self(self.0 | seats.into().0)
    }

    /// The set with these seats taken out.
    #[must_use]
    pub fn without(self, seats: impl Into<Self>) -> Self {
        Self(self.0 & !seats.into().0)
    }

    /// The seats that are in both sets.
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// How many seats the set has.
    pub const fn len(&self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no seat.
    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// The seats, from the lowest.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        (0..Seat::MAX_COUNT as u8).map(Seat).filter(move |seat| self.contains(*seat))
    }

    /// The lowest seat.
    pub fn first(self) -> Option<Seat> {
        Seat::new(self.0.trailing_zeros() as usize)
    }

    /// The seat, if the set has exactly one.
    pub fn only(self) -> Option<Seat> {
        self.first().filter(|_| self.len() == 1)
    }

    /// The set's next seat after this one, going round the table.
    pub fn after(self, seat: Seat) -> Option<Seat> {
        self.iter().find(|next| *next > seat).or(self.first())
    }
}

impl From<Seat> for Seats {
    fn from(seat: Seat) -> Self {
        Self(1 << seat.0)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<Vec<Seat>> for Seats {
    fn from(seats: Vec<Seat>) -> Self {
        seats.into_iter().collect()
    }
}

impl From<Seats> for Vec<Seat> {
    fn from(seats: Seats) -> Self {
        seats.iter().collect()
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(u8::from)).finish()
    }
}
