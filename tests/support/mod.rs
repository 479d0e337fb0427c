//! What the suites share: a clock to move, fresh stores, and an app to send requests to.
// Each suite is its own crate, and uses only some of this.
#![allow(unused)]

mod app;
mod clock;
pub mod crowd;
mod cup;
mod fixture;
pub mod games;
mod loopback;
mod mines;
mod player;
mod receiver;
pub mod scripts;
mod server;
mod socket;
mod stores;
mod wrapped;

pub use app::{App, Reply};
pub use clock::TestClock;
pub use cup::Cup;
pub use fixture::Fixture;
pub use loopback::{exchange, http_client};
pub use mines::{mines_of, move_mine, set_rows};
pub use player::Player;
pub use receiver::{Inbox, WEBHOOK_SECRET, receiver};
pub use server::{Server, gridhall};
pub use socket::{BehindGateway, Socket};
pub use stores::{TestStore, dump};
pub use wrapped::{CutOff, Meter, Tamper, Wrapped};
