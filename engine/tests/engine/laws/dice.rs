//! Seeded choices. A failure names its query, so nothing needs shrinking.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

pub struct Dice(TestRunner);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(TestRunner::new(ProptestConfig {
            rng_seed: RngSeed::Fixed(seed),
            ..ProptestConfig::default()
        }))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.rng().next_u32() as usize % limit
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// The first items come most often.
    pub fn skewed<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        let limit = 1 + self.below(items.len());
        let limit = 1 + self.below(limit);
        self.pick(&items[..limit])
    }
}
