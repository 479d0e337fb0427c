use std::collections::{BTreeSet, HashMap};

use gridhall::internal::games::tictactoe::{Position, Rules};
use gridhall::internal::referee::{Examination, Report, Transcript};
use gridhall::internal::time::Time;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::played;

const NOW: Time = Time::from_unix_millis(1);

fn position(moves: &[u8]) -> Position {
    played(Rules::STANDARD, &moves.iter().map(|cell| usize::from(*cell)).collect::<Vec<_>>())
}

/// For every unfinished position, the moves that allow no forced loss, and those that do.
struct Theory(HashMap<Position, [Vec<u8>; 2]>);

impl Theory {
    fn new() -> Self {
        let mut theory = Self(HashMap::new());
        theory.value(&position(&[]), &mut HashMap::new());
        theory
    }

    fn value(&mut self, position: &Position, known: &mut HashMap<Position, i8>) -> i8 {
        if let Some(outcome) = position.ending() {
            return -i8::from(outcome.winner().is_some());
        }
        if !known.contains_key(position) {
            let (mut moves, mut best) = ([vec![], vec![]], -1);
            for play in position.moves() {
                let value = -self.value(&position.after(play).unwrap(), known);
                moves[usize::from(value < 0)]
                    .push(position.board().index(play.cell()).unwrap() as u8);
                best = best.max(value);
            }
            self.0.insert(position.clone(), moves);
            known.insert(position.clone(), best);
        }
        known[position]
    }

    /// The first safe move; in a lost position, any.
    fn steady(&self, position: &Position) -> u8 {
        self.0[position].concat()[0]
    }

    /// Every position to which an opponent can lead the steady bot, in either seat.
    fn reachable(&self) -> BTreeSet<Vec<String>> {
        let mut frontier: Vec<_> =
            (0..9).map(|opening| position(&[opening])).chain([position(&[])]).collect();
        let mut found = BTreeSet::new();
        while let Some(asked) = frontier.pop() {
            if asked.ending().is_none() && found.insert(asked.board().rows()) {
                let answered = asked
                    .after(asked.move_at(asked.board().cell(self.steady(&asked).into())))
                    .unwrap();
                frontier
                    .extend(answered.moves().into_iter().map(|play| answered.after(play).unwrap()));
            }
        }
        found
    }
}

struct Hall {
    examination: Examination,
    rng: StdRng,
}

impl Hall {
    fn new(seed: u64) -> Self {
        Self { examination: Examination::default(), rng: StdRng::seed_from_u64(seed) }
    }

    fn start(&mut self) -> Vec<u8> {
        self.examination.start(&mut self.rng)
    }

    fn send(&mut self, moves: &[u8]) -> Vec<u8> {
        let cells: Vec<_> = moves.iter().map(|cell| usize::from(*cell)).collect();
        self.examination.answer(Transcript::new(&cells).unwrap(), NOW, &mut self.rng)
    }

    /// Plays one whole game, and gives its moves.
    fn play(&mut self, bot: &mut impl FnMut(&Position) -> u8) -> Vec<u8> {
        let mut moves = self.start();
        while position(&moves).ending().is_none() {
            moves.push(bot(&position(&moves)));
            moves = self.send(&moves);
        }
        moves
    }

    /// Plays until the bot is certified.
    fn examine(&mut self, most_games: u64, mut bot: impl FnMut(&Position) -> u8) -> Report {
        for _ in 0..most_games {
            self.play(&mut bot);
            if self.examination.cannot_lose() {
                return self.examination.report();
            }
        }
        panic!("not certified in {most_games} games: {:?}", self.examination.report())
    }
}

