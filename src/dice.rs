//! Seeded randomness that is the same on every platform.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// One stream of random numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    rng: Xoshiro256PlusPlus,
    rolls: u64,
}

impl Dice {
    /// Stream number `stream` of `seed`. Streams don't affect each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(base ^ stream), rolls: 0 }
    }

    /// A number from 0 up to, but not including, `sides`; 0 if there are no sides.
    pub fn roll(&mut self, sides: usize) -> usize {
        self.rolls += 1;
        // Scaled here, since rand's range helpers may change between versions and a seed's run must not.
        ((u128::from(self.rng.next_u64()) * sides as u128) >> 64) as usize
    }

    /// How often it has been rolled.
    pub const fn rolls(&self) -> u64 {
        self.rolls
    }
}
