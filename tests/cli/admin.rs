//! The admin token, and the log of what is done with it.

use serde_json::json;

use crate::scratch;
use crate::support::scripts::ADMIN_TOKEN;
use crate::support::{Server, gridhall};

#[tokio::test]
async fn each_action_is_logged_by_default_and_no_secret_is() {
    let ((_folder, store), mut command) = (scratch(), gridhall());
    command.env("GRIDHALL_ADMIN_TOKEN", ADMIN_TOKEN);
    let mut server = Server::start_as(command, &store, &["--sign-up=closed"]);
    server.send("POST", "/api/v1/accounts", "{}").await.is_problem(403, "sign_up_closed");
    let bearer = format!("Bearer {ADMIN_TOKEN}");
    let send = async |method: &str, path: &str, body| {
        let headers = [("authorization", &*bearer)];
        server.try_send(method, &format!("/api/v1/admin{path}"), &headers, body).await.unwrap()
    };
    let session = send("POST", "/sessions", json!({"subject": "a private id"})).await.json();
    let id = session["account"]["id"].as_str().unwrap();
    let change = json!({"name": "ada\nERROR forged", "password": "a private password"});
    send("PATCH", &format!("/accounts/{id}"), change).await.has(200);
    send("DELETE", &format!("/accounts/{id}"), json!({})).await.has(204);
    server.signal("TERM");
    let (_, log) = server.finish();
    let lines = Vec::from_iter(log.lines().filter(|line| line.contains(id)));
    assert_eq!((lines.len(), log.lines().count()), (3, 3), "{log}");
    for (line, action) in lines.iter().zip(["sign in", "change account", "delete account"]) {
        assert!(line.contains(action), "{line}");
    }
    assert!(
        ![ADMIN_TOKEN, "private", session["token"].as_str().unwrap()]
            .iter()
            .any(|s| log.contains(s))
    );
}

#[tokio::test]
async fn health_succeeds_only_while_the_server_is_ready() {
    let (_folder, store) = scratch();
    let server = Server::start(&store, &[]);
    let listen = server.address.replace("127.0.0.1", "0.0.0.0");
    let health = || gridhall().arg("health").env("GRIDHALL_LISTEN", &listen).output().unwrap();
    assert!(health().status.success());
    server.signal("STOP");
    assert!(String::from_utf8(health().stderr).unwrap().contains("cannot find a ready server"));
}
