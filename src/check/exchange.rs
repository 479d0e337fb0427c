//! Sending a probe's requests, and noting each in its transcript.

use futures_util::future::join_all;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::fault::{Fault, Verdict};
use super::probe::{Endpoint, Probe};
use super::reply::Reply;
use super::request::Request;
use super::script::{Call, Step};

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

impl Probe {
    pub async fn send(&self, request: Request) -> Verdict<Reply> {
        self.exchange(request, false).await
    }

    /// Sends the requests all at once.
    pub async fn race(&self, requests: impl Iterator<Item = Request>) -> Verdict<Vec<Reply>> {
        let replies = join_all(requests.map(|request| self.exchange(request, true))).await;
        self.record(Step::Wait);
        let replies: Verdict<_> = replies.into_iter().collect();
        replies.map_err(|fault| Fault { reproduce: self.script(), ..fault })
    }

    async fn exchange(&self, request: Request, racing: bool) -> Verdict<Reply> {
        let Endpoint { url, client, requests_sent, max_requests, progress, .. } = &*self.endpoint;
        if requests_sent.get() >= *max_requests {
            let expected = format!("a verdict within {max_requests} requests");
            return Err(Fault {
                over_limit: true,
                ..self.fault(expected, "none, and no more are sent")
            });
        }
        requests_sent.update(|sent| sent + 1);
        progress.set_message(format!("request {}", requests_sent.get()));

        let request = request.with_length();
        let tail = self.expand(&request.tail, |id| utf8_percent_encode(id, RESERVED).to_string());
        let url = format!("{url}{tail}");
        let asked = format!("{} {url}", request.method);
        let mut outgoing = client.request(request.method.clone(), &url);
        for (name, value) in &request.headers {
            outgoing = outgoing.header(*name, self.expand(value, str::to_owned));
        }
        if let Some(body) = &request.body {
            outgoing = outgoing.body(self.expand(body, str::to_owned));
        }

        let response = if request.is_repeatable {
            client.send_repeatable(outgoing).await
        } else {
            client.send(outgoing).await
        };
        let was_redirected = response.as_ref().is_ok_and(|response| response.was_redirected);
        let step = self.record(Step::Call(Call { request, racing, was_redirected, sets: None }));
        match response {
            Ok(response) => {
                self.endpoint.last_answered.replace(Some(asked.clone()));
                Ok(Reply::new(self.clone(), step, asked, response))
            }
            Err(cause) => {
                let fault = self.fault("a reply", format!("{cause}, from {asked}"));
                Err(Fault { unanswered: true, ..fault })
            }
        }
    }
}
