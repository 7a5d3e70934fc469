//! How often an object or a fate has come up, and in which soups.

use serde::Serialize;

const MOST_SAMPLES: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Tally {
    pub count: u64,
    /// The lowest seeds, in order.
    pub samples: Vec<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, count: u64, seeds: &[u64]) {
        self.count = self.count.saturating_add(count);
        for &seed in seeds {
            if self.samples.get(MOST_SAMPLES - 1).is_none_or(|&last| seed < last)
                && let Err(place) = self.samples.binary_search(&seed)
            {
                self.samples.truncate(MOST_SAMPLES - 1);
                self.samples.insert(place, seed);
            }
        }
    }
}
