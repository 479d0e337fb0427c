//! A thread that is waited for when it is dropped.

use std::io;
use std::thread::{Builder, JoinHandle};

pub(super) struct Thread(Option<JoinHandle<()>>);

impl Thread {
    pub(super) fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        Builder::new().name(name.into()).spawn(work).map(|handle| Self(Some(handle)))
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        if let Some(Err(_)) = self.0.take().map(JoinHandle::join) {
            tracing::error!("a thread of the SQLite store panicked");
        }
    }
}
