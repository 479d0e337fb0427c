//! Pairing a round of a Swiss.
//!
//! Each pair has a cost, and two pairs exchange partners for as long as that lowers the sum. While
//! nobody has met half of the field, this always gets rid of every repeat. A smaller field is searched
//! from many starts, for a round that also leaves a way to pair the rounds after it.

use rand::Rng;
use rand::seq::SliceRandom;

use super::Tournament;
use super::pairing::Pairing;

// Each cost outweighs any sum of those after it.
const REPEAT: u64 = 1 << 48;
const SEAT_DENIED: u64 = 1 << 37;
const BYE_ABOVE_LOWEST: u64 = 1 << 30;
const POINTS_APART: u64 = 1 << 10;

const SMALL_FIELD: usize = 64;
const STARTS: usize = 40;
/// A wish for a seat that is at least this strong has to be granted.
const NEED: i32 = 1000;

/// Two places in the field.
type Pair = [usize; 2];

#[derive(Clone, Copy)]
struct Player {
    /// `None` stands for the bye.
    entrant: Option<usize>,
    half_points: u32,
    /// Above 0 for the first seat, and below 0 for the second.
    wish: i32,
}

/// Who has met whom, by their places in the field.
#[derive(Clone)]
struct Met(Vec<Vec<bool>>);

/// The next round, unless every pairing of it would repeat one.
pub(super) fn pair(tournament: &Tournament, rng: &mut dyn Rng) -> Option<Vec<Pairing>> {
    let (field, round) = (field(tournament), tournament.paired_rounds() + 1);
    if tournament.active().count() < 2 {
        return None;
    }
    let met = Met::in_field(&field, tournament);
    let cost = |pair @ [a, b]: Pair| met.cost(pair) + cost_of_meeting(field[a], field[b]);
    let mut candidates = Vec::new();
    for start in 0..if field.len() <= SMALL_FIELD { STARTS } else { 1 } {
        let mut order = shuffled(field.len(), rng);
        if start % 2 == 0 {
            order.sort_by_key(|place| (field[*place].entrant.is_some(), field[*place].half_points));
        }
        // The best round may be a dead end, so others are among the candidates.
        for pairs in [improve(&order, cost), improve(&order, |pair| met.cost(pair))] {
            candidates.push((pairs.iter().copied().map(cost).sum::<u64>(), pairs));
        }
    }
    candidates.retain(|(sum, _)| *sum < REPEAT);
    candidates.sort_by_key(|(sum, _)| *sum);
    let is_roomy = tournament.rounds <= field.len() / 2;
    let mut goes_on = |pairs| is_roomy || met.leaves_room(pairs, tournament.rounds - round, rng);
    let (_, pairs) = candidates.iter().find(|(_, pairs)| goes_on(pairs)).or(candidates.first())?;
    // The leaders come first, and the bye last.
    let seat = |pair: &Pair| {
        let [a, b] = pair.map(|place| field[place]);
        let [first, second] = if a.wish >= b.wish { [a, b] } else { [b, a] };
        match (first.entrant, second.entrant) {
            (Some(first), Some(second)) => Some(Pairing::new(round, [first, second])),
            (first, second) => first.or(second).map(|entrant| Pairing::bye(round, entrant)),
        }
    };
    let mut pairs = pairs.clone();
    pairs.sort_by_key(|pair| {
        (pair.iter().any(|p| field[*p].entrant.is_none()), pair[0].min(pair[1]))
    });
    Some(pairs.iter().filter_map(seat).collect())
}

