//! Opening a table: whose it is, and what the user is told when it will not do.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use aws_config::BehaviorVersion;
use futures_util::future::try_join_all;
use gridhall::internal::store::dynamodb::{Claim, DynamoStore, OpenError, load_config};
use gridhall::internal::store::{Commit, FORMAT, Key, Store, Write};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::new_table;
use crate::relay::{Fault, Relay};
use crate::support::{TestClock, TestStore, dump, gridhall, http_client};

async fn store(table: &str, claim: Claim) -> DynamoStore {
    DynamoStore::new(&load_config().await.unwrap(), table, claim, TestClock::new())
}

async fn rows(table: &str) -> Value {
    TestStore::call_dynamodb("Scan", &json!({"TableName": table})).await["Items"].take()
}

async fn table_holding(row: Value) -> String {
    let table = new_table().await;
    TestStore::call_dynamodb("PutItem", &json!({"TableName": table, "Item": row})).await;
    table
}

fn marker(format: u32) -> Value {
    let value = format.to_string();
    json!({"pk": {"S": "gridhall"}, "sk": {"S": "format"}, "version": {"N": "1"}, "value": {"S": value}})
}

fn put(expires: Option<u64>) -> Commit {
    let write = Write::Put { key: Key::new("p", "s"), value: "kept".into(), expires, expect: None };
    Commit::new(vec![write]).unwrap()
}

fn serve(table: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridhall"));
    command.arg("serve").args(["--store", &format!("dynamodb://{table}")]);
    command.env("GRIDHALL_LISTEN", "127.0.0.1:0").env("GRIDHALL_REFEREE_LISTEN", "127.0.0.1:0");
    command
}

#[track_caller]
fn assert_fails_saying(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains(cause), "{message}");
}

#[tokio::test]
async fn many_processes_can_open_one_new_table_at_once() {
    let table = &new_table().await;
    let start = async |_| store(table, Claim::IfEmpty).await.commit(put(None)).await;
    try_join_all((0..8).map(start)).await.unwrap();
    assert_eq!(rows(table).await.as_array().unwrap().len(), 2);
    assert_eq!(dump(&store(table, Claim::IfEmpty).await).await.len(), 1);
}

#[tokio::test]
async fn an_item_is_readable_in_the_console_and_expires_by_the_templates_attribute() {
    let table = table_holding(marker(FORMAT)).await;
    store(&table, Claim::IfEmpty).await.commit(put(Some(4_000_000_000))).await.unwrap();
    let request = json!({"TableName": table, "Key": {"pk": {"S": "p"}, "sk": {"S": "s"}}});
    let row = TestStore::call_dynamodb("GetItem", &request).await["Item"].take();
    assert_eq!(row["value"], json!({"S": "kept"}));
    assert_eq!(row["expires"], json!({"N": "4000000000"}));
    let time_to_live = "TimeToLiveSpecification: { AttributeName: expires, Enabled: true }";
    assert!(include_str!("../../template.yaml").contains(time_to_live));
}

#[tokio::test]
async fn many_processes_can_raise_a_format_1_table_at_once() {
    let table = &table_holding(marker(1)).await;
    let start = async |_| store(table, Claim::Outright).await.open().await;
    try_join_all((0..8).map(start)).await.unwrap();
    assert_eq!(rows(table).await[0]["value"], json!({"S": "2"}));
}

#[tokio::test]
async fn raising_a_format_never_lowers_what_a_newer_build_has_just_written() {
    let (table, relay) = (table_holding(marker(1)).await, Relay::start().await);
    let newer = json!({"TableName": table, "Item": marker(FORMAT + 1)});
    let overtake = async move { drop(TestStore::call_dynamodb("PutItem", &newer).await) };
    relay.script("PutItem", [Fault::After(Box::pin(overtake))]);
    let config = aws_config::defaults(BehaviorVersion::latest());
    let config = config.endpoint_url(format!("http://127.0.0.1:{}", relay.port)).load().await;
    let opened = DynamoStore::new(&config, &table, Claim::Outright, TestClock::new()).open().await;
    assert_eq!(relay.take_seen("PutItem").len(), 1);
    assert!(matches!(opened, Err(OpenError::OtherFormat(_))), "{opened:?}");
    assert_eq!(rows(&table).await, json!([marker(FORMAT + 1)]));
}

