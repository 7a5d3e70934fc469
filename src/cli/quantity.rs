//! Counts, times and amounts of memory, as people type them.

use std::{num::NonZeroUsize, time::Duration};

use crate::{UBig, limits::MAX_DIGITS};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuantityError {
    #[error("expected a whole number such as 1000, 1_000, 1,000, 1e3, 10^3 or 2^10")]
    Malformed,
    #[error("a count cannot be negative")]
    Negative,
    #[error("the count must be at least 1")]
    Zero,
    #[error("a count is limited to {MAX_DIGITS} digits")]
    TooLong,
    #[error("expected an amount of memory such as 500M or 4G")]
    Memory,
    #[error("expected a time such as 500ms, 90s, 5m or 2h")]
    Time,
    #[error("expected a delay such as 50ms or 0.5s; a whole number alone is in milliseconds")]
    Delay,
}

/// An exact count.
pub fn count(text: &str) -> Result<UBig, QuantityError> {
    let text = text.trim();
    if text.starts_with('-') {
        return Err(QuantityError::Negative);
    }
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(&digits(base)?, &digits(exponent)?)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (fraction, exponent) = (fraction.trim_end_matches('0'), digits(exponent)?);
        if exponent < fraction.len().into() {
            return Err(QuantityError::Malformed);
        }
        digits(&format!("{whole}{fraction}"))? * power(&10u8.into(), &(exponent - fraction.len()))?
    } else {
        digits(text)?
    };
    if length(&count) > MAX_DIGITS { Err(QuantityError::TooLong) } else { Ok(count) }
}

pub fn positive_count(text: &str) -> Result<UBig, QuantityError> {
    Some(count(text)?).filter(|count| *count > UBig::ZERO).ok_or(QuantityError::Zero)
}

pub fn threads(text: &str) -> Result<NonZeroUsize, QuantityError> {
    NonZeroUsize::new(count(text)?.try_into().unwrap_or(usize::MAX)).ok_or(QuantityError::Zero)
}

/// Commas must part groups of three, so that a decimal comma is not taken for one.
fn digits(text: &str) -> Result<UBig, QuantityError> {
    let text = text.trim();
    if text.split(',').skip(1).any(|group| group.len() != 3) || text.starts_with(',') {
        return Err(QuantityError::Malformed);
    }
    text.replace(',', "").parse().map_err(|_| QuantityError::Malformed)
}

/// Refuses a power that is far too long before working it out.
fn power(base: &UBig, exponent: &UBig) -> Result<UBig, QuantityError> {
    let exponent = usize::try_from(exponent).unwrap_or(usize::MAX);
    let bits_in_base = if *base > UBig::ONE { base.ilog(&2u8.into()) } else { 0 };
    if bits_in_base.saturating_mul(exponent) > 4 * MAX_DIGITS {
        return Err(QuantityError::TooLong);
    }
    Ok(base.pow(exponent))
}

fn length(number: &UBig) -> usize {
    number.to_string().len()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact_in_every_spelling() {
        for million in
            ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "10^6", "0.1e7", "1.0e6"]
        {
            assert_eq!(count(million), Ok(1_000_000u32.into()), "{million}");
        }
        assert_eq!(count("1e30").unwrap().to_string(), format!("1{}", "0".repeat(30)));
        assert_eq!(count("2^100").unwrap().to_string(), "1267650600228229401496703205376");
        assert_eq!(count("1^99999999999999999999999"), Ok(UBig::ONE));
        assert_eq!(length(&count("9e9999").unwrap()), MAX_DIGITS);
    }

    #[test]
    fn bad_counts_are_refused_with_their_cause() {
        for text in
            ["", "ten", "1.5", "1.000", "1,5", ",100", "1e-3", "1.25e1", "0x10", "2^", "e3", "_"]
        {
            assert_eq!(count(text), Err(QuantityError::Malformed), "{text}");
        }
        for text in ["1e10000", "2^33220", "9^9999999999", "1e99999999999999999999999"] {
            assert_eq!(count(text), Err(QuantityError::TooLong), "{text}");
        }
        assert_eq!(count("-5"), Err(QuantityError::Negative));
        assert_eq!(positive_count("0"), Err(QuantityError::Zero));
    }

    #[test]
    fn a_time_has_a_unit_or_is_in_seconds() {
        for text in ["90", "90s", "1.5m", "1.5 min", "90000ms", "0.025h", "9e1s"] {
            assert_eq!(duration(text), Ok(Duration::from_secs(90)), "{text}");
        }
        assert_eq!(duration("1e99d"), Ok(Duration::MAX));
        for text in ["", "s", "0s", "-1s", "3 weeks", "inf", "1m30s"] {
            assert_eq!(duration(text), Err(QuantityError::Time), "{text}");
        }
    }

    #[test]
    fn a_delay_has_a_unit_or_is_in_whole_milliseconds() {
        for (text, milliseconds) in [("250", 250), ("0.25s", 250), ("0", 0), ("0ms", 0), ("0s", 0)]
        {
            assert_eq!(delay(text), Ok(Duration::from_millis(milliseconds)), "{text}");
        }
        for text in ["", "0.5", "-1", "-1s", "soon"] {
            assert_eq!(delay(text), Err(QuantityError::Delay), "{text}");
        }
    }

    #[test]
    fn memory_has_binary_units() {
        for (text, bytes) in [("4G", 4 << 30), ("50mb", 50 << 20), ("1.5 KiB", 1536), ("7", 7)] {
            assert_eq!(memory(text), Ok(bytes), "{text}");
        }
        for text in ["", "G", "0", "-1G", "4X", "inf"] {
            assert_eq!(memory(text), Err(QuantityError::Memory), "{text}");
        }
    }
}
