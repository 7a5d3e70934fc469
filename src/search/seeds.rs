//! Which seeds a search takes.

use std::{ops::Range, str::FromStr};

use crate::{
    cli::options::quantity,
    strings::{CountError, count},
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SeedsError {
    #[error("seeds are written A..B, as in 0..1000; A is included and B is not")]
    Malformed,
    #[error(transparent)]
    Count(#[from] CountError),
    #[error("a seed is less than 2^64")]
    TooLarge,
    #[error("the range is empty: A is included and B is not")]
    Empty,
    #[error("a shard is written I/N, with I from 1 to N, as in 2/8")]
    Shard,
}

pub fn range(text: &str) -> Result<Range<u128>, SeedsError> {
    let ends = text.split_once("..").filter(|(first, end)| {
        !first.is_empty() && !end.is_empty() && !end.starts_with(['=', '.'])
    });
    let (first, end) = ends.ok_or(SeedsError::Malformed)?;
    let seed = |text| match u128::try_from(count::count(text)?) {
        Ok(seed) if seed <= 1 << 64 => Ok(seed),
        _ => Err(SeedsError::TooLarge),
    };
    Some(seed(first)?..seed(end)?).filter(|range| !range.is_empty()).ok_or(SeedsError::Empty)
}

/// Takes every Nth seed, so that a range can be made longer and each shard still goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    remainder: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = SeedsError;

    fn from_str(text: &str) -> Result<Self, SeedsError> {
        let (index, count) = text.split_once('/').ok_or(SeedsError::Shard)?;
        match [index, count].map(|number| quantity::count_in::<u64>(1..=u64::MAX)(number)) {
            [Ok(index), Ok(count)] if index <= count => Ok(Self { remainder: index - 1, count }),
            _ => Err(SeedsError::Shard),
        }
    }
}

/// Seeds at even distances.
#[derive(Clone, Copy)]
pub struct SeedRange {
    first: u128,
    step: u128,
    pub count: u128,
}

impl SeedRange {
    pub fn new(range: &Range<u128>, shard: Option<Shard>) -> Self {
        let Shard { remainder, count } = shard.unwrap_or(Shard { remainder: 0, count: 1 });
        let step = u128::from(count);
        let first = range.start + (u128::from(remainder) + step - range.start % step) % step;
        Self { first, step, count: range.end.saturating_sub(first).div_ceil(step) }
    }

    pub fn get(self, index: u64) -> Option<u64> {
        let index = Some(u128::from(index)).filter(|&index| index < self.count)?;
        (self.first + index * self.step).try_into().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeds(text: &str, shard: &str) -> Vec<u64> {
        let seeds = SeedRange::new(&range(text).unwrap(), shard.parse().ok());
        (0..).map_while(|index| seeds.get(index)).collect()
    }

    #[test]
    fn shards_take_every_seed_once() {
        assert_eq!(seeds("5..1e1", ""), [5, 6, 7, 8, 9]);
        assert_eq!(
            ["1/3", "2/3", "3/3"].map(|at| seeds("5..10", at)),
            [&[6, 9][..], &[7], &[5, 8]]
        );
        assert_eq!(seeds("0..2", "3/4"), [0; 0]);
        assert_eq!(seeds("18446744073709551615..2^64", "2/2"), [u64::MAX]);
    }

    #[test]
    fn bad_ranges_and_shards_are_refused() {
        for text in ["", "5", "..5", "5..", "1..=5", "1...5", "1-5"] {
            assert_eq!(range(text), Err(SeedsError::Malformed), "{text}");
        }
        assert_eq!(
            [range("5..5"), range("0..1e20")],
            [Err(SeedsError::Empty), Err(SeedsError::TooLarge)]
        );
        for text in ["0/4", "5/4", "1/0", "4", "-1/4"] {
            assert_eq!(text.parse::<Shard>(), Err(SeedsError::Shard), "{text}");
        }
    }
}