/// Those who are still in, best first, and the bye if their number is odd.
fn field(tournament: &Tournament) -> Vec<Player> {
    let mut seats = vec![Vec::new(); tournament.entrants];
    for players in tournament.pairings.iter().filter_map(Pairing::players) {
        for (entrant, sign) in players.into_iter().zip([1, -1]) {
            seats.get_mut(entrant).into_iter().for_each(|seats| seats.push(sign));
        }
    }
    let standings = tournament.standings().into_iter();
    let mut field: Vec<_> = (standings.filter(|own| !tournament.is_withdrawn(own.entrant)))
        .map(|own| Player {
            entrant: Some(own.entrant),
            half_points: own.half_points(),
            wish: wish(&seats[own.entrant]),
        })
        .collect();
    if let Some(&Player { half_points, .. }) = field.last().filter(|_| field.len() % 2 == 1) {
        field.push(Player { entrant: None, half_points, wish: 0 });
    }
    field
}

/// `seats` has 1 for each game in the first seat, and -1 for each in the second.
fn wish(seats: &[i32]) -> i32 {
    let balance: i32 = seats.iter().sum();
    match seats {
        _ if balance.abs() >= 2 => -balance * NEED,
        [.., before, last] if before == last => -last * NEED,
        [.., last] => -2 * balance - last,
        [] => 0,
    }
}

fn cost_of_meeting(a: Player, b: Player) -> u64 {
    let apart = u64::from(a.half_points.abs_diff(b.half_points));
    if a.entrant.is_none() || b.entrant.is_none() {
        return apart * BYE_ABOVE_LOWEST;
    }
    let is_contested = a.wish.signum() == b.wish.signum();
    let denied = if is_contested { a.wish.abs().min(b.wish.abs()) } else { 0 };
    let seats = if denied >= NEED { SEAT_DENIED } else { denied.unsigned_abs().into() };
    apart * apart * POINTS_APART + seats
}

fn shuffled(count: usize, rng: &mut dyn Rng) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.shuffle(rng);
    order
}

/// Pairs neighbours in this order, and exchanges partners until no exchange helps.
fn improve(order: &[usize], cost: impl Fn(Pair) -> u64) -> Vec<Pair> {
    let priced = |pair| (cost(pair), pair);
    let mut pairs: Vec<_> = order.as_chunks().0.iter().copied().map(priced).collect();
    let mut has_improved = true;
    while std::mem::take(&mut has_improved) {
        for one in 0..pairs.len() {
            for other in 0..one {
                let ((own, [a, b]), (theirs, [c, d])) = (pairs[one], pairs[other]);
                if own + theirs == 0 {
                    continue;
                }
                for [new, newer] in [[[a, c], [b, d]], [[a, d], [b, c]]].map(|two| two.map(priced))
                {
                    if new.0 + newer.0 < pairs[one].0 + pairs[other].0 {
                        (pairs[one], pairs[other], has_improved) = (new, newer, true);
                    }
                }
            }
        }
    }
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

impl Met {
    fn in_field(field: &[Player], tournament: &Tournament) -> Self {
        let place = |entrant| field.iter().position(|player| player.entrant == entrant);
        let pair = |past: &Pairing| Some([place(Some(past.first))?, place(past.second)?]);
        let past: Vec<_> = tournament.pairings.iter().filter_map(pair).collect();
        Self(vec![vec![false; field.len()]; field.len()]).with(&past)
    }

    fn with(mut self, pairs: &[Pair]) -> Self {
        pairs.iter().for_each(|&[a, b]| (self.0[a][b], self.0[b][a]) = (true, true));
        self
    }

    fn cost(&self, [a, b]: Pair) -> u64 {
        if self.0[a][b] { REPEAT } else { 0 }
    }

    /// Whether so many more rounds, after one of these pairs, were found with no repeat.
    fn leaves_room(&self, pairs: &[Pair], rounds: usize, rng: &mut dyn Rng) -> bool {
        let mut next = |met: Self| {
            let pairs = improve(&shuffled(met.0.len(), rng), |pair| met.cost(pair));
            pairs.iter().all(|pair| met.cost(*pair) == 0).then(|| met.with(&pairs))
        };
        let mut attempt = || (0..rounds).try_fold(self.clone().with(pairs), |met, _| next(met));
        (0..STARTS).any(|_| attempt().is_some())
    }
}
