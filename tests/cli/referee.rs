//! The referee over TCP.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::{Value, json};

use crate::scratch;
use crate::support::Server;

const SHA1: &str = "5ba93c9db0cff93f52b521d7420e43f6eda2784f";

struct Bot(BufReader<TcpStream>);

impl Bot {
    fn connect(server: &Server) -> Self {
        let stream = TcpStream::connect(&server.referee).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    fn say(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.0.get_mut().write_all(text.as_ref()).unwrap();
        self
    }

    /// The next line, or null once the referee has hung up.
    fn hear(&mut self) -> Value {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line.strip_suffix('\n').map_or(Value::Null, |line| serde_json::from_str(line).unwrap())
    }

    #[track_caller]
    fn assert_dropped(&mut self, cause: &str) {
        let last = self.hear();
        assert!(last["error"].as_str().unwrap().contains(cause), "{last}");
        assert_eq!(self.hear(), Value::Null);
    }
}

#[test]
fn messages_may_be_joined_or_split_anywhere_and_a_bad_one_ends_nothing() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    let message = format!("{{\"game_state\": [4, 0, 1, 7],\r\n \"sha1\": \"{SHA1}\"}}");
    let expected = json!({"game_state": [4, 0, 1, 7, 3], "sha1": SHA1});
    let mut bot = Bot::connect(&server);
    bot.say(format!("{message}{message}\r\n\r\n{{\"sha1\": \"é\"}} [1] {message}"));
    assert_eq!([bot.hear(), bot.hear()], [expected.clone(), expected.clone()]);
    assert_eq!(bot.hear(), json!({"error": "sha1 must be 40 hex digits"}));
    assert!(bot.hear()["error"].is_string());
    assert_eq!(bot.hear(), expected);
    for byte in message.bytes() {
        bot.say([byte]);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    bot.0.get_ref().shutdown(Shutdown::Write).unwrap();
    assert_eq!([bot.hear(), bot.hear()], [expected, Value::Null]);
}

#[test]
fn broken_or_oversized_json_is_dropped_with_an_error() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    Bot::connect(&server).say("{'sha1': 1}").assert_dropped("not valid JSON");
    Bot::connect(&server)
        .say(format!("{{\"sha1\": \"{}", "a".repeat(9000)))
        .assert_dropped("at most 4096 bytes");
    let mut bot = Bot::connect(&server);
    bot.say("{\"sha1\"").0.get_ref().shutdown(Shutdown::Write).unwrap();
    bot.assert_dropped("cut short");
}

#[test]
fn connections_are_bounded() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    let served = || {
        let mut bot = Bot::connect(&server);
        assert_eq!(
            bot.say(json!({"cannot_lose": null, "sha1": SHA1}).to_string()).hear()["cannot_lose"],
            false
        );
        bot
    };
    let _held: Vec<_> = std::iter::repeat_with(served).take(256).collect();
    Bot::connect(&server).assert_dropped("too many connections");
}

#[tokio::test]
async fn a_game_begun_on_tcp_survives_a_restart_and_goes_on_over_http() {
    let (_folder, store) = scratch();
    let mut server = Server::start(&store, &[]);
    let mut bot = Bot::connect(&server);
    let mut state = bot.say(json!({"sha1": SHA1}).to_string()).hear();
    server.signal("TERM");
    bot.assert_dropped("stopping");
    drop(bot);
    assert!(server.finish().0.success());

    let server = Server::start(&store, &[]);
    let moves = state["game_state"].as_array_mut().unwrap();
    moves.push(json!(if moves.contains(&json!(4)) { 0 } else { 4 }));
    server.send("POST", "/referee", state).await.has(200);
    let report = server.get(&format!("/referee/{SHA1}")).await;
    assert_eq!(
        [&report["games"], &report["positionsAnswered"], &report["practiceMessages"]],
        [1, 1, 0]
    );
}
