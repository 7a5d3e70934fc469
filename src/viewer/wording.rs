//! Places and generations, as they are typed and as they fit on one line.

use dashu_int::ops::UnsignedAbs;

use crate::{
    IBig, Point, UBig,
    strings::{brief, count},
};

pub fn brief_point(Point { x, y }: &Point) -> String {
    let signed = |at: &IBig| {
        let sign = if *at < IBig::ZERO { "-" } else { "" };
        format!("{sign}{}", brief(&at.unsigned_abs()))
    };
    format!("({}, {})", signed(x), signed(y))
}

/// As in `1e30`, or from the present one, as in `+100` and `-1`.
pub fn generation_named(answer: &str, now: &UBig) -> Result<UBig, String> {
    let count = |text| count::count(text).map_err(|error| error.to_string());
    if let Some(ahead) = answer.strip_prefix('+') {
        Ok(now + count(ahead)?)
    } else if let Some(back) = answer.strip_prefix('-') {
        Ok(now - count(back)?.min(now.clone()))
    } else {
        count(answer)
    }
}

/// `X,Y`, or as the status line has it. Where a space parts the two, commas may group their digits.
pub fn cell_named(answer: &str) -> Result<Point, String> {
    let answer = answer.trim_start_matches('(').trim_end_matches(')').trim();
    let spaced = answer.split_whitespace().map(|part| part.trim_matches(','));
    let mut parts = Vec::from_iter(spaced.filter(|part| !part.is_empty()));
    if parts.len() == 1 {
        parts = answer.split(',').collect();
    }
    let [x, y] = parts[..] else {
        return Err("expected x and y, as in 100,-40 or 1e30,2^64".to_owned());
    };
    let coordinate = |text| count::signed(text).map_err(|error| format!("{text}: {error}"));
    Ok(Point::new(coordinate(x)?, coordinate(y)?))
}
