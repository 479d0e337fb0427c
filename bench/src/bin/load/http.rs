//! One keep-alive connection. It is as bare as can be, since the load shares the server's cores.

use std::fmt::Arguments;
use std::io::Write;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::Result;

pub struct Connection {
    stream: TcpStream,
    buffer: Vec<u8>,
}

impl Connection {
    pub async fn open(address: &str) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, buffer: Vec::with_capacity(2048) })
    }

    /// Gives the body of a 2xx reply. `target` is the method and the path, and each of `headers`
    /// ends with CRLF.
    pub async fn call(
        &mut self,
        target: Arguments<'_>,
        headers: Arguments<'_>,
        body: &str,
    ) -> Result<&str> {
        self.buffer.clear();
        write!(
            self.buffer,
            "{target} HTTP/1.1\r\nhost: localhost\r\n{headers}content-length: {}\r\n\r\n{body}",
            body.len()
        )?;
        self.stream.write_all(&self.buffer).await?;
        self.buffer.clear();
        let (status, start) = loop {
            if self.stream.read_buf(&mut self.buffer).await? == 0 {
                return Err("the server hung up".into());
            }
            if let Some(whole) = parse(&self.buffer)? {
                break whole;
            }
        };
        let reply = str::from_utf8(&self.buffer[start..])?;
        if (200..300).contains(&status) {
            Ok(reply)
        } else {
            Err(format!("{target}: {status} {reply}").into())
        }
    }
}

/// The status and the start of the body, once all of the reply is there.
fn parse(bytes: &[u8]) -> Result<Option<(u16, usize)>> {
    let mut headers = [httparse::EMPTY_HEADER; 16];
    let mut head = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(start) = head.parse(bytes)? else { return Ok(None) };
    let length = head
        .headers
        .iter()
        .find(|header| header.name == "content-length")
        .ok_or("no content-length")?;
    let is_whole = bytes.len() - start == str::from_utf8(length.value)?.parse::<usize>()?;
    Ok(head.code.filter(|_| is_whole).map(|status| (status, start)))
}

/// The first string in a reply under this name.
pub fn field(reply: &str, name: &str) -> Result<String> {
    let rest = reply
        .split_once(&format!("\"{name}\":\""))
        .ok_or_else(|| format!("no {name} in {reply}"))?
        .1;
    Ok(rest.split('"').next().unwrap_or_default().to_owned())
}
