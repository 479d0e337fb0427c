//! Accepting TCP connections, up to a limit.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

use super::Failure;
use super::settings::HostPort;

/// The most connections that may be waited on to read their refusal. Any more get it without a wait.
pub(super) const MAX_REFUSING: usize = 64;
const MAX_DRAINED_BYTES: u64 = 128 * 1024;
const LINGER: Duration = Duration::from_secs(1);

/// A bound address.
pub(super) struct Listener {
    socket: TcpListener,
    pub(super) address: SocketAddr,
}

/// An accepted connection. It counts towards the limit until `permit` is dropped.
pub(super) struct Connection {
    pub(super) stream: TcpStream,
    pub(super) peer: SocketAddr,
    pub(super) permit: OwnedSemaphorePermit,
}

impl Listener {
    /// `option` is the one that the user would change.
    pub(super) async fn bind(address: &HostPort, option: &str) -> Result<Self, Failure> {
        let bind = async {
            let socket = TcpListener::bind(address.to_string()).await?;
            io::Result::Ok(Self { address: socket.local_addr()?, socket })
        };
        bind.await.map_err(Failure::to(format!("listen on {address} ({option})")))
    }

    /// Hands over each connection until asked to stop. Beyond `limit` at once, they get `refusal`.
    pub(super) async fn accept(
        self,
        limit: usize,
        refusal: String,
        shutdown: CancellationToken,
        mut serve: impl FnMut(Connection),
    ) {
        let (permits, refusing) =
            (Arc::new(Semaphore::new(limit)), Arc::new(Semaphore::new(MAX_REFUSING)));
        let refusal: Arc<str> = refusal.into();
        loop {
            let accepted = tokio::select! {
                accepted = self.socket.accept() => accepted,
                () = shutdown.cancelled() => return,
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
            if let Ok(permit) = permits.clone().try_acquire_owned() {
                // This fails only if the peer has already gone.
                let _ = stream.set_nodelay(true);
                serve(Connection { stream, peer, permit });
                continue;
            }
            metrics::counter!("gridhall_connections_shed_total").increment(1);
            if let Ok(permit) = refusing.clone().try_acquire_owned() {
                let refusal = refusal.clone();
                tokio::spawn(async move {
                    // An HTTP client drops a reply that comes before its request has gone out.
                    let _ = tokio::time::timeout(LINGER / 4, stream.readable()).await;
                    send_and_close(stream, &refusal).await;
                    drop(permit);
                });
            } else {
                // This fails only if the peer has already gone.
                let _ = refuse_at_once(stream, &refusal);
            }
        }
    }
}

/// A new connection's buffer has room for the message, so nothing here blocks.
fn refuse_at_once(stream: TcpStream, message: &str) -> io::Result<()> {
    let mut stream = stream.into_std()?;
    stream.write_all(message.as_bytes())?;
    stream.shutdown(Shutdown::Write)?;
    // Closing with input unread would reset the connection.
    io::copy(&mut stream.take(MAX_DRAINED_BYTES), &mut io::sink()).map(drop)
}

/// Sends a final message, and closes.
pub(super) async fn send_and_close(mut stream: TcpStream, message: &str) {
    let closing = async {
        stream.write_all(message.as_bytes()).await?;
        stream.shutdown().await?;
        // Closing with input unread would reset the connection, and could destroy the message.
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(LINGER, closing).await;
}
