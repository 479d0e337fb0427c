//! A check's HTTP client, which records all that it sent.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use indicatif::ProgressBar;

use super::client::Client;
use super::fault::Fault;
use super::request::{Request, Variable, pieces};
use super::script::{Call, FRESH_IDS, Source, Step};

/// What the checks of one protocol share.
pub(super) struct Endpoint {
    pub url: String,
    pub quick: bool,
    pub requests_sent: Cell<usize>,
    /// The method and URL of the latest request that got a reply.
    pub last_answered: RefCell<Option<String>>,
    caches: RefCell<Vec<Rc<dyn Any>>>,
    pub max_requests: usize,
    pub client: Client,
    pub progress: ProgressBar,
}

#[derive(Default)]
struct Transcript {
    steps: Vec<Step>,
    variables: Vec<Variable>,
}

/// A clone adds to the same transcript; a [fork](Self::fork) starts another.
#[derive(Clone)]
pub(super) struct Probe {
    pub endpoint: Rc<Endpoint>,
    transcript: Rc<RefCell<Transcript>>,
}

impl Probe {
    pub fn new(
        url: String,
        quick: bool,
        max_requests: usize,
        client: &Client,
        progress: &ProgressBar,
    ) -> Self {
        let endpoint = Endpoint {
            url,
            quick,
            requests_sent: Cell::new(0),
            last_answered: RefCell::default(),
            caches: RefCell::default(),
            max_requests,
            client: client.clone(),
            progress: progress.clone(),
        };
        Self { endpoint: Rc::new(endpoint), transcript: Rc::default() }
    }

    /// For a case that stands alone, so that its fault is reproduced without the other cases.
    pub fn fork(&self) -> Self {
        Self { endpoint: self.endpoint.clone(), transcript: Rc::default() }
    }

    /// The endpoint's one `T`, in which a suite keeps what its checks have learnt of the server.
    pub fn cache<T: Any + Default>(&self) -> Rc<T> {
        let mut caches = self.endpoint.caches.borrow_mut();
        caches.iter().find_map(|cache| cache.clone().downcast().ok()).unwrap_or_else(|| {
            let cache = Rc::new(T::default());
            caches.push(cache.clone());
            cache
        })
    }

    /// An id that no earlier run has used. It suits a server that reads ids as 32-bit numbers.
    pub fn fresh(&self, stem: &str) -> Variable {
        let value = rand::random_range(FRESH_IDS..2 * FRESH_IDS);
        let variable = self.define(stem, value.to_string());
        self.record(Step::Fresh(variable.name.clone()));
        variable
    }

    /// Names a value that came in the reply to an earlier step.
    pub fn capture(&self, step: usize, stem: &str, source: Source, value: String) -> Variable {
        let variable = self.define(stem, value);
        if let Some(Step::Call(call)) = self.transcript.borrow_mut().steps.get_mut(step) {
            call.sets = Some((variable.name.clone(), source));
        }
        variable
    }

    /// Puts a request in the transcript without sending it, when its answer is known already.
    pub fn recall(&self, request: Request) {
        self.record(Step::Call(Call { request, racing: false, was_redirected: false, sets: None }));
    }

    pub fn was_redirected(&self) -> bool {
        let steps = &self.transcript.borrow().steps;
        steps.iter().any(|step| matches!(step, Step::Call(call) if call.was_redirected))
    }

    pub fn fault(&self, expected: impl AsRef<str>, got: impl AsRef<str>) -> Fault {
        Fault::new(expected.as_ref(), got.as_ref(), self.script())
    }

    fn define(&self, stem: &str, value: String) -> Variable {
        let variables = &mut self.transcript.borrow_mut().variables;
        let number = 1 + variables.iter().filter(|known| known.name.starts_with(stem)).count();
        let variable = Variable { name: format!("{stem}{number}"), value };
        variables.push(variable.clone());
        variable
    }

    pub fn expand(&self, template: &str, encode: impl Fn(&str) -> String) -> String {
        let variables = &self.transcript.borrow().variables;
        let mut text = String::new();
        for (literal, name) in pieces(template) {
            text += literal;
            let variable = variables.iter().find(|known| Some(known.name.as_str()) == name);
            text.extend(variable.map(|variable| encode(&variable.value)));
        }
        text
    }

    pub fn record(&self, step: Step) -> usize {
        let steps = &mut self.transcript.borrow_mut().steps;
        steps.push(step);
        steps.len() - 1
    }

    pub fn script(&self) -> Vec<String> {
        let Endpoint { url, client, .. } = &*self.endpoint;
        self.transcript.borrow().steps.iter().map(|step| step.line(url, client)).collect()
    }
}
