//! Counts, times and amounts of memory, as people type them.

#![allow(missing_docs, reason = "it is public only for the tests")]

use std::{num::NonZeroUsize, ops::RangeInclusive, time::Duration};

use crate::{
    UBig,
    strings::{CountError, count},
};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuantityError {
    #[error(transparent)]
    Count(#[from] CountError),
    #[error("the count must be at least 1")]
    Zero,
    #[error("expected a number from {} to {}", .0.start(), .0.end())]
    Outside(RangeInclusive<u64>),
    #[error("expected an amount of memory such as 500M or 4G")]
    Memory,
    #[error("expected a time such as 500ms, 90s, 5m or 2h")]
    Time,
    #[error("expected a delay such as 50ms or 0.5s; a whole number alone is in milliseconds")]
    Delay,
}

pub fn positive_count(text: &str) -> Result<UBig, QuantityError> {
    Some(count(text)?).filter(|count| *count > UBig::ZERO).ok_or(QuantityError::Zero)
}

/// A count from 1, of which any very large one will do as well as another.
pub fn positive_usize(text: &str) -> Result<NonZeroUsize, QuantityError> {
    NonZeroUsize::new(count(text)?.try_into().unwrap_or(usize::MAX)).ok_or(QuantityError::Zero)
}

/// A count for an option whose type holds no more than `range`.
pub fn count_in<N: TryFrom<u64>>(
    range: RangeInclusive<u64>,
) -> impl Fn(&str) -> Result<N, QuantityError> + Clone {
    move |text| {
        let number = u64::try_from(count(text)?).ok().filter(|number| range.contains(number));
        number.and_then(|at| at.try_into().ok()).ok_or(QuantityError::Outside(range.clone()))
    }
}

/// Bytes, with an optional K, M, G or T for a power of 1024.
pub fn memory(text: &str) -> Result<u64, QuantityError> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => Err(QuantityError::Memory),
    }
}

/// Seconds, unless a unit follows.
pub fn duration(text: &str) -> Result<Duration, QuantityError> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = match &text.trim()[number.len()..] {
        "ms" => 0.001,
        "" | "s" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "d" => 86_400.0,
        _ => return Err(QuantityError::Time),
    };
    let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    let seconds = number.ok_or(QuantityError::Time)? * unit;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// As [`duration`], but it may be 0, and nobody means seconds by a bare `100`.
pub fn delay(text: &str) -> Result<Duration, QuantityError> {
    let text = text.trim();
    match text.parse() {
        Ok(milliseconds) => Ok(Duration::from_millis(milliseconds)),
        Err(_) if text.trim_end_matches(['m', 's']).parse() == Ok(0.0) => Ok(Duration::ZERO),
        Err(_) if text.ends_with(char::is_alphabetic) => {
            duration(text).or(Err(QuantityError::Delay))
        }
        Err(_) => Err(QuantityError::Delay),
    }
}
