//! The seeds that a census has counted, which tell whether two censuses may be added.

use dashu_int::ops::{ExtendedGcd, Gcd};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::base::UBig;

/// Each pair of runs is compared, so a file may have no more.
pub(super) const MOST_RUNS: usize = 10_000;

/// Seeds at even distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SeedRun {
    pub first: u64,
    pub step: u64,
    pub count: u64,
}

impl SeedRun {
    fn last(self) -> u64 {
        self.first + (self.count - 1) * self.step
    }

    fn is_valid(self) -> bool {
        let length = self.count.checked_sub(1).and_then(|steps| steps.checked_mul(self.step));
        self.step > 0 && length.and_then(|length| length.checked_add(self.first)).is_some()
    }

    fn contains(self, seed: u64) -> bool {
        (self.first..=self.last()).contains(&seed) && (seed - self.first).is_multiple_of(self.step)
    }

    /// How many seeds are in both, by the Chinese remainder theorem.
    fn shared_with(self, other: Self) -> u64 {
        let (from, to) = (self.first.max(other.first), self.last().min(other.last()));
        let common = if self.step == other.step { self.step } else { self.step.gcd(other.step) };
        if from > to || !self.first.abs_diff(other.first).is_multiple_of(common) {
            return 0;
        }
        let (_, inverse, _) = UBig::from(self.step).gcd_ext(UBig::from(other.step));
        let (laps, stride) = (
            i128::from(other.step / common),
            u128::from(self.step) * u128::from(other.step / common),
        );
        let apart = (i128::from(other.first) - i128::from(self.first)) / i128::from(common);
        let steps = (inverse * apart % laps).rem_euclid(laps) as u128;
        let first = u128::from(self.first) + steps * u128::from(self.step);
        let up_to = |end: u128| end.saturating_sub(first).div_ceil(stride);
        (up_to(u128::from(to) + 1) - up_to(from.into())) as u64
    }
}

/// Runs that share no seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<SeedRun>")]
pub(super) struct SeedSet(Vec<SeedRun>);

impl TryFrom<Vec<SeedRun>> for SeedSet {
    type Error = String;

    fn try_from(runs: Vec<SeedRun>) -> Result<Self, String> {
        if runs.len() > MOST_RUNS {
            Err(format!("the seeds are in more than {MOST_RUNS} runs"))
        } else if !runs.iter().all(|run| run.is_valid()) {
            Err("a run of seeds is empty, has a step of 0, or goes past 2^64".to_owned())
        } else if runs.iter().tuple_combinations().any(|(a, b)| a.shared_with(*b) > 0) {
            Err("a seed is there twice".to_owned())
        } else {
            Ok(Self(runs).joined())
        }
    }
}

impl SeedSet {
    pub fn of(run: SeedRun) -> Self {
        Self(Vec::from_iter((run.count > 0).then_some(run))).joined()
    }

    pub fn runs(&self) -> usize {
        self.0.len()
    }

    pub fn count(&self) -> u128 {
        self.0.iter().map(|run| u128::from(run.count)).sum()
    }

    pub fn first(&self) -> Option<u64> {
        self.0.iter().map(|run| run.first).min()
    }

    pub fn last(&self) -> Option<u64> {
        self.0.iter().map(|run| run.last()).max()
    }

    pub fn contains(&self, seed: u64) -> bool {
        self.0.iter().any(|run| run.contains(seed))
    }

    /// How many seeds are in both.
    pub fn shared_with(&self, other: &Self) -> u128 {
        self.0.iter().cartesian_product(&other.0).map(|(a, b)| u128::from(a.shared_with(*b))).sum()
    }

    /// They share no seed.
    pub fn add_all(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// It is above all so far.
    pub fn push(&mut self, seed: u64) {
        match self.0.last_mut() {
            Some(run) if run.count == 1 => (run.step, run.count) = (seed - run.first, 2),
            Some(run) if seed - run.last() == run.step => run.count += 1,
            _ => self.0.push(SeedRun { first: seed, step: 1, count: 1 }),
        }
    }

    /// As one run if it can be, as whole shards can. Otherwise each run takes in those that go on from it.
    #[must_use]
    pub fn joined(mut self) -> Self {
        let (Some(first), Some(last)) = (self.first(), self.last()) else { return self };
        let distances =
            self.0.iter().flat_map(|run| [run.first - first, run.step * u64::from(run.count > 1)]);
        let step = distances.filter(|&distance| distance > 0).reduce(Gcd::gcd).unwrap_or(1);
        if let Ok(count) = u64::try_from(self.count())
            && (last - first) / step == count - 1
        {
            return Self(vec![SeedRun { first, step, count }]);
        }
        self.0.sort_unstable_by_key(|run| (run.step, run.first % run.step, run.first));
        let join = |a: SeedRun, b: SeedRun| match a.count.checked_add(b.count) {
            Some(count) if a.step == b.step && a.last().checked_add(a.step) == Some(b.first) => {
                Ok(SeedRun { count, ..a })
            }
            _ => Err((a, b)),
        };
        Self(self.0.into_iter().coalesce(join).collect())
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn shared_seeds_are_counted_as_a_list_would_count_them() {
        for base in [0, u64::MAX - 40] {
            let runs = iproduct!(0..7, 1..7, [1, 2, 6]).map(|(first, step, count)| SeedRun {
                first: base + first,
                step,
                count,
            });
            for (a, b) in runs.clone().cartesian_product(runs) {
                let listed = (0..a.count).filter(|at| b.contains(a.first + at * a.step)).count();
                assert_eq!(a.shared_with(b), listed as u64, "{a:?} {b:?}");
            }
        }
        let [a, b] =
            [u64::MAX, u64::MAX - 1].map(|step| SeedRun { first: u64::MAX - step, step, count: 2 });
        assert_eq!(a.shared_with(b), 1);
    }
}
