//! The referee over TCP: JSON messages one after another, split anywhere, and a line for each.

use std::time::Duration;

use serde::de::IgnoredAny;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::door::{Door, Visitor, part_with};
use super::shutdown::Shutdown;
use crate::api::classic::referee::{MAX_MESSAGE_BYTES, error_line, reply_line, too_long};
use crate::service::Service;

pub(super) const MAX_CONNECTIONS: usize = 256;
/// The time that a bot has to send each whole message, and to take each reply.
const PATIENCE: Duration = Duration::from_secs(30);

/// Serves until asked to stop, and then answers the messages in hand.
pub(super) async fn serve(door: Door, service: Service, shutdown: Shutdown) {
    let mut conversations = JoinSet::new();
    let serve = |Visitor { stream, seat, .. }| {
        while conversations.try_join_next().is_some() {}
        let conversation = converse(stream, service.clone(), shutdown.clone());
        conversations.spawn(async move {
            conversation.await;
            drop(seat);
        });
    };
    let refusal = error_line("the referee has too many connections; try again".into());
    door.admit(MAX_CONNECTIONS, refusal, shutdown.clone(), serve).await;
    while conversations.join_next().await.is_some() {}
}

async fn converse(mut stream: TcpStream, service: Service, mut shutdown: Shutdown) {
    let mut unread = Vec::new();
    let complaint = loop {
        let next = tokio::select! {
            biased;
            () = shutdown.requested() => break "the referee is stopping".into(),
            next = timeout(PATIENCE, next_message(&mut stream, &mut unread)) => next,
        };
        let message = match next {
            Ok(Ok(Some(message))) => message,
            Ok(Ok(None)) => return,
            Ok(Err(complaint)) => break complaint,
            Err(_) => break format!("no whole message came in {} s", PATIENCE.as_secs()),
        };
        let reply = reply_line(&service, &message).await;
        if !matches!(timeout(PATIENCE, stream.write_all(reply.as_bytes())).await, Ok(Ok(()))) {
            return;
        }
    };
    part_with(stream, &error_line(complaint)).await;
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
