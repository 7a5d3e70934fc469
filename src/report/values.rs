//! How the values in a report are written.

macro_rules! serialize_as_text {
    ($($type:ty => $text:expr,)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&$text(self))
            }
        }
    )*};
}

serialize_as_text! {
    Angle => identity,
    Apgcode => identity,
    Cutoff => limit_name,
    EngineKind => identity,
    FateKind => |kind: &FateKind| kind.name(),
    ObjectKind => |kind: &ObjectKind| kind.name(),
    Rule => identity,
    Size => identity,
    SoupRoot => identity,
    SoupSymmetry => identity,
    Speed => identity,
    Topology => identity,
}

use std::convert::identity;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::{
    analysis::{Angle, Cutoff, FateKind, ObjectCount, ObjectKind, Speed},
    apgcode::Apgcode,
    base::{BoundingBox, IBig, Rule, Size, Topology},
    engine::EngineKind,
    soup::{Density, SoupRoot, SoupSymmetry},
    strings::Digits,
};

pub(crate) fn limit_name(cutoff: &Cutoff) -> &'static str {
    match cutoff {
        Cutoff::Generations => "generations",
        Cutoff::Population => "population",
        Cutoff::Deadline => "time",
        Cutoff::Memory => "memory",
        Cutoff::Cancelled => "signal",
        Cutoff::Range => "range",
    }
}

pub(crate) const BOX_FIELDS: [&str; 6] = ["min_x", "min_y", "max_x", "max_y", "width", "height"];

/// One for each of [`BOX_FIELDS`].
pub(crate) fn box_values(bounds: &BoundingBox) -> [String; 6] {
    let [left, top, right, bottom] = bounds.coordinates().map(IBig::to_string);
    [left, top, right, bottom, bounds.width().to_string(), bounds.height().to_string()]
}

impl Serialize for BoundingBox {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(BOX_FIELDS.into_iter().zip(box_values(self).map(Digits)))
    }
}

impl Serialize for Density {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_string().parse().expect("it displays as a decimal"))
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct NamedCount {
    apgcode: Apgcode,
    name: Option<&'static str>,
    count: u64,
}

impl NamedCount {
    pub fn new(apgcode: &Apgcode, count: u64) -> Self {
        Self { apgcode: apgcode.clone(), name: apgcode.name(), count }
    }
}

impl Serialize for ObjectCount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        NamedCount::new(&self.apgcode, self.count).serialize(serializer)
    }
}

/// As in `xs4_33:8 xq4_153:6`.
pub(crate) fn census_in_one_cell(census: &[ObjectCount]) -> String {
    census
        .iter()
        .format_with(" ", |at, f| f(&format_args!("{}:{}", at.apgcode, at.count)))
        .to_string()
}
