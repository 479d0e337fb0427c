//! A server under measurement, as a child process on loopback.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::Result;

/// Dropping it ends the process and removes its store.
pub struct Server {
    process: Child,
    pub address: String,
    _folder: Option<TempDir>,
}

impl Server {
    /// With an empty store, and default settings.
    pub fn gridhall(binary: &Path, parent: &Path, games: &Path) -> Result<Self> {
        let folder = TempDir::new_in(parent)?;
        let mut command = Command::new(binary);
        command
            .args(["--listen=127.0.0.1:0", "--referee-listen=127.0.0.1:0", "--store"])
            .arg(folder.path().join("bench.db"))
            .arg("--games")
            .arg(games);
        Self::start(&mut command, Some(folder))
    }

    pub fn boardgame(script: &Path) -> Result<Self> {
        Self::start(Command::new("node").arg(script).env("NODE_ENV", "production"), None)
    }

    /// Both servers print their URL first.
    fn start(command: &mut Command, folder: Option<TempDir>) -> Result<Self> {
        let mut process = command.stdout(Stdio::piped()).spawn()?;
        let mut greeting = String::new();
        BufReader::new(process.stdout.as_mut().ok_or("no output")?).read_line(&mut greeting)?;
        let address = greeting.split('/').nth(2).ok_or("the server did not start")?.to_owned();
        Ok(Self { process, address, _folder: folder })
    }

    pub fn cpu_time(&self) -> Result<Duration> {
        let stat = self.proc_file("stat")?;
        let ticks = stat
            .rsplit(") ")
            .next()
            .unwrap_or_default()
            .split(' ')
            .skip(11)
            .take(2)
            .map(str::parse::<u64>);
        Ok(Duration::from_millis(10 * ticks.sum::<std::result::Result<u64, _>>()?))
    }

    /// The most resident memory so far.
    pub fn peak_megabytes(&self) -> Result<f64> {
        let status = self.proc_file("status")?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
        Ok(peak.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
    }

    fn proc_file(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(format!("/proc/{}/{name}", self.process.id()))?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
