//! Sea battle: where ships may lie, what each viewer learns, and the engine.

use std::collections::HashSet;

use gridhall::internal::games::seabattle::{Move, SeaBattle, Ship, Toward};
use gridhall::{Game, Level, NoOptions, Outcome, Phase, Seat, Seats, Viewer};
use serde_json::{Value, json};

use crate::players::{after, engine_move, seeded, shots_to_sink, start};

const SPECTATOR: Viewer = Viewer { seat: None, phase: Phase::Playing };
const FINISHED: Viewer =
    Viewer { seat: None, phase: Phase::Finished { elapsed_ms: 0, wasted_moves: 0 } };

const fn across(x: usize, y: usize, length: usize) -> Ship {
    Ship { x, y, length, toward: Toward::Right }
}

/// One ship at the left of each of the top five rows.
const FLEET: [Ship; 5] =
    [across(0, 0, 5), across(0, 1, 4), across(0, 2, 3), across(0, 3, 3), across(0, 4, 2)];

fn fresh() -> SeaBattle {
    start(&NoOptions {}, 2)
}

fn deploy(ships: &[Ship]) -> Move {
    Move::Deploy { ships: ships.into() }
}

/// Seat 0 has `FLEET`, and both seats fire at the same cells.
fn battle(second_fleet: &[Ship], shots: &[(usize, usize)]) -> SeaBattle {
    let fire = shots.iter().flat_map(|&(x, y)| [Move::Fire { x, y }, Move::Fire { x, y }]);
    let moves = [deploy(&FLEET), deploy(second_fleet)].into_iter().chain(fire);
    moves.fold(
        fresh(),
        |game, play| if game.outcome().is_some() { game } else { after(&game, &play) },
    )
}

fn refusal(game: &SeaBattle, play: &Move) -> Option<String> {
    game.decide(Seat::FIRST, play, &mut seeded(0)).err().map(|refusal| refusal.code().into())
}

#[test]
fn the_placements_of_one_ship_and_of_two_are_as_counted() {
    assert_eq!([5, 4, 3, 2].map(|length| Ship::placements(length).count()), [120, 140, 160, 180]);
    let clear_of = |cells| Ship::placements(4).filter(|(_, other)| !other.overlaps(cells)).count();
    // Of the 120 × 140 pairs, 2 × 30 × 28 cross, and 20 × 36 overlap along a row or a column.
    assert_eq!(Ship::placements(5).map(|(_, cells)| clear_of(cells)).sum::<usize>(), 14_400);
}

#[test]
fn a_last_ship_is_allowed_exactly_where_it_fits() {
    let is_free =
        |(x, y): (usize, usize)| x < 10 && y < 10 && x >= *[5, 4, 3, 3].get(y).unwrap_or(&0);
    for (x, y) in (0..12).flat_map(|x| (0..12).map(move |y| (x, y))) {
        for (toward, end) in [(Toward::Right, (x + 1, y)), (Toward::Down, (x, y + 1))] {
            let ships = [&[Ship { x, y, length: 2, toward }], &FLEET[..4]].concat();
            let is_allowed = refusal(&fresh(), &deploy(&ships)).is_none();
            assert_eq!(is_allowed, is_free((x, y)) && is_free(end), "{ships:?}");
        }
    }
}

#[test]
fn each_bad_move_has_its_refusal() {
    let with_last = |ship| deploy(&[&FLEET[..4], &[ship]].concat());
    let (fresh, begun) = (fresh(), battle(&FLEET, &[(9, 9)]));
    for (game, play, code) in [
        (&fresh, deploy(&FLEET[..4]), "wrong_fleet"),
        (&fresh, with_last(across(0, 9, 3)), "wrong_fleet"),
        (&fresh, with_last(across(0, 9, usize::MAX)), "wrong_fleet"),
        (&fresh, with_last(across(4, 0, 2)), "ships_overlap"),
        (&fresh, with_last(across(9, 9, 2)), "off_board"),
        (&fresh, with_last(across(usize::MAX, 9, 2)), "off_board"),
        (&fresh, Move::Fire { x: 0, y: 0 }, "wrong_mode"),
        (&begun, deploy(&FLEET), "wrong_mode"),
        (&begun, Move::Fire { x: 9, y: 9 }, "already_fired"),
        (&begun, Move::Fire { x: 10, y: 0 }, "off_board"),
    ] {
        assert_eq!(refusal(game, &play).as_deref(), Some(code), "{play:?}");
    }
}

