//! Pairings and standings.

use std::collections::{BTreeMap, BTreeSet};

use gridhall::internal::rules::tournament::{Decision, Format, Pairing, Progress, Tournament};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const DECISIONS: [Decision; 3] = [Decision::FirstWon, Decision::SecondWon, Decision::Drawn];

fn round_robin(entrants: usize, games_per_pair: usize) -> Tournament {
    Tournament::new(Format::RoundRobin { games_per_pair }, entrants)
}

fn swiss(entrants: usize, rounds: usize) -> Tournament {
    Tournament::new(Format::Swiss { rounds: Some(rounds) }, entrants)
}

/// Plays it to its end. `before_round` may look at each round, or withdraw entrants.
fn play(
    tournament: &mut Tournament,
    seed: u64,
    decisions: &[Decision],
    mut before_round: impl FnMut(&mut Tournament, &mut StdRng),
) {
    let mut rng = StdRng::seed_from_u64(seed);
    while !tournament.is_over() {
        tournament.advance(&mut rng);
        before_round(tournament, &mut rng);
        for (pairing, _) in tournament.pending() {
            tournament.record(pairing, Progress::Played(*decisions.choose(&mut rng).unwrap()));
        }
    }
}

/// Each entrant's seats in order, as a text of `1` and `2`.
fn seats(tournament: &Tournament) -> BTreeMap<usize, String> {
    let mut seats = BTreeMap::<_, String>::new();
    for [first, second] in tournament.pairings().iter().filter_map(Pairing::players) {
        seats.entry(first).or_default().push('1');
        seats.entry(second).or_default().push('2');
    }
    seats
}

fn imbalance(seats: &str) -> usize {
    seats.matches('1').count().abs_diff(seats.matches('2').count())
}

#[track_caller]
fn assert_nothing_repeats(tournament: &Tournament) {
    let (mut met, mut placed) = (BTreeSet::new(), BTreeSet::new());
    for &Pairing { round, first, second, .. } in tournament.pairings() {
        assert!(met.insert(BTreeSet::from([Some(first), second])), "{first} and {second:?} again");
        assert!([first].into_iter().chain(second).all(|entrant| placed.insert((round, entrant))));
    }
}

#[test]
fn in_a_round_robin_each_two_meet_as_often_as_asked_in_balanced_seats() {
    for (entrants, games) in (2..=64).flat_map(|entrants| [1, 2, 3].map(|games| (entrants, games)))
    {
        let tournament = round_robin(entrants, games);
        let (mut met, mut placed) = (BTreeMap::<_, usize>::new(), BTreeSet::new());
        for pairing in tournament.pairings() {
            let players = pairing.players().unwrap();
            *met.entry(players).or_default() += 1;
            assert!(players.iter().all(|entrant| placed.insert((pairing.round, *entrant))));
        }
        for (low, high) in (0..entrants).flat_map(|high| (0..high).map(move |low| (low, high))) {
            let [home, away] =
                [[low, high], [high, low]].map(|seats| *met.get(&seats).unwrap_or(&0));
            assert_eq!((home + away, home.abs_diff(away)), (games, games % 2));
        }
        assert!(seats(&tournament).values().all(|seats| imbalance(seats) <= games % 2));
        assert_eq!(tournament.game_counts(), (0, entrants * (entrants - 1) / 2 * games));
        assert_eq!(tournament.pairings().last().unwrap().round, tournament.rounds());
    }
}

#[test]
fn a_small_swiss_plays_every_round_without_a_repeat_even_until_all_have_met() {
    for entrants in 2..=13_usize {
        let most = entrants.next_multiple_of(2) - 1;
        for rounds in (entrants / 2..=most).chain([20]) {
            let mut tournament = swiss(entrants, rounds);
            play(&mut tournament, rounds as u64, &DECISIONS, |_, _| ());
            assert_nothing_repeats(&tournament);
            assert_eq!(tournament.rounds(), rounds.min(most), "{entrants} entrants");
            assert_eq!(tournament.pairings().len(), entrants.div_ceil(2) * rounds.min(most));
        }
    }
}

#[test]
fn a_swiss_keeps_seats_balanced_even_if_the_first_seat_always_wins() {
    let sizes = [(8, 3), (11, 5), (16, 7), (30, 9), (65, 20), (511, 3)];
    for (seed, (entrants, rounds)) in (0..).zip(sizes) {
        for decisions in [&DECISIONS[..], &[Decision::FirstWon]] {
            let mut tournament = swiss(entrants, rounds);
            play(&mut tournament, seed, decisions, |_, _| ());
            assert_nothing_repeats(&tournament);
            assert_eq!(tournament.game_counts(), (entrants / 2 * rounds, entrants / 2 * rounds));
            for seats in seats(&tournament).values() {
                assert!(
                    (1..=seats.len()).all(|played| imbalance(&seats[..played]) <= 2),
                    "{seats}"
                );
                assert!(!seats.contains("111") && !seats.contains("222"), "{seats}");
            }
        }
    }
}

