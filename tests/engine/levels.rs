use gridhall::internal::games::tictactoe::engine;
use gridhall::{Level, Seat};

use crate::players::{Player, record, winner};
use crate::{classic, played, seeded, slide};

const EASY: Player = Player::Engine(Level::Easy);
const MEDIUM: Player = Player::Engine(Level::Medium);
const BEST: Player = Player::Engine(Level::Best);

#[test]
fn each_level_clearly_beats_the_one_below() {
    for (start, stronger, weaker, games) in [
        (classic(3, 3), MEDIUM, EASY, 200),
        (classic(3, 3), BEST, MEDIUM, 200),
        (slide(3), MEDIUM, EASY, 100),
        (slide(3), BEST, MEDIUM, 100),
        (classic(4, 4), MEDIUM, EASY, 200),
        (classic(11, 5), MEDIUM, EASY, 10),
    ] {
        let (wins, losses) = record(&start, stronger, weaker, games);
        assert!(wins > 2 * losses, "{stronger:?} went {wins}–{losses} on {:?}", start.rules());
    }
}

#[test]
fn a_player_who_looks_one_move_ahead_can_beat_easy_and_medium_on_any_kind_of_board() {
    let boards = [(3, 3), (4, 3), (4, 4), (5, 5), (7, 5), (10, 5), (9, 7), (12, 12)];
    let boards = boards.map(|(size, length)| classic(size, length));
    for start in boards.into_iter().chain([3, 4, 9].map(slide)) {
        for level in [EASY, MEDIUM] {
            let is_won =
                |seed| winner(&start, [Player::Baseline, level], seed) == Some(Seat::FIRST);
            assert!((0..100).any(is_won), "{level:?} never lost on {:?}", start.rules());
        }
    }
}

#[test]
fn medium_always_blocks_on_3x3_and_easy_usually_does() {
    let position = played(classic(3, 3), &[0, 4, 1]);
    let blocks = |level| {
        let reply = |seed| engine::choose(&position, level, &mut seeded(seed));
        (0..100).filter(|seed| reply(*seed) == engine::best_move(&position)).count()
    };
    assert_eq!(blocks(Level::Medium), 100);
    assert!((60..95).contains(&blocks(Level::Easy)));
}

#[test]
fn a_finished_game_has_no_move_and_no_hint() {
    let won = played(classic(3, 3), &[0, 3, 1, 4, 2]);
    let full = played(classic(3, 3), &[0, 1, 2, 4, 3, 5, 7, 6, 8]);
    let blocked = played(slide(3), &[2, 1, 5, 3, 6, 4, 7, 8]);
    let out_of_slides = played(slide(3), &[4, 2, 5, 3, 0, 8, 7, 1]).with_slide_limit(0);
    for position in [won, full, blocked, out_of_slides] {
        assert_eq!(engine::best_move(&position), None);
        assert_eq!(engine::hint(&position), None);
        for level in [Level::Easy, Level::Medium, Level::Best] {
            assert_eq!(engine::choose(&position, level, &mut seeded(0)), None);
        }
    }
}