#[test]
fn both_deploy_at_once_and_then_fire_in_turn_until_a_fleet_is_sunk() {
    let mut game = fresh();
    assert_eq!((game.to_move(), game.legal_moves(Seat::FIRST)), (Seats::all(2), None));
    game.apply(Seat::SECOND, &deploy(&FLEET));
    assert_eq!(game.to_move().only(), Some(Seat::FIRST));
    let hit = after(&after(&game, &deploy(&FLEET)), &Move::Fire { x: 0, y: 0 });
    assert_eq!(hit.to_move().only(), Some(Seat::SECOND));

    let cells: Vec<_> = FLEET.iter().flat_map(|ship| ship.cells().unwrap().iter()).collect();
    assert_eq!(battle(&FLEET, &cells[1..]).outcome(), None);
    assert_eq!(battle(&FLEET, &cells).outcome(), Some(Outcome::win(Seat::FIRST, "fleet_sunk")));
}

#[test]
fn fleets_that_differ_only_in_what_is_hidden_look_alike() {
    // Both ships of 3 are sunk, and (0, 0) is a hit on a ship of 5 in one fleet and of 2 in the other.
    let other = [FLEET[3], across(0, 0, 2), across(5, 7, 5), FLEET[2], across(3, 8, 4)];
    let shots = [(0, 3), (1, 3), (2, 3), (0, 2), (1, 2), (2, 2), (0, 0), (9, 9)];
    for fired in 0..=shots.len() {
        let [one, another] = [FLEET, other].map(|fleet| battle(&fleet, &shots[..fired]));
        for viewer in [Viewer::playing(Seat::FIRST), SPECTATOR] {
            assert_eq!(one.view(viewer), another.view(viewer));
        }
        assert_eq!(one.legal_moves(Seat::FIRST), another.legal_moves(Seat::FIRST));
        for viewer in [Viewer::playing(Seat::SECOND), FINISHED] {
            assert_ne!(one.view(viewer), another.view(viewer));
        }
    }
}

#[test]
fn a_view_shows_misses_hits_and_sunk_ships() {
    let view = json!(battle(&FLEET, &[(0, 4), (1, 4), (0, 0), (9, 0)]).view(SPECTATOR));
    let sea: &Value = &view["seas"][1];
    assert_eq!([&sea["rows"][0], &sea["rows"][4]], ["x........o", "##........"]);
    assert_eq!(
        sea["ships"],
        json!([{"x": 0, "y": 4, "length": 2, "toward": "right", "sunk": true}])
    );
    assert_eq!((&sea["deployed"], &view["fleet"]), (&json!(true), &json!([5, 4, 3, 3, 2])));
}

#[test]
fn a_deployment_is_shown_only_to_its_owner_until_the_end() {
    let viewers =
        [Viewer::playing(Seat::FIRST), Viewer::playing(Seat::SECOND), SPECTATOR, FINISHED];
    let shown = |play| viewers.map(|to| SeaBattle::show_move(&play, Seat::FIRST, to).is_some());
    assert_eq!(shown(deploy(&FLEET)), [true, false, false, true]);
    assert_eq!(shown(Move::Fire { x: 0, y: 0 }), [true; 4]);
}

#[test]
fn the_engine_deploys_anywhere_and_never_twice_alike() {
    let (mut fleets, mut cells) = (HashSet::new(), HashSet::new());
    for seed in 0..100 {
        let play = engine_move(&fresh(), 2, Level::Best, &mut seeded(seed));
        let Move::Deploy { ships } = play else { panic!("{play:?}") };
        cells.extend(ships.iter().flat_map(|ship| ship.cells().unwrap().iter()));
        fleets.insert(format!("{ships:?}"));
    }
    assert_eq!((fleets.len(), cells.len()), (100, 100));
}

#[test]
fn the_levels_are_in_order_and_best_needs_under_fifty_shots() {
    let [easy, medium, best] = [Level::Easy, Level::Medium, Level::Best]
        .map(|level| (0..12).map(|seed| shots_to_sink(level, &mut seeded(seed))).sum::<u32>() / 12);
    assert!(best < 50 && best < medium && medium < easy, "{easy} {medium} {best}");
}
