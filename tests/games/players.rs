//! Plays any game through its public interface. The benchmark uses this too.
#![allow(dead_code)]

use gridhall::internal::games::fourinarow;
use gridhall::internal::games::seabattle::SeaBattle;
use gridhall::internal::rules::mcts;
use gridhall::{Game, Level, NoOptions, Outcome, Seat, Viewer};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

pub fn seeded(seed: u64) -> SmallRng {
    SmallRng::seed_from_u64(seed)
}

pub fn start<G: Game>(options: &G::Options, players: usize) -> G {
    G::setup(options, players, &mut seeded(0))
}

/// The lowest seat that is to move.
pub fn mover(game: &impl Game) -> Seat {
    game.to_move().first().expect("somebody is to move")
}

pub fn legal_moves<G: Game>(game: &G) -> Vec<G::Move> {
    game.legal_moves(mover(game)).expect("the moves are listed")
}

/// Makes a legal move for the lowest seat that is to move.
pub fn make<G: Game>(game: &mut G, play: &G::Move, rng: &mut SmallRng) {
    let seat = mover(game);
    game.check_move(play).expect("the move is well formed");
    let event = game.decide(seat, play, rng).expect("the move is legal");
    game.apply(seat, &event.expect("the move has an effect"));
}

/// The game after a move that needs no chance.
pub fn after<G: Game>(game: &G, play: &G::Move) -> G {
    let mut game = game.clone();
    make(&mut game, play, &mut seeded(0));
    game
}

pub fn random_move<G: Game>(game: &G, rng: &mut SmallRng) -> G::Move {
    legal_moves(game).choose(rng).expect("there is a move").clone()
}

/// The move of the game's own engine, or else of the generic one.
pub fn engine_move<G: Game>(game: &G, players: usize, level: Level, rng: &mut SmallRng) -> G::Move {
    let seat = mover(game);
    let play = match G::ENGINE {
        Some(engine) => engine(&game.view(Viewer::playing(seat)), seat, level, rng),
        None => mcts::choose(game, seat, players, level, rng),
    };
    play.expect("the engine has a move")
}

/// Plays a game out, with a level for each seat.
pub fn play_out<G: Game>(mut game: G, levels: &[Level], rng: &mut SmallRng) -> Outcome {
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let play = engine_move(&game, levels.len(), levels[mover(&game).index()], rng);
        make(&mut game, &play, rng);
    }
}

/// One level's wins and losses against another, with the seats alternating.
pub fn record<G: Game>(start: &G, level: Level, rival: Level, games: u64) -> (u64, u64) {
    let (mut wins, mut losses) = (0, 0);
    for seed in 0..games {
        let (seat, levels) = match seed % 2 {
            0 => (Seat::FIRST, [level, rival]),
            _ => (Seat::SECOND, [rival, level]),
        };
        let winner = play_out(start.clone(), &levels, &mut seeded(seed)).winner();
        wins += u64::from(winner == Some(seat));
        losses += u64::from(winner == Some(seat.other()));
    }
    (wins, losses)
}

/// How many sequences of exactly this many moves there are.
pub fn count_sequences<G: Game>(game: &G, moves: u32) -> u64 {
    match moves {
        0 => 1,
        _ if game.outcome().is_some() => 0,
        1 => legal_moves(game).len() as u64,
        _ => legal_moves(game)
            .iter()
            .map(|play| count_sequences(&after(game, play), moves - 1))
            .sum(),
    }
}

/// A position of four in a row from random play, in which the mover has no win in one.
pub fn quiet_position(discs: u32, rng: &mut SmallRng) -> fourinarow::Position {
    let can_win = |game: &fourinarow::Position| {
        legal_moves(game).iter().any(|play| after(game, play).outcome().is_some())
    };
    let mut game = fourinarow::Position::default();
    while game.discs() < discs {
        let children = legal_moves(&game).into_iter().map(|play| after(&game, &play));
        let quiet: Vec<_> = children.filter(|child| !can_win(child)).collect();
        game = quiet.choose(rng).copied().unwrap_or_default();
    }
    game
}

/// How many shots a level takes to sink a random fleet.
pub fn shots_to_sink(level: Level, rng: &mut SmallRng) -> u32 {
    let mut game: SeaBattle = start(&NoOptions {}, 2);
    for _ in 0..2 {
        let deploy = engine_move(&game, 2, level, rng);
        make(&mut game, &deploy, rng);
    }
    // Seat 1 never answers, so it cannot end the game first.
    let (engine, mut shots) = (SeaBattle::ENGINE.expect("it has an engine"), 0);
    while game.outcome().is_none() {
        let shot = engine(&game.view(Viewer::playing(Seat::FIRST)), Seat::FIRST, level, rng);
        game.apply(Seat::FIRST, &shot.expect("a cell is left"));
        shots += 1;
    }
    shots
}
