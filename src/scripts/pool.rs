//! Runtimes that are ready for their script's next call. Making one takes milliseconds.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use super::vm::Vm;

/// For all scripts together, so that old versions cost nothing once their games are over.
const MAX_IDLE: usize = 48;

/// Each with its script's hash, and the last used at the back.
static IDLE: Mutex<VecDeque<(Arc<str>, Vm)>> = Mutex::new(VecDeque::new());

pub(super) fn take(hash: &str) -> Option<Vm> {
    let mut idle = IDLE.lock();
    let index = idle.iter().rposition(|(other, _)| **other == *hash)?;
    idle.remove(index).map(|(_, vm)| vm)
}

pub(super) fn put(hash: Arc<str>, vm: Vm) {
    let mut idle = IDLE.lock();
    idle.push_back((hash, vm));
    let evicted = (idle.len() > MAX_IDLE).then(|| idle.pop_front());
    // Freeing a runtime takes too long to do under the lock.
    drop(idle);
    drop(evicted);
}
