//! Which seeds a search takes.

use std::{ops::Range, str::FromStr};

use super::seed_set::{SeedRun, SeedSet};
use crate::{
    error::{Error, Result},
    strings::count,
};

/// Seeds in rising order, written `0..1e6`: the first is included and the last is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeedRange {
    start: u128,
    end: u128,
    shard: Shard,
}

/// The Ith of N shares of the seeds, written `2/8`. It has every Nth seed, so that a range can be made
/// longer and each shard still goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    remainder: u128,
    count: u128,
}

impl SeedRange {
    /// Only the seeds of this shard.
    #[must_use]
    pub fn with_shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    fn first(self) -> u128 {
        let Shard { remainder, count } = self.shard;
        self.start + (remainder + count - self.start % count) % count
    }

    pub(crate) fn count(self) -> u128 {
        self.end.saturating_sub(self.first()).div_ceil(self.shard.count)
    }

    /// So many of them, from the one with this index on.
    #[cfg(feature = "python")]
    pub(super) fn slice(self, index: u64, count: u64) -> Self {
        let start = self.first() + u128::from(index) * self.shard.count;
        Self { start, end: self.end.min(start + u128::from(count) * self.shard.count), ..self }
    }

    /// So many of them, from the first on.
    pub(super) fn first_few(self, count: u64) -> SeedSet {
        SeedSet::of(SeedRun { first: self.first() as u64, step: self.shard.count as u64, count })
    }

    pub(super) fn get(self, index: u64) -> Option<u64> {
        let index = Some(u128::from(index)).filter(|&index| index < self.count())?;
        (self.first() + index * self.shard.count).try_into().ok()
    }
}

impl From<Range<u64>> for SeedRange {
    fn from(Range { start, end }: Range<u64>) -> Self {
        Self { start: start.into(), end: end.into(), shard: Shard { remainder: 0, count: 1 } }
    }
}

impl FromStr for SeedRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let ends = text.split_once("..").filter(|(first, end)| {
            !first.is_empty() && !end.is_empty() && !end.starts_with(['=', '.'])
        });
        let malformed = "seeds are written A..B, as in 0..1000; A is included and B is not";
        let (start, end) = ends.ok_or_else(|| Error::usage(malformed))?;
        let seed = |text| match u128::try_from(count(text).map_err(Error::usage)?) {
            Ok(seed) if seed <= 1 << 64 => Ok(seed),
            _ => Err(Error::usage("a seed is less than 2^64")),
        };
        let seeds = Self { start: seed(start)?, end: seed(end)?, ..Self::from(0..0) };
        let empty = || Error::usage("the range is empty: A is included and B is not");
        (seeds.count() > 0).then_some(seeds).ok_or_else(empty)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text| u64::try_from(count(text).ok()?).ok().map(u128::from);
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((index @ 1.., count)) if index <= count => {
                Ok(Self { remainder: index - 1, count })
            }
            _ => Err(Error::usage("a shard is written I/N, with I from 1 to N, as in 2/8")),
        }
    }
}
