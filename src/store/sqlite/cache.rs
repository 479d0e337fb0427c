//! The items in use, kept in memory. Only one process writes the file, so they cannot go stale.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use parking_lot::Mutex;

use crate::store::{Item, Key, Version};

/// Each of the two generations holds this much.
const GENERATION_BYTES: usize = 8 * 1024 * 1024;
/// What an entry takes besides its text.
const ENTRY_BYTES: usize = 160;
const STRIPES: usize = 4096;

pub(super) struct Cache {
    hasher: RandomState,
    state: Mutex<State>,
}

/// An item that goes unused for a whole generation is forgotten.
struct State {
    young: HashMap<Key, Entry>,
    young_bytes: usize,
    old: HashMap<Key, Entry>,
    /// For each stripe of keys, how many writes have begun, and how many of them have ended.
    writes: Vec<(u64, u64)>,
}

struct Entry {
    version: Version,
    value: Box<str>,
    expires: Option<u64>,
}

/// What a reader that missed must show to add what it then read from the file.
pub(super) struct Ticket {
    stripe: usize,
    writes_ended: u64,
}

impl Cache {
    pub(super) fn new() -> Self {
        let state = State {
            young: HashMap::new(),
            young_bytes: 0,
            old: HashMap::new(),
            writes: vec![(0, 0); STRIPES],
        };
        Self { hasher: RandomState::new(), state: Mutex::new(state) }
    }

    /// The item may have expired.
    pub(super) fn get(&self, key: &Key) -> Result<Item, Ticket> {
        let mut state = self.state.lock();
        if let Some(entry) = state.young.get(key) {
            return Ok(entry.item(key));
        }
        let Some((owned, entry)) = state.old.remove_entry(key) else {
            let stripe = self.stripe(key);
            return Err(Ticket { stripe, writes_ended: state.writes[stripe].1 });
        };
        let item = entry.item(key);
        state.insert(owned, entry);
        Ok(item)
    }

    /// Keeps what a reader found, unless a write that overlapped its read may have replaced it.
    pub(super) fn offer(&self, ticket: &Ticket, item: &Item) {
        let mut state = self.state.lock();
        if state.writes[ticket.stripe].0 == ticket.writes_ended {
            state.keep(item.clone());
        }
    }

    /// Until [`end_write`](Self::end_write), readers of this key go to the file, so that none sees
    /// one item of a commit as it is and then another as it was.
    pub(super) fn begin_write(&self, key: &Key) {
        let mut state = self.state.lock();
        state.writes[self.stripe(key)].0 += 1;
        state.forget(key);
    }

    pub(super) fn end_write(&self, key: &Key, written: Option<Item>) {
        let mut state = self.state.lock();
        let writes = &mut state.writes[self.stripe(key)];
        writes.1 += 1;
        // A later write of the same batch may be to the same key.
        if let Some(item) = written.filter(|_| writes.0 == writes.1) {
            state.keep(item);
        }
    }

    fn stripe(&self, key: &Key) -> usize {
        self.hasher.hash_one(key) as usize % STRIPES
    }
}

impl State {
    fn keep(&mut self, Item { key, version, value, expires }: Item) {
        self.forget(&key);
        self.insert(key, Entry { version, value: value.into(), expires });
    }

    fn insert(&mut self, key: Key, entry: Entry) {
        if self.young_bytes >= GENERATION_BYTES {
            (self.old, self.young_bytes) = (std::mem::take(&mut self.young), 0);
        }
        self.young_bytes += entry.bytes(&key);
        self.young.insert(key, entry);
    }

    fn forget(&mut self, key: &Key) {
        match self.young.remove(key) {
            Some(entry) => self.young_bytes -= entry.bytes(key),
            None => drop(self.old.remove(key)),
        }
    }
}

impl Entry {
    fn item(&self, key: &Key) -> Item {
        Item {
            key: key.clone(),
            version: self.version,
            value: self.value.as_ref().into(),
            expires: self.expires,
        }
    }

    fn bytes(&self, key: &Key) -> usize {
        ENTRY_BYTES + key.pk.len() + key.sk.len() + self.value.len()
    }
}
