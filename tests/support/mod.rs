//! What the suites share: a clock to move, fresh stores, and an app to send requests to.
// Each suite is its own crate, and uses only some of this.
#![allow(unused)]

mod app;
mod clock;
mod stores;

pub use app::{App, Reply};
pub use clock::TestClock;
pub use stores::{TestStore, dump};
