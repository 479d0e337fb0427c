//! Nothing but the state carries over from one move to the next.

use serde_json::{Value, json};

use super::{add, count, counters};
use crate::support::App;

/// What a script notes as `state.note` in the moves of two games.
async fn notes(top: &str, play: &str) -> Vec<Value> {
    let (app, mut notes) = (App::counting(top, play, "").await, Vec::new());
    for _ in 0..2 {
        let (game, players) = counters(&app, 2).await;
        let replies = count(&players, &game, &[1, 1]).await;
        notes.extend(replies.iter().map(|reply| reply["state"]["note"].clone()));
    }
    notes
}

#[tokio::test]
async fn variables_start_afresh_for_every_move() {
    for (top, play) in [
        ("let calls = 0;", "state.note = ++calls;"),
        ("const calls = [];", "state.note = calls.push(0);"),
        ("", "state.note = this.calls = (this.calls ?? 0) + 1;"),
        ("", "state.note = globalThis.calls = (globalThis.calls ?? 0) + 1;"),
        ("", "state.note = 1 + (Promise.seen ?? 0); Promise.resolve().then(() => { for (;;); });"),
    ] {
        assert_eq!(notes(top, play).await, [1, 1, 1, 1], "{play}");
    }
}

#[tokio::test]
async fn no_object_that_a_script_can_reach_keeps_a_mark() {
    let top = "const samples = [Function('return this')(), [].values(), new Map().keys(), new Set().keys(), ''[Symbol.iterator](), ''.matchAll(/a/g), [].values().map(String), function* () {}, async () => {}, async function* () {}].map((sample, index) => index ? Object.getPrototypeOf(sample) : sample);";
    let play = "const found = new Set([...samples, random, refuse]); for (const object of found) for (const part of [Object.getPrototypeOf(object), ...Reflect.ownKeys(object).flatMap((key) => Object.values(Object.getOwnPropertyDescriptor(object, key)))]) if (Object(part) === part) found.add(part); state.note = [found.size > 500, [...found].filter((object) => !Object.isFrozen(object)).length];";
    assert_eq!(notes(top, play).await[0], json!([true, 0]));
}

#[tokio::test]
async fn ordinary_code_is_not_hindered_by_frozen_prototypes() {
    let top = "class Oops extends Error { constructor() { super(); this.name = 'Oops'; this.message = 'no'; } }";
    let play = "const words = {}; words.constructor = 1; words.toString = 2; const f = () => {}; f.bind = 3; state.note = [structuredClone(words), `${new Oops()}`, f.bind];";
    assert_eq!(
        notes(top, play).await[0],
        json!([{"constructor": 1, "toString": 2}, "Oops: no", 3])
    );
}

#[tokio::test]
async fn the_clock_stands_still_and_nothing_leads_outside() {
    let play = "state.note = [Date.now(), +new Date(), new Date(2020, 0, 1, 5).toISOString(), +new (new Date().constructor)(), typeof performance, typeof fetch, typeof require, typeof std, typeof os];";
    let nothing = "undefined";
    let expected =
        json!([0, 0, "2020-01-01T05:00:00.000Z", 0, nothing, nothing, nothing, nothing, nothing]);
    assert_eq!(notes("", play).await[0], expected);
}

#[tokio::test]
async fn chance_differs_for_every_move_and_a_constant_made_by_chance_does_not() {
    let play = "state.note = [SALT, Math.random(), random.int(2 ** 53), `${random.shuffle([...Array(30).keys()])}`];";
    let notes = notes("const SALT = Math.random();", play).await;
    let distinct = |index: usize| {
        notes.iter().map(|note| note[index].to_string()).collect::<std::collections::HashSet<_>>()
    };
    assert_eq!([0, 1, 2, 3].map(|index| distinct(index).len()), [1, 4, 4, 4]);
}

#[tokio::test]
async fn every_instance_shows_and_replays_what_was_played() {
    let members = "view: (state) => ({ ...state, noise: Math.random(), calls: ++calls }), board: () => [[Math.random()]]";
    let app = App::counting("let calls = 0;", "state[Math.random()] = Date.now();", members).await;
    let (game, players) = counters(&app, 2).await;
    let mut seen = vec![players[0].look(&game).await];
    for player in [&players[0], &players[1], &players[0]] {
        player.on(&app.twin()).play(&game, add(1)).await.has(200);
        seen.push(players[0].look(&game).await);
    }
    for (at, then) in seen.iter().enumerate() {
        let replayed = players[0].on(&app.twin()).look(&format!("{game}?at={at}")).await;
        assert_eq!([&replayed["state"], &replayed["board"]], [&then["state"], &then["board"]]);
    }
}
