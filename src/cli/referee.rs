//! The referee over TCP: JSON messages one after another, split anywhere, and a line for each.

use std::time::Duration;

use serde::de::IgnoredAny;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::listener::{Connection, Listener, send_and_close};
use crate::api::Peer;
use crate::api::classic::referee::{MAX_MESSAGE_BYTES, error_line, reply_line, too_long};
use crate::service::{Service, Source};

pub(super) const MAX_CONNECTIONS: usize = 256;
/// The time that a bot has to send each whole message, and to take each reply.
const MESSAGE_TIMEOUT: Duration = Duration::from_secs(30);

/// Serves until asked to stop, and then answers the messages in hand.
pub(super) async fn serve(listener: Listener, service: Service, shutdown: CancellationToken) {
    let connections = TaskTracker::new();
    let serve = |Connection { stream, peer, permit }| {
        let payer = Peer(peer.ip()).payer();
        let connection = serve_connection((stream, payer), service.clone(), shutdown.clone());
        connections.spawn(async move {
            connection.await;
            drop(permit);
        });
    };
    let refusal = error_line("the referee has too many connections; try again".into());
    listener.accept(MAX_CONNECTIONS, refusal, shutdown.clone(), serve).await;
    connections.close();
    connections.wait().await;
}

async fn serve_connection(
    (mut stream, payer): (TcpStream, Option<Source>),
    service: Service,
    shutdown: CancellationToken,
) {
    let mut unread = Vec::new();
    let error = loop {
        let next = tokio::select! {
            biased;
            () = shutdown.cancelled() => break "the referee is stopping".into(),
            next = timeout(MESSAGE_TIMEOUT, next_message(&mut stream, &mut unread)) => next,
        };
        let message = match next {
            Ok(Ok(Some(message))) => message,
            Ok(Ok(None)) => return,
            Ok(Err(error)) => break error,
            Err(_) => break format!("no whole message came in {} s", MESSAGE_TIMEOUT.as_secs()),
        };
        let reply = service.charge_to(payer, reply_line(&service, &message)).await;
        if !matches!(timeout(MESSAGE_TIMEOUT, stream.write_all(reply.as_bytes())).await, Ok(Ok(())))
        {
            return;
        }
    };
    send_and_close(stream, &error_line(error)).await;
}

/// The next whole JSON value, or `None` once the bot has left. After an error there is no telling
/// where a next message would start.
async fn next_message(
    stream: &mut TcpStream,
    unread: &mut Vec<u8>,
) -> Result<Option<Vec<u8>>, String> {
    loop {
        unread.drain(..unread.len() - unread.trim_ascii_start().len());
        let mut values = serde_json::Deserializer::from_slice(unread).into_iter::<IgnoredAny>();
        match values.next() {
            Some(Ok(_)) if values.byte_offset() <= MAX_MESSAGE_BYTES => {
                let length = values.byte_offset();
                return Ok(Some(unread.drain(..length).collect()));
            }
            Some(Err(error)) if !error.is_eof() => {
                return Err(format!("the message is not valid JSON: {error}"));
            }
            _ if unread.len() > MAX_MESSAGE_BYTES => return Err(too_long().0),
            _ => {}
        }
        unread.reserve(MAX_MESSAGE_BYTES);
        match stream.read_buf(unread).await {
            Ok(0) if !unread.is_empty() => return Err("the message was cut short".into()),
            Ok(0) | Err(_) => return Ok(None),
            Ok(_) => {}
        }
    }
}