#[test]
fn a_steady_bot_is_certified_exactly_when_every_position_has_been_asked() {
    let (theory, mut hall) = (Theory::new(), Hall::new(1));
    let mut asked = BTreeSet::new();
    let report = hall.examine(600, |position| {
        asked.insert(position.board().rows());
        theory.steady(position)
    });
    assert_eq!(asked, theory.reachable());
    assert_eq!(
        (report.cannot_lose, report.positions_answered, report.certified_at),
        (true, asked.len(), Some(NOW))
    );
    let stored = serde_json::to_string(&hall.examination).unwrap();
    assert_eq!(serde_json::from_str::<Examination>(&stored).unwrap().report(), report);
}

#[test]
fn a_bot_that_picks_among_safe_moves_at_random_is_certified() {
    let (theory, mut rng) = (Theory::new(), StdRng::seed_from_u64(2));
    let report =
        Hall::new(3).examine(20_000, |position| *theory.0[position][0].choose(&mut rng).unwrap());
    assert_eq!((report.positions_left, report.wipes), (0, 0));
}

#[test]
fn a_bot_with_one_wrong_answer_is_caught_beaten_and_passes_once_mended() {
    let theory = Theory::new();
    let reachable = theory.reachable();
    let can_err = |(position, [_, losing]): (&Position, &[Vec<u8>; 2])| {
        Some((position.board().rows(), *losing.last()?))
            .filter(|(rows, _)| reachable.contains(rows))
    };
    let flaws: BTreeSet<_> = theory.0.iter().filter_map(can_err).collect();
    for (seed, (weak_spot, blunder)) in (0..).zip(flaws.iter().step_by(flaws.len() / 10)) {
        let mut hall = Hall::new(seed);
        let mut flawed = |position: &Position| {
            if position.board().rows() == *weak_spot { *blunder } else { theory.steady(position) }
        };
        let (game, report) = loop {
            let (game, report) = (hall.play(&mut flawed), hall.examination.report());
            assert!(!report.cannot_lose && report.games < 600);
            if report.wipes > 0 {
                break (game, report);
            }
        };
        let losing = report.losing_game.unwrap();
        let (last, before) = losing.split_last().unwrap();
        assert_eq!((&position(before).board().rows(), last), (weak_spot, blunder));
        assert!(game.starts_with(&losing));
        assert_eq!(
            position(&game).ending().unwrap().winner(),
            Some(position(&losing).mover().seat())
        );
        assert_eq!((report.wipes, report.positions_answered, report.certified_at), (1, 0, None));
        if seed == 0 {
            assert!(hall.examine(600, |position| theory.steady(position)).cannot_lose);
        }
    }
}

#[test]
fn forged_replayed_and_abandoned_games_prove_nothing() {
    let (theory, mut hall) = (Theory::new(), Hall::new(4));
    let first = hall.play(&mut |position| theory.steady(position));
    let mut current = hall.start();
    current.push(theory.steady(&position(&current)));
    let pending = hall.send(&current);
    let before = hall.examination.report();

    let forgeries = [&current[..], &pending, &first, &[], &[4, 1], &[4, 0, 1, 7, 3, 5, 2, 6, 8]];
    for forged in forgeries {
        hall.send(forged);
    }
    assert_eq!(hall.examination.report(), Report { practice_messages: 6, ..before.clone() });
    for _ in 0..700 {
        hall.start();
    }
    let expected = Report { games: 702, abandoned_games: 700, practice_messages: 6, ..before };
    assert_eq!(hall.examination.report(), expected);
}

#[test]
fn a_losing_answer_wipes_even_a_certified_record_at_once() {
    let (theory, mut hall) = (Theory::new(), Hall::new(5));
    hall.examine(600, |position| theory.steady(position));
    let mut moves =
        std::iter::repeat_with(|| hall.start()).find(|opening| !opening.is_empty()).unwrap();
    moves.push(theory.0[&position(&moves)][1][0]);
    hall.send(&moves);
    let wiped = Report {
        cannot_lose: false,
        games: 0,
        positions_answered: 0,
        positions_left: 10,
        losing_game: Some(moves),
        abandoned_games: 0,
        practice_messages: 0,
        certified_at: Some(NOW),
        wipes: 1,
    };
    assert_eq!(hall.examination.report(), wiped);
}
