use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

use serde_json::Value;

use super::{Reply, exchange, http_client};

/// The real command, with no settings from the environment.
pub fn gridhall() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridhall"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("GRIDHALL_")) {
        command.env_remove(name);
    }
    command
}

/// A `gridhall serve` process on free loopback ports. Dropping it kills it.
pub struct Server {
    pub process: Child,
    /// `host:port` for HTTP, and for the referee.
    pub address: String,
    pub referee: String,
    client: reqwest::Client,
}

impl Server {
    pub fn start(store: &Path, options: &[&str]) -> Self {
        Self::start_as(gridhall(), store, options)
    }

    /// `command` runs gridhall with the arguments that it is given.
    pub fn start_as(mut command: Command, store: &Path, options: &[&str]) -> Self {
        command
            .args(["serve", "--listen=127.0.0.1:0", "--referee-listen=127.0.0.1:0", "--store"])
            .arg(store);
        let mut process =
            command.args(options).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let mut address =
            || Some(lines.next()?.ok()?.split("://").nth(1)?.split('/').next()?.to_owned());
        let Some((address, referee)) = address().zip(address()) else {
            panic!("it did not start: {:?}", process.wait_with_output());
        };
        Self { process, address, referee, client: http_client() }
    }

    pub async fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl ToString,
    ) -> reqwest::Result<Reply> {
        exchange(&self.client, method, format!("http://{}{path}", self.address), headers, body)
            .await
    }

    pub async fn send(&self, method: &str, path: &str, body: impl ToString) -> Reply {
        self.try_send(method, path, &[], body).await.unwrap()
    }

    pub async fn get(&self, path: &str) -> Value {
        self.send("GET", path, "").await.has(200).json()
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits for the process to end, and gives its log.
    pub fn finish(&mut self) -> (ExitStatus, String) {
        let mut log = String::new();
        self.process.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        (self.process.wait().unwrap(), log)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
