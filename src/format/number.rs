//! Whole numbers in files.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use super::{Cause, Limit};
use crate::{limits::MAX_DIGITS, pattern::Pattern};

pub(super) fn integer(text: &str) -> Result<IBig, Cause> {
    let text = text.trim();
    // Programs that keep numbers as floats write 3 as 3.0.
    let whole = text.strip_suffix(".0").unwrap_or(text);
    if whole.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS {
        return Err(Limit::Digits.into());
    }
    whole.parse().map_err(|_| Cause::expected("a whole number", text))
}

pub(super) fn natural(text: &str) -> Result<UBig, Cause> {
    integer(text)?.try_into().map_err(|_| Cause::expected("a number that is not negative", text))
}

/// Whether a reader would take the pattern's numbers.
pub(super) fn check_digits(pattern: &Pattern) -> Result<(), Limit> {
    let corners = pattern.bounding_box().into_iter().flat_map(|bounds| [bounds.min, bounds.max]);
    let coordinates = corners.flat_map(|corner| [corner.x, corner.y]).map(IBig::unsigned_abs);
    let mut numbers = coordinates.chain([pattern.generation.clone()]);
    if numbers.any(|number| number > UBig::ZERO && number.ilog(&10u8.into()) >= MAX_DIGITS) {
        return Err(Limit::Digits);
    }
    Ok(())
}