#[test]
fn a_swiss_pairs_equal_points_and_so_leaves_one_entrant_unbeaten() {
    for (entrants, rounds) in [(4, 2), (8, 3), (32, 5), (128, 7)] {
        let mut tournament = Tournament::new(Format::Swiss { rounds: None }, entrants);
        assert_eq!(tournament.rounds(), rounds);
        let mut rng = StdRng::seed_from_u64(1);
        while !tournament.is_over() {
            tournament.advance(&mut rng);
            let won =
                BTreeMap::from_iter(tournament.standings().iter().map(|s| (s.entrant, s.won)));
            for (pairing, [first, second]) in tournament.pending() {
                assert!(
                    won[&first].abs_diff(won[&second]) <= u32::from(tournament.round() > Some(2))
                );
                tournament
                    .record(pairing, Progress::Played(DECISIONS[usize::from(second < first)]));
            }
        }
        let standings = tournament.standings();
        assert_eq!((standings[0].entrant, standings[0].lost), (0, 0));
        assert!(standings[1].lost > 0);
    }
}

#[test]
fn the_bye_goes_to_the_lowest_who_has_had_none() {
    for seed in 0..10 {
        play(&mut swiss(15, 5), seed, &DECISIONS, |tournament, _| {
            let (bye, standings) = (tournament.pairings().last().unwrap(), tournament.standings());
            let own = standings.iter().find(|standing| standing.entrant == bye.first).unwrap();
            assert_eq!((bye.second, own.byes), (None, 1));
            let mut others = standings.iter().filter(|standing| standing.byes == 0);
            assert!(others.all(|other| other.points() >= own.points() - 1.0));
        });
    }
}

#[test]
fn a_swiss_ends_and_repeats_nothing_whoever_leaves() {
    for seed in 0..60 {
        let entrants = 2 + seed as usize % 11;
        let mut tournament = swiss(entrants, 7);
        play(&mut tournament, seed, &DECISIONS, |tournament, rng| {
            assert!(tournament.pending().iter().all(|(_, both)| {
                both.iter().all(|entrant| !tournament.is_withdrawn(*entrant))
            }));
            tournament.withdraw(rng.random_range(0..2 * entrants));
        });
        assert_nothing_repeats(&tournament);
        let (decided, all) = tournament.game_counts();
        assert_eq!(decided, all);
    }
}

/// Each entrant, best first, with its rank, points and tie-breaks.
fn table(tournament: &Tournament) -> Vec<(usize, usize, f64, [f64; 3])> {
    let standings = tournament.standings();
    standings.iter().map(|own| (own.entrant, own.rank, own.points(), own.tie_breaks())).collect()
}

/// A single round robin in which the first of each of these pairs wins, and the rest are drawn.
fn with_wins(entrants: usize, wins: &[[usize; 2]]) -> Tournament {
    let mut tournament = round_robin(entrants, 1);
    for (pairing, [first, second]) in tournament.pending() {
        let seat = [[first, second], [second, first]].iter().position(|pair| wins.contains(pair));
        tournament.record(pairing, Progress::Played(DECISIONS[seat.unwrap_or(2)]));
    }
    tournament
}

#[test]
fn a_round_robins_ties_are_broken_by_direct_encounter_and_then_sonneborn_berger() {
    let two_ties = with_wins(4, &[[1, 0], [0, 2], [0, 3], [1, 2], [3, 1], [2, 3]]);
    let expected = [
        (1, 1, 2.0, [1.0, 3.0, 2.0]),
        (0, 2, 2.0, [0.0, 2.0, 2.0]),
        (2, 3, 1.0, [1.0, 1.0, 1.0]),
        (3, 4, 1.0, [0.0, 2.0, 1.0]),
    ];
    assert_eq!(table(&two_ties), expected);

    let drawn_between = table(&with_wins(4, &[[0, 3], [1, 2], [2, 3]]));
    assert_eq!(drawn_between[..2], [(1, 1, 2.0, [0.5, 2.75, 1.0]), (0, 2, 2.0, [0.5, 2.25, 1.0])]);

    let circle = table(&with_wins(4, &[[0, 1], [1, 2], [2, 0], [0, 3], [1, 3], [2, 3]]));
    assert_eq!(Vec::from_iter(circle.iter().map(|row| row.1)), [1, 1, 1, 4]);
}

#[test]
fn a_bye_is_a_win_over_an_opponent_with_ones_own_points() {
    let mut tournament = swiss(3, 1);
    play(&mut tournament, 0, &[Decision::FirstWon], |_, _| ());
    let [game, bye] = tournament.pairings() else { panic!() };
    let expected = [
        (bye.first, 1, 1.0, [1.0, 1.0, 0.0]),
        (game.first, 2, 1.0, [0.0, 0.0, 1.0]),
        (game.second.unwrap(), 3, 0.0, [1.0, 0.0, 0.0]),
    ];
    assert_eq!(table(&tournament), expected);
}

#[test]
fn a_decided_pairing_is_not_counted_again() {
    let mut tournament = with_wins(2, &[[0, 1]]);
    let before = tournament.clone();
    tournament.record(0, Progress::Played(Decision::Drawn));
    tournament.record(0, Progress::Playing);
    assert_eq!(tournament, before);
}

#[test]
fn the_order_in_which_two_leave_gives_neither_a_point() {
    let mut tournament = round_robin(4, 2);
    for leaver in [2, 0] {
        tournament.withdraw(leaver);
        tournament.advance(&mut StdRng::seed_from_u64(0));
    }
    let last = &table(&tournament)[2..];
    assert_eq!(last, [(0, 3, 0.0, [0.0; 3]), (2, 3, 0.0, [0.0; 3])]);
}
