//! Kills, slow and failing syncs, and a full disk.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use futures_util::future::join_all;
use gridhall::internal::store::sqlite::SqliteStore;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::scratch;
use crate::support::{Reply, Server, TestClock, dump};

const FIRST_WINS: [usize; 5] = [0, 3, 1, 4, 2];

/// A game that the server said it made, and how many of its moves the server said it took.
pub struct Acknowledged {
    players: [String; 2],
    path: String,
    moves: usize,
}

impl Acknowledged {
    async fn create(server: &Server, players: [String; 2]) -> Result<Self, Option<Reply>> {
        let path = format!("/game?player1Id={}&player2Id={}", players[0], players[1]);
        match server.try_send("POST", &path, &[], "").await.ok() {
            Some(reply) if reply.status == 200 => {
                Ok(Self { path: reply.header("location").into(), players, moves: 0 })
            }
            other => Err(other),
        }
    }

    async fn advance(&mut self, server: &Server) -> Result<(), Option<Reply>> {
        let cell = FIRST_WINS[self.moves];
        let play = json!({"playerId": self.players[self.moves % 2], "x": cell % 3, "y": cell / 3});
        match server.try_send("PUT", &self.path, &[], play).await.ok() {
            Some(reply) if reply.status == 202 => self.moves += 1,
            other => return Err(other),
        }
        Ok(())
    }
}

/// Plays game after game until a request fails. Gives them, and the reply if there was one.
pub async fn play_until_failure(
    server: &Server,
    winner: usize,
    rivals: &str,
) -> (Vec<Acknowledged>, Option<Reply>) {
    let mut games = Vec::<Acknowledged>::new();
    loop {
        let step = match games.last_mut() {
            Some(game) if game.moves < FIRST_WINS.len() => game.advance(server).await,
            _ => {
                let players = [format!("winner{winner}"), format!("{rivals}-{}", games.len())];
                Acknowledged::create(server, players).await.map(|game| games.push(game))
            }
        };
        if let Err(reply) = step {
            return (games, reply);
        }
    }
}

/// Asserts that the store holds these games, and that its guards, scores and ranks agree with its games.
pub async fn audit(store: &Path, acknowledged: &[Acknowledged]) {
    let check =
        rusqlite::Connection::open(store)
            .unwrap()
            .query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
    assert_eq!(check.unwrap(), "ok");
    let mut marks = BTreeMap::new();
    let (mut unfinished, mut guarded) = (Vec::new(), Vec::new());
    let (mut wins, mut scores, mut ranks) =
        (BTreeMap::<String, u64>::new(), BTreeMap::new(), Vec::new());
    for item in dump(&SqliteStore::open(store, TestClock::new()).unwrap()).await {
        let value: serde_json::Value = serde_json::from_str(&item.value).unwrap();
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        match item.key.pk.split_once('#').unwrap_or((&item.key.pk, "")) {
            ("noughts", id) => {
                let played = value["game"]["board"].to_string().matches(['x', 'o']).count();
                marks.insert(format!("/game/{id}"), played);
                assert_eq!(value["status"]["finished"].is_object(), played == FIRST_WINS.len());
                match played {
                    5 => *wins.entry(text(&value["seats"][0])).or_default() += 1,
                    _ => unfinished.push(id.to_owned()),
                }
            }
            ("pair", _) => guarded.push(text(&value)),
            ("score", rest) => {
                scores.extend([(rest.replace("noughts#", ""), value["score"].as_u64().unwrap())])
            }
            ("rank", _) => ranks.push((text(&value["player"]), value["score"].as_u64().unwrap())),
            ("gridhall" | "upkeep", _) => {}
            other => panic!("unexpected {other:?}"),
        }
    }
    for game in acknowledged {
        // A move may also have been stored just before its reply could be sent.
        assert!(
            (game.moves..=game.moves + 1).contains(&marks[&game.path]),
            "{} lost a move",
            game.path
        );
    }
    guarded.sort();
    ranks.sort();
    assert_eq!(guarded, unfinished);
    assert_eq!(scores, wins);
    assert_eq!(ranks, Vec::from_iter(wins));
}

