//! Accepting TCP connections, up to a limit.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Failure;
use super::settings::HostPort;
use super::shutdown::Shutdown;

/// The most connections that may be hearing their refusal at once. Any more are simply closed.
pub(super) const MAX_REFUSING: usize = 64;
const LINGER: Duration = Duration::from_secs(1);

/// A bound address.
pub(super) struct Door {
    listener: TcpListener,
    pub(super) address: SocketAddr,
}

/// An accepted connection. It counts towards the limit until `seat` is dropped.
pub(super) struct Visitor {
    pub(super) stream: TcpStream,
    pub(super) peer: SocketAddr,
    pub(super) seat: OwnedSemaphorePermit,
}

impl Door {
    /// `option` is the one that the user would change.
    pub(super) async fn open(address: &HostPort, option: &str) -> Result<Self, Failure> {
        let bind = async {
            let listener = TcpListener::bind(address.to_string()).await?;
            io::Result::Ok(Self { address: listener.local_addr()?, listener })
        };
        bind.await.map_err(Failure::to(format!("listen on {address} ({option})")))
    }

    /// Hands over each visitor until asked to stop. Beyond `limit` at once, they get `refusal`.
    pub(super) async fn admit(
        self,
        limit: usize,
        refusal: String,
        mut shutdown: Shutdown,
        mut serve: impl FnMut(Visitor),
    ) {
        let (seats, refusing) =
            (Arc::new(Semaphore::new(limit)), Arc::new(Semaphore::new(MAX_REFUSING)));
        let refusal: Arc<str> = refusal.into();
        loop {
            let accepted = tokio::select! {
                accepted = self.listener.accept() => accepted,
                () = shutdown.requested() => return,
            };
            let (stream, peer) = match accepted {
                Ok(accepted) => accepted,
                Err(error) => {
                    tracing::warn!(%error, "cannot accept a connection");
                    // Most likely there are no descriptors left, and trying again at once would spin.
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            if let Ok(seat) = seats.clone().try_acquire_owned() {
                // This fails only if the peer has already gone.
                let _ = stream.set_nodelay(true);
                serve(Visitor { stream, peer, seat });
                continue;
            }
            metrics::counter!("gridhall_connections_shed_total").increment(1);
            if let Ok(slot) = refusing.clone().try_acquire_owned() {
                let refusal = refusal.clone();
                tokio::spawn(async move {
                    part_with(stream, &refusal).await;
                    drop(slot);
                });
            }
        }
    }
}

/// Sends some last words, and closes.
pub(super) async fn part_with(mut stream: TcpStream, words: &str) {
    let parting = async {
        stream.write_all(words.as_bytes()).await?;
        stream.shutdown().await?;
        // Closing with input unread would reset the connection, and could destroy the words.
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(LINGER, parting).await;
}
