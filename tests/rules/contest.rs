use gridhall::games::tictactoe::{Move, Position, Rules};
use gridhall::games::{Action, Match, Outcome, Reason, Refusal, Seat, Status};
use gridhall::time::Time;

type Table = Match<Position, &'static str>;

const CENTRE: Action<Move> = Action::Play(Move::Place { x: 1, y: 1 });

fn at(seconds: u64) -> Time {
    Time::from_unix_millis(seconds * 1000)
}

fn act(table: &mut Table, seat: Seat, action: Action<Move>, seconds: u64) -> Result<(), Refusal> {
    table.act(seat, &action, at(seconds), &mut rand::rng()).map(drop)
}

fn waiting() -> Table {
    let mut table = Table::new(Position::new(Rules::STANDARD), at(0)).with_move_seconds(Some(10));
    table.join("ada", at(0)).unwrap();
    table
}

fn playing() -> Table {
    let mut table = waiting();
    table.join("bo", at(100)).unwrap();
    table
}

#[test]
fn play_starts_with_the_last_seat_and_a_refusal_changes_nothing() {
    assert_eq!(act(&mut waiting(), Seat::First, CENTRE, 1), Err(Refusal::NotStarted));
    let mut table = playing();
    assert_eq!(table.status(), Status::Playing { deadline: Some(at(110)) });
    assert_eq!(table.join("cy", at(101)), Err(Refusal::GameFull));
    assert_eq!(table.seat_of(&"cy"), Err(Refusal::NotAPlayer));
    assert_eq!(act(&mut table, Seat::Second, CENTRE, 101), Err(Refusal::NotYourTurn));
    assert_eq!(act(&mut table, Seat::First, Action::Pause, 101), Err(Refusal::CannotPause));
    assert_eq!(table, playing());
}

#[test]
fn resigning_loses_in_or_out_of_turn_and_aborts_a_waiting_game() {
    for seat in Seat::BOTH {
        let mut table = playing();
        act(&mut table, seat, Action::Resign, 103).unwrap();
        assert_eq!(
            table.outcome(),
            Some(Outcome::Win { winner: seat.other(), reason: Reason::Resigned })
        );
        assert_eq!(act(&mut table, seat, Action::Resign, 104), Err(Refusal::GameOver));
    }
    let mut table = waiting();
    act(&mut table, Seat::First, Action::Resign, 1).unwrap();
    assert_eq!(table.outcome(), Some(Outcome::Aborted { reason: Reason::Resigned }));
    assert_eq!(table.join("bo", at(2)), Err(Refusal::GameOver));
}

#[test]
fn a_missed_deadline_ends_the_game_at_the_deadline_however_late_it_is_seen() {
    let mut table = playing();
    act(&mut table, Seat::First, CENTRE, 104).unwrap();
    assert!(!table.enforce_deadline(at(113)));
    assert!(table.enforce_deadline(at(9000)));
    assert_eq!(
        table.outcome(),
        Some(Outcome::Win { winner: Seat::First, reason: Reason::Timeout })
    );
    assert_eq!(table.elapsed_ms(at(9999)), 14_000);
    assert!(!table.enforce_deadline(at(9999)));
}
