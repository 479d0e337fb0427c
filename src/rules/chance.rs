//! A generator that knows whether it was used.

use std::convert::Infallible;

use rand::{Rng, TryRng};

/// Tells whether chance had a part in a set-up or a move, so that no game has to declare it.
pub struct Chance<R> {
    rng: R,
    is_used: bool,
}

impl<R: Rng> Chance<R> {
    pub fn new(rng: R) -> Self {
        Self { rng, is_used: false }
    }

    pub fn is_used(&self) -> bool {
        self.is_used
    }

    fn draw(&mut self) -> &mut R {
        self.is_used = true;
        &mut self.rng
    }
}

impl<R: Rng> TryRng for Chance<R> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.draw().try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.draw().try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.draw().try_fill_bytes(bytes)
    }
}