#[tokio::test(flavor = "multi_thread")]
async fn fifty_kills_under_load_lose_no_acknowledged_move() {
    let (_folder, store) = scratch();
    let (mut rng, mut acknowledged) = (StdRng::seed_from_u64(9), Vec::new());
    for round in 0..50 {
        let server = Server::start(&store, &[]);
        let load = join_all(
            (0..8).map(async |n| play_until_failure(&server, n % 3, &format!("{round}-{n}")).await),
        );
        let kill = async {
            server.get("/game/leaderboard").await;
            tokio::time::sleep(Duration::from_millis(rng.random_range(20..120))).await;
            server.signal("KILL");
        };
        for (games, reply) in tokio::join!(load, kill).0 {
            assert!(reply.is_none(), "{reply:?}");
            acknowledged.extend(games);
        }
    }
    assert!(acknowledged.iter().any(|game| game.moves == FIRST_WINS.len()));
    audit(&store, &acknowledged).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_gives_503_loses_nothing_and_service_resumes() {
    use rlimit::{INFINITY, Resource, prlimit};
    let (_folder, store) = scratch();
    // A limit on the size of files fails writes as a full disk does, and needs no privileges.
    let mut ignoring_the_signal = Command::new("sh");
    ignoring_the_signal.args([
        "-c",
        r#"trap "" XFSZ; exec "$0" "$@""#,
        env!("CARGO_BIN_EXE_gridhall"),
    ]);
    let server = Server::start_as(ignoring_the_signal, &store, &["--log-level=off"]);
    let set_room = |bytes| {
        prlimit(server.process.id().cast_signed(), Resource::FSIZE, Some((bytes, INFINITY)), None)
            .unwrap()
    };

    set_room(300_000);
    let (mut games, refusal) = play_until_failure(&server, 0, "rival").await;
    let refusal = refusal.unwrap();
    refusal.is_problem(503, "unavailable");
    assert_eq!(refusal.header("retry-after"), "1");
    assert_eq!(server.get(&games[0].path).await["gameOver"], true);

    set_room(INFINITY);
    games.push(Acknowledged::create(&server, ["winner0".into(), "late".into()]).await.unwrap());
    for game in &mut games {
        while game.moves < FIRST_WINS.len() {
            game.advance(&server).await.unwrap();
        }
    }
    drop(server);
    audit(&store, &games).await;
}

/// A kill leaves the page cache intact, so only the system calls show that a reply waits for the disk.
#[tokio::test]
#[ignore = "needs strace; .ci/run runs it"]
async fn a_reply_is_sent_only_after_its_commit_is_synced() {
    let (folder, store) = scratch();
    let trace = folder.path().join("trace");
    let mut traced = Command::new("strace");
    // The delay gives a reply that did not wait ample time to overtake its sync.
    traced.args(["-D", "-f", "-y", "-e", "trace=pwrite64,fsync,fdatasync,write,writev,sendto"]);
    traced
        .args(["-e", "inject=fsync,fdatasync:delay_enter=30000", "-o"])
        .arg(&trace)
        .arg(env!("CARGO_BIN_EXE_gridhall"));
    let mut server = Server::start_as(traced, &store, &[]);
    let mut game = Acknowledged::create(&server, ["ada".into(), "bo".into()]).await.unwrap();
    for _ in FIRST_WINS {
        game.advance(&server).await.unwrap();
    }
    server.signal("TERM");
    server.finish();

    let step = |line: &str| match line {
        _ if line.contains("pwrite64(") && line.contains("-wal>") => Some("write"),
        _ if line.contains("sync") && line.contains("= 0") => Some("sync"),
        _ if line.contains("HTTP/1.1 20") => Some("reply"),
        _ => None,
    };
    let mut steps: Vec<_> =
        std::fs::read_to_string(trace).unwrap().lines().filter_map(step).collect();
    steps.dedup();
    let before_replies: Vec<_> = steps.windows(3).filter(|steps| steps[2] == "reply").collect();
    assert_eq!(before_replies, [["write", "sync", "reply"]; 6]);
}
