//! Whole numbers in files.

use dashu_int::ops::UnsignedAbs;

use super::{
    error::{Parsed, expected},
    limit::Limit,
};
use crate::{
    base::{BoundingBox, IBig, Point, UBig},
    strings::{CountError, MAX_DIGITS, count},
};

/// In a file that a program may have written.
pub(crate) fn integer(text: &str) -> Parsed<'_, IBig> {
    let text = text.trim();
    if let Ok(small) = text.parse::<i64>() {
        return Ok(small.into());
    }
    // People type `1e9`, and programs print `1e+09`.
    let may_be_rounded = text.contains("e+") || text.contains("E+");
    if may_be_rounded && without_point(text).is_none() {
        return Err(expected("a whole number", text));
    }
    typed_integer(text)
}

/// In every spelling that an option takes, and with a point.
pub(crate) fn typed_integer(text: &str) -> Parsed<'_, IBig> {
    let text = text.trim();
    if let Ok(small) = text.parse::<i64>() {
        return Ok(small.into());
    }
    // Word processors have a longer minus.
    let plain = text.replace('\u{2212}', "-");
    let whole = without_point(&plain).unwrap_or(plain);
    // Reading the digits takes more than linear time.
    if whole.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS {
        return Err(Limit::Digits.at(text));
    }
    count::signed(&whole).map_err(|error| match error {
        CountError::TooLong => Limit::Digits.at(text),
        _ => expected("a whole number", text),
    })
}

/// Programs that keep numbers as floats write 30 as `30.0` or `3.00e+01`. `None` if the last digits
/// are left to the exponent.
fn without_point(text: &str) -> Option<String> {
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (units, fraction) = number.split_once('.').unwrap_or((number, ""));
    let (more_units, rest) = fraction.split_at_checked(exponent.parse().ok()?)?;
    rest.bytes().all(|digit| digit == b'0').then(|| format!("{units}{more_units}"))
}

pub(crate) fn natural(text: &str) -> Parsed<'_, UBig> {
    not_negative(integer(text)?, text)
}

pub(crate) fn typed_natural(text: &str) -> Parsed<'_, UBig> {
    not_negative(typed_integer(text)?, text)
}

fn not_negative(number: IBig, text: &str) -> Parsed<'_, UBig> {
    number.try_into().map_err(|_| expected("a number that is not negative", text.trim()))
}

pub(crate) fn point<'a>(x: &'a str, y: &'a str) -> Parsed<'a, Point> {
    Ok(Point::new(integer(x)?, integer(y)?))
}

pub(crate) fn digits(number: &UBig) -> usize {
    if number.is_zero() { 1 } else { number.ilog(&10u8.into()) + 1 }
}

/// The most characters that a cell's two coordinates have together.
pub(crate) fn characters_in_a_cell(bounds: Option<&BoundingBox>) -> usize {
    let length = |at: &IBig| digits(&at.unsigned_abs()) + usize::from(*at < IBig::ZERO);
    bounds.map_or(0, |BoundingBox { min, max }| {
        length(&min.x).max(length(&max.x)) + length(&min.y).max(length(&max.y))
    })
}

/// Whether a reader would take these numbers.
pub(crate) fn check_digits(bounds: Option<&BoundingBox>, generation: &UBig) -> Result<(), Limit> {
    let coordinates = bounds.into_iter().flat_map(BoundingBox::coordinates);
    let mut numbers = coordinates.map(|at| at.unsigned_abs()).chain([generation.clone()]);
    if numbers.any(|number| digits(&number) > MAX_DIGITS) { Err(Limit::Digits) } else { Ok(()) }
}
