//! What the solver has proved, so that it need not prove it again by another order of moves.

/// 2^17 buckets of two entries take 2 MiB.
const BUCKET_BITS: u32 = 17;
/// An entry is a key of 57 bits, 6 bits for the logarithm of the work that it saves, and the answer.
const KEY_SHIFT: u32 = 7;

pub(super) struct TranspositionTable {
    /// A bucket keeps its costliest entry, and then its newest.
    buckets: Vec<[u64; 2]>,
}

impl TranspositionTable {
    pub(super) fn new() -> Self {
        Self { buckets: vec![[0; 2]; 1 << BUCKET_BITS] }
    }

    /// The whole key is kept, so an answer is never another position's. No key is 0.
    pub(super) fn get(&self, key: u64) -> Option<bool> {
        let entry = self.buckets[index(key)].into_iter().find(|entry| entry >> KEY_SHIFT == key)?;
        Some(entry & 1 == 1)
    }

    pub(super) fn insert(&mut self, key: u64, answer: bool, work: u32) {
        let cost = u64::from(u32::BITS - work.leading_zeros());
        let entry = key << KEY_SHIFT | cost << 1 | u64::from(answer);
        let bucket = &mut self.buckets[index(key)];
        let kept = bucket[0];
        *bucket = if cost >= (kept >> 1 & 0b11_1111) { [entry, kept] } else { [kept, entry] };
    }
}

/// Fibonacci hashing.
const fn index(key: u64) -> usize {
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - BUCKET_BITS)) as usize
}
