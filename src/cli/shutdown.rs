//! Stopping on SIGINT or SIGTERM.

use std::io;

use tokio_util::sync::CancellationToken;

/// A token that the signals cancel. They would otherwise end the process at once.
pub(super) fn on_signal() -> io::Result<CancellationToken> {
    let (signal, token) = (signal()?, CancellationToken::new());
    let shutdown = token.clone();
    tokio::spawn(async move {
        signal.await;
        shutdown.cancel();
    });
    Ok(token)
}

#[cfg(unix)]
fn signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
