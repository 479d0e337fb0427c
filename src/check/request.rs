//! Requests, written so that they can be both sent and printed as shell.
//!
//! A request never holds a fresh id, or one that the server gave. It holds a [`Variable`] instead,
//! as `${name}`, so the printed lines make their own players and games and can be run again.

use std::fmt;

use reqwest::Method;
use serde_json::Value;

#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    pub value: String,
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "${{{}}}", self.name)
    }
}

/// Splits text into pairs: some literal text, and the name of the variable that follows it.
pub(super) fn pieces(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    template.split_inclusive('}').map(|piece| {
        let split = piece.strip_suffix('}').and_then(|piece| piece.rsplit_once("${"));
        split.map_or((piece, None), |(literal, name)| (literal, Some(name)))
    })
}

#[derive(Clone)]
pub(super) struct Request {
    pub method: Method,
    /// What follows the endpoint's URL: more path, a query, or nothing.
    pub tail: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: Option<String>,
    /// Whether it changes nothing, and so may be sent twice. In these protocols a GET may be a move.
    pub is_repeatable: bool,
}

impl Request {
    fn new(method: Method, tail: impl Into<String>) -> Self {
        Self { method, tail: tail.into(), headers: Vec::new(), body: None, is_repeatable: false }
    }

    pub fn get(tail: impl Into<String>) -> Self {
        Self::new(Method::GET, tail)
    }

    pub fn post(tail: impl Into<String>) -> Self {
        Self::new(Method::POST, tail)
    }

    pub fn put(tail: impl Into<String>) -> Self {
        Self::new(Method::PUT, tail)
    }

    pub fn delete(tail: impl Into<String>) -> Self {
        Self::new(Method::DELETE, tail)
    }

    pub fn repeatable(self) -> Self {
        Self { is_repeatable: true, ..self }
    }

    pub fn header(mut self, name: &'static str, value: impl ToString) -> Self {
        self.headers.push((name, value.to_string()));
        self
    }

    pub fn body(self, content_type: &str, body: impl ToString) -> Self {
        Self { body: Some(body.to_string()), ..self.header("Content-Type", content_type) }
    }

    pub fn json(self, body: Value) -> Self {
        self.body("application/json", body)
    }

    /// Some servers answer 411 to an empty POST or PUT that does not say that it is empty.
    pub fn with_length(self) -> Self {
        let empty = self.body.is_none() && matches!(self.method, Method::POST | Method::PUT);
        if empty { self.header("Content-Length", 0) } else { self }
    }
}
