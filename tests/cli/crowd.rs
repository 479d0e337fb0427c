//! The whole native API, on a server that is killed again and again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gridhall::internal::store::Item;
use gridhall::internal::store::sqlite::Snapshot;
use gridhall::internal::time::SystemClock;
use parking_lot::Mutex;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::scratch;
use crate::support::crowd::{Call, Crowd, Host, Tally, rounds};
use crate::support::scripts::ADMIN_TOKEN;
use crate::support::{Reply, Server, dump, gridhall};

const KILLS_AN_AUDIT: usize = 20;

struct Killed {
    store: PathBuf,
    server: Mutex<Arc<Server>>,
}

fn start(store: &Path) -> Arc<Server> {
    let mut command = gridhall();
    command.env("GRIDHALL_ADMIN_TOKEN", ADMIN_TOKEN);
    // Nothing reads its log, which could fill the pipe.
    Arc::new(Server::start_as(command, store, &["--log-level=off"]))
}

impl Killed {
    async fn restart(&self) {
        let dying = self.server.lock().clone();
        dying.signal("KILL");
        let lock = std::fs::File::open(format!("{}-lock", self.store.display())).unwrap();
        tokio::task::block_in_place(|| lock.lock().map(|()| drop(lock))).unwrap();
        *self.server.lock() = start(&self.store);
    }
}

impl Host for Killed {
    const ABSENCE: Duration = Duration::from_millis(2500);

    async fn call(&self, Call { method, path, headers, body }: &Call<'_>) -> Option<Reply> {
        let server = self.server.lock().clone();
        server.try_send(method, path, headers, body).await.ok().filter(|reply| reply.status != 503)
    }

    async fn stored(&self) -> Vec<Item> {
        dump(&Snapshot::open(&self.store, Arc::new(SystemClock)).unwrap()).await
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn however_often_it_is_killed_the_books_balance() {
    let (kills, mut tally) = (Vec::from_iter(rounds("GRIDHALL_KILLS", 20)), Tally::default());
    for kills in kills.chunks(KILLS_AN_AUDIT) {
        println!("kill {}", kills[0]);
        let ((_folder, store), mut rng) = (scratch(), StdRng::seed_from_u64(kills[0]));
        let (host, is_over) =
            (Killed { server: start(&store).into(), store }, AtomicBool::new(false));
        let crowd = Crowd::gather(&host, kills[0], 12, true).await;
        let killing = async {
            for _ in kills {
                tokio::time::sleep(Duration::from_millis(rng.random_range(20..400))).await;
                host.restart().await;
            }
            is_over.store(true, Ordering::SeqCst);
        };
        tokio::join!(crowd.play(|done| done < 10 || !is_over.load(Ordering::SeqCst)), killing);
        crowd.audit(&mut tally).await;
        let file = rusqlite::Connection::open(&host.store).unwrap();
        assert_eq!(
            file.query_row("PRAGMA integrity_check", [], |row| row.get(0)),
            Ok("ok".to_owned())
        );
    }
    println!("{tally:?}");
    assert!(tally.moves > 0);
}
