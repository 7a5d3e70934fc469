//! Whole numbers as people type them: `1000`, `1_000`, `1,000`, `1e3`, `10^3` or `2^10`.

use dashu_int::{IBig, UBig, ops::BitTest};

/// The most digits that a generation or a coordinate may have in a file or an option.
pub(crate) const MAX_DIGITS: usize = 10_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("expected a whole number such as 1000, 1_000, 1,000, 1e3, 10^3 or 2^10")]
    Malformed,
    #[error("a count cannot be negative")]
    Negative,
    #[error("a count is limited to {MAX_DIGITS} digits")]
    TooLong,
}

/// An exact count.
pub fn count(text: &str) -> Result<UBig, CountError> {
    let text = text.trim();
    if text.starts_with('-') {
        return Err(CountError::Negative);
    }
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(&digits(base)?, &digits(exponent)?)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (fraction, exponent) = (fraction.trim_end_matches('0'), digits(exponent)?);
        if exponent < fraction.len().into() {
            return Err(CountError::Malformed);
        }
        digits(&format!("{whole}{fraction}"))? * power(&10u8.into(), &(exponent - fraction.len()))?
    } else {
        digits(text)?
    };
    // The bits spare most counts the logarithm.
    let is_too_long = count.bit_len() > 3 * MAX_DIGITS && count.ilog(&10u8.into()) >= MAX_DIGITS;
    if is_too_long { Err(CountError::TooLong) } else { Ok(count) }
}

/// A count with a sign. `-2^4` is -16.
pub(crate) fn signed(text: &str) -> Result<IBig, CountError> {
    match text.trim().strip_prefix('-') {
        Some(distance) => count(distance).map(|distance| -distance),
        None => count(text).map(IBig::from),
    }
}

/// In full up to nine digits, and then as `1.23e30`.
pub(crate) fn brief(number: &UBig) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=9 => digits,
        length => format!("{}.{}e{}", &digits[..1], &digits[1..3], length - 1),
    }
}

/// Commas must part groups of three, so that a decimal comma is not taken for one.
fn digits(text: &str) -> Result<UBig, CountError> {
    let text = text.trim();
    if text.split(',').skip(1).any(|group| group.len() != 3) || text.starts_with(',') {
        return Err(CountError::Malformed);
    }
    text.replace(',', "").parse().map_err(|_| CountError::Malformed)
}

/// Refuses a power that is far too long before working it out.
fn power(base: &UBig, exponent: &UBig) -> Result<UBig, CountError> {
    let exponent = usize::try_from(exponent).unwrap_or(usize::MAX);
    let bits_in_base = if *base > UBig::ONE { base.ilog(&2u8.into()) } else { 0 };
    if bits_in_base.saturating_mul(exponent) > 4 * MAX_DIGITS {
        return Err(CountError::TooLong);
    }
    Ok(base.pow(exponent))
}
