//! A config's keys and values as text, each with its place in the file.
//!
//! Numbers are kept as written, because both parsers would turn a long integer into a float.

use std::borrow::Cow;

use super::key::Key;
use crate::{
    base::Point,
    format::common::{Cause, Fault, Parsed, number},
};

pub(super) struct Scalar<'a> {
    pub text: Cow<'a, str>,
    /// Unknown for YAML with escapes.
    pub place: Option<&'a str>,
}

impl<'a> Scalar<'a> {
    pub fn blame(&self, cause: impl Into<Cause>) -> Fault<'a> {
        Fault { place: self.place, ..cause.into().into() }
    }

    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Parsed<'a, T> {
        parse(&self.text).map_err(|fault| self.blame(*fault.cause))
    }
}

pub(super) type Coordinates<'a> = [Scalar<'a>; 2];

/// A config, or one entry of its `patterns`. A key whose value is null has no scalar.
#[derive(Default)]
pub(super) struct Mapping<'a> {
    pub keys: Vec<(Key, Scalar<'a>)>,
    pub scalars: Vec<(Key, Scalar<'a>)>,
    pub cells: Vec<Coordinates<'a>>,
    pub at: Option<Coordinates<'a>>,
    pub comments: Vec<Scalar<'a>>,
    pub patterns: Vec<Mapping<'a>>,
}

impl<'a> Mapping<'a> {
    pub fn has(&self, key: Key) -> bool {
        self.keys.iter().any(|entry| entry.0 == key)
    }

    pub fn get(&self, key: Key) -> Option<&Scalar<'a>> {
        self.scalars.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn parse<T>(
        &self,
        key: Key,
        parse: impl FnOnce(&str) -> Result<T, Fault>,
    ) -> Parsed<'a, Option<T>> {
        self.get(key).map(|value| value.parse(parse)).transpose()
    }

    /// At the value of the first of these keys that has one, or else at the mapping's start.
    pub fn blame(&self, keys: &[Key], cause: Cause) -> Fault<'a> {
        let value = keys.iter().find_map(|&key| self.get(key));
        match value.or(self.keys.first().map(|entry| &entry.1)) {
            Some(scalar) => scalar.blame(cause),
            None => cause.into(),
        }
    }
}

pub(super) fn point_of<'a>([x, y]: &Coordinates<'a>) -> Parsed<'a, Point> {
    Ok(Point::new(x.parse(number::typed_integer)?, y.parse(number::typed_integer)?))
}
