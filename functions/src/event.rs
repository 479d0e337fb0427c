//! Mends the events that `lambda_http` would panic on.
//!
//! It pastes the scheme, host, path and query into a URI, and unwraps. API Gateway passes on
//! characters that no URI may hold, and has decoded the path.

use lambda_http::lambda_runtime::LambdaInvocation;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;

const NOT_IN_QUERY: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'<').add(b'>');
const NOT_IN_PATH: &AsciiSet = &NOT_IN_QUERY.add(b'?').add(b'\\');

pub(crate) fn mend_invocation(mut invocation: LambdaInvocation) -> LambdaInvocation {
    // The runtime reports a body that is not JSON.
    if let Ok(event) = serde_json::from_slice(&invocation.body) {
        invocation.body = mend(event).to_string().into();
    }
    invocation
}

fn mend(mut event: Value) -> Value {
    for (field, forbidden) in [("rawPath", NOT_IN_PATH), ("rawQueryString", NOT_IN_QUERY)] {
        if let Some(Value::String(text)) = event.get_mut(field) {
            *text = utf8_percent_encode(text, forbidden).to_string();
        }
    }
    // Without these the URI starts with the API's own domain, which no client chooses.
    if let Some(Value::Object(headers)) = event.get_mut("headers") {
        headers.remove("host");
        headers.remove("x-forwarded-proto");
    }
    event
}

#[cfg(test)]
mod tests {
    use percent_encoding::percent_decode_str;
    use serde_json::json;

    use super::*;

    fn request(path: &str, query: &str) -> lambda_http::Request {
        let event = json!({
            "version": "2.0",
            "rawPath": path,
            "rawQueryString": query,
            "headers": {"host": "not a host", "x-forwarded-proto": "not a scheme"},
            "requestContext": {"domainName": "example.com", "http": {"method": "GET"}},
        });
        lambda_http::request::from_str(&mend(event).to_string()).unwrap()
    }

    #[test]
    fn every_character_reaches_the_router_as_itself() {
        for character in ('\0'..='\u{ff}').chain(['日', '🎲']) {
            let (path, query) = (format!("/x{character}y"), format!("q=x{character}y"));
            let uri = request(&path, &query).uri().to_string();
            let (sent_path, sent_query) = uri.split_once('?').unwrap();
            let decode = |text: &str| percent_decode_str(text).decode_utf8().unwrap().into_owned();
            assert_eq!(decode(sent_path), format!("https://example.com{path}"));
            assert_eq!(decode(sent_query), query);
        }
    }

    #[test]
    fn what_is_encoded_already_is_left_alone() {
        let request = request("/cells/%5B1,2%5D", "board=+xxo%20+o++&a=%2B");
        assert_eq!(request.uri().path(), "/cells/%5B1,2%5D");
        assert_eq!(request.uri().query(), Some("board=+xxo%20+o++&a=%2B"));
    }
}
