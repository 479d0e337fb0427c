//! The whole native API, on three instances over an unreliable store, while time passes and sweepers die.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::future::join_all;
use gridhall::Games;
use gridhall::internal::service::{HostConfig, matches, tournaments, upkeep};
use gridhall::internal::store::Item;

use crate::support::crowd::{Call, Crowd, Host, Tally, rounds};
use crate::support::{App, Reply, Wrapped};
use crate::unreliable::{Unreliable, running};

struct Cluster {
    steady: App,
    instances: Vec<App>,
    store: Arc<Wrapped<Unreliable>>,
    calls: AtomicUsize,
}

impl Host for Cluster {
    const ABSENCE: Duration = Duration::from_secs(7);

    /// Sometimes a copy races it, on another instance.
    async fn call(&self, Call { method, path, headers, body }: &Call<'_>) -> Option<Reply> {
        let is_doubled = *method != "GET" && self.store.tamper.raises("doubled request", 0.2);
        let copies = (0..=usize::from(is_doubled)).map(|_| {
            let app =
                &self.instances[self.calls.fetch_add(1, Ordering::SeqCst) % self.instances.len()];
            app.send(method, path, headers, body)
        });
        let replies = join_all(copies).await;
        let is_unsure = replies.iter().any(|reply| reply.status == 503);
        let worst = replies.iter().find(|reply| reply.status == 500).cloned();
        let best = replies.into_iter().min_by_key(|reply| reply.status);
        worst.or(best.filter(|reply| reply.status < 300 || !is_unsure))
    }

    async fn stored(&self) -> Vec<Item> {
        self.steady.stored().await
    }
}

async fn simulate(seed: u64, tally: &mut Tally) {
    let steady = running(seed);
    let store = Wrapped::new(&steady.store, Unreliable::new(seed));
    let instance = |_| {
        let settings = (HostConfig::default(), App::admin_config());
        App::hosted(settings, Games::builtin(), store.clone(), steady.clock.clone())
    };
    let cluster =
        Cluster { instances: (0..3).map(instance).collect(), steady, store, calls: 0.into() };
    let sweep = async |App { service, .. }: &App| loop {
        let all = async {
            tokio::join!(
                matches::sweep(service),
                tournaments::sweep(service),
                upkeep::run(service, None)
            )
        };
        cluster.store.tamper.may_kill(all).await;
        tokio::time::sleep(Duration::from_secs(3)).await;
    };
    let run = async {
        // Loading a script takes longer than all the rest.
        let crowd = Crowd::gather(&cluster, seed, 4, seed.is_multiple_of(8)).await;
        crowd.play(|done| done < 25).await;
        crowd.audit(tally).await;
    };
    tokio::select! {
        () = run => {}
        _ = join_all(cluster.instances[..2].iter().map(sweep)) => unreachable!(),
    }
}

#[test]
fn whatever_a_crowd_does_the_books_balance() {
    let mut tally = Tally::default();
    for seed in rounds("GRIDHALL_SEEDS", 10) {
        println!("seed {seed}");
        // A runtime of its own ends the tasks that the last seed left.
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
        runtime.unwrap().block_on(simulate(seed, &mut tally));
    }
    println!("{tally:?}");
    assert!(tally.moves > 0 && tally.timeouts > 0 && tally.tournament_games > 0);
}