#[tokio::test]
async fn a_format_1_table_is_untouched_as_a_copys_source_or_as_its_refused_target() {
    let (table, folder) = (table_holding(marker(1)).await, TempDir::new().unwrap());
    let item =
        json!({"pk": {"S": "p"}, "sk": {"S": "s"}, "version": {"N": "1"}, "value": {"S": "1"}});
    TestStore::call_dynamodb("PutItem", &json!({"TableName": table, "Item": item})).await;
    let before = rows(&table).await;
    let (url, file) = (format!("dynamodb://{table}"), folder.path().join("a.db"));
    let copied = gridhall().args(["copy", &url]).arg(&file).output().unwrap();
    assert!(copied.stdout.starts_with(b"copied 1 items"), "{copied:?}");
    assert_fails_saying(gridhall().arg("copy").arg(&file).arg(&url), "the target is not empty");
    assert_eq!(rows(&table).await, before);
}

#[tokio::test]
async fn a_foreign_or_newer_table_is_refused_untouched() {
    let foreign = json!({"pk": {"S": "order"}, "sk": {"S": "1"}});
    for (row, claim, cause) in [
        (foreign, Claim::IfEmpty, "not a gridhall store"),
        (marker(FORMAT + 1), Claim::Outright, "upgrade gridhall"),
    ] {
        let table = table_holding(row.clone()).await;
        assert_fails_saying(&mut serve(&table), cause);
        let refusal = store(&table, claim).await.commit(put(None)).await.unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
        assert_eq!(rows(&table).await, json!([row]));
    }
}

#[tokio::test]
async fn the_command_says_what_is_missing() {
    let missing = "dynamodb://absent: there is no such table in the region us-east-1";
    assert_fails_saying(&mut serve("absent"), missing);
    let table = new_table().await;
    assert_fails_saying(serve(&table).env_remove("AWS_ACCESS_KEY_ID"), "no AWS credentials");
    let mut nowhere = serve(&table);
    nowhere.env_remove("AWS_REGION").env_remove("AWS_DEFAULT_REGION");
    assert_fails_saying(&mut nowhere, "no AWS region");
}

#[tokio::test]
async fn the_command_says_when_the_keys_are_wrong() {
    let numbered: fn(&mut Value) = |table| {
        table["AttributeDefinitions"][1]["AttributeType"] = "N".into();
    };
    let renamed = |table: &mut Value| {
        table["AttributeDefinitions"][0]["AttributeName"] = "id".into();
        table["KeySchema"][0]["AttributeName"] = "id".into();
    };
    let unsorted = |table: &mut Value| {
        table["AttributeDefinitions"].as_array_mut().unwrap().pop();
        table["KeySchema"].as_array_mut().unwrap().pop();
    };
    for change in [numbered, renamed, unsorted] {
        assert_fails_saying(
            &mut serve(&TestStore::create_table(change).await),
            "key schema is wrong",
        );
    }
}

#[tokio::test]
async fn the_command_serves_a_table_as_a_profile_says() {
    let (table, folder) = (new_table().await, TempDir::new().unwrap());
    let profiles = folder.path().join("config");
    let credentials = json!({"Version": 1, "AccessKeyId": "test", "SecretAccessKey": "test"});
    let text = format!(
        "[profile helped]\ncredential_process = echo '{credentials}'\n\
         [profile signed-out]\nsso_start_url = http://127.0.0.1/\nsso_region = us-east-1\n\
         sso_account_id = 000000000000\nsso_role_name = player\n"
    );
    fs::write(&profiles, text).unwrap();
    let with_profile = |name| {
        let mut command = serve(&table);
        command.env_remove("AWS_ACCESS_KEY_ID").env("HOME", folder.path());
        command.env("AWS_CONFIG_FILE", &profiles).env("AWS_PROFILE", name);
        command
    };
    // It gets as far as looking for the token that `aws sso login` leaves.
    assert_fails_saying(&mut with_profile("signed-out"), ".aws/sso/cache");

    let mut server = with_profile("helped").stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(server.stdout.take().unwrap()).lines();
    let greeting = output.next().unwrap().unwrap();
    let url = greeting.split(' ').find(|word| word.starts_with("http")).unwrap();
    let start = format!("{url}tictactoe/server?method=start");
    let started = http_client().get(start).send().await;
    server.kill().unwrap();
    server.wait().unwrap();
    let code = started.unwrap().text().await.unwrap();
    assert!(rows(&table).await.to_string().contains(&format!("deathmatch#{code}")));
}
