//! The real function binaries, deployed on emulators as template.yaml says.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::new_table;
use crate::support::{Reply, exchange, http_client};

/// A gateway and its instances. Two deployments share nothing but, if they like, a table.
pub struct Deployment {
    pub url: String,
    gateway: Child,
    client: reqwest::Client,
}

impl Deployment {
    pub async fn new(parameters: &[&str]) -> Self {
        Self::start(&new_table().await, emulator_port(), parameters)
    }

    pub fn start(table: &str, dynamodb_port: u16, parameters: &[&str]) -> Self {
        let mut gateway = Command::new(env::var("GRIDHALL_TEST_PYTHON").unwrap())
            .arg("scripts/aws/gateway.py")
            .arg("--binaries")
            .arg(Path::new(env!("CARGO_BIN_EXE_gridhall")).parent().unwrap())
            .args(["--table", table, "--dynamodb-port", &dynamodb_port.to_string()])
            .args(parameters)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let url = BufReader::new(gateway.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { url, gateway, client: http_client() }
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "").await
    }

    pub async fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send("POST", path, &[], body).await
    }

    pub async fn put(&self, path: &str, body: impl ToString) -> Reply {
        self.send("PUT", path, &[], body).await
    }

    pub async fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl ToString,
    ) -> Reply {
        exchange(&self.client, method, format!("{}{path}", self.url), headers, body).await.unwrap()
    }
}

impl Drop for Deployment {
    /// Waiting closes the gateway's input, at which it stops its instances and ends.
    fn drop(&mut self) {
        self.gateway.wait().unwrap();
    }
}

pub fn emulator_port() -> u16 {
    url::Url::parse(&env::var("AWS_ENDPOINT_URL").unwrap()).unwrap().port().unwrap()
}
