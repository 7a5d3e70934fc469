//! The objects of a census that are worth a look.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{settings::SoupSettings, tally::Tally};
use crate::{analysis::ObjectCount, apgcode::Apgcode};

/// An object is rare if there are so many soups for each of it.
const SOUPS_PER_FIND: u64 = 10_000;

/// A short search cannot show that. So one is rare too if only so many soups have it, unless it is small.
const FEW_SOUPS: usize = 2;
const LARGE_STILL_LIFE: u64 = 15;
const LARGE_OTHER: usize = 9;

/// Of each class.
const MOST_FINDS: usize = 4;

#[derive(Serialize)]
pub(crate) struct RareFind {
    #[serde(flatten)]
    pub object: ObjectCount,
    /// The lowest that leaves it.
    pub seed: u64,
    /// The command that shows that.
    pub replay: String,
}

/// In the order in which they are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FindClass {
    Spaceship,
    LongerPeriod,
    PeriodTwo,
    StillLife,
}

/// With the number that the code has: a period, or the cells of a still life.
fn class_of(apgcode: &Apgcode) -> (FindClass, u64) {
    let code = apgcode.to_string();
    let prefix = code
        .trim_start_matches("ov_")
        .trim_start_matches('x')
        .split('_')
        .next()
        .unwrap_or_default();
    let (letter, number) = prefix.split_at(1);
    let class = match (letter, number) {
        ("q", _) => FindClass::Spaceship,
        ("p", "2") => FindClass::PeriodTwo,
        ("p", _) => FindClass::LongerPeriod,
        _ => FindClass::StillLife,
    };
    (class, number.parse().unwrap_or(u64::MAX))
}

fn is_large(apgcode: &Apgcode) -> bool {
    match class_of(apgcode) {
        (FindClass::StillLife, cells) => cells >= LARGE_STILL_LIFE,
        _ => apgcode.pattern().map_or(true, |pattern| pattern.population() >= LARGE_OTHER.into()),
    }
}

/// Within a class the rarest come first, and then those with the higher number.
pub(super) fn rare_finds(
    objects: &FxHashMap<Apgcode, Tally>,
    soups: u64,
    settings: &SoupSettings,
) -> Vec<RareFind> {
    let is_rare = |apgcode, tally: &Tally| {
        tally.count <= soups / SOUPS_PER_FIND
            || (tally.samples.len() <= FEW_SOUPS && is_large(apgcode))
    };
    let ranked = objects.iter().filter(|(apgcode, tally)| is_rare(apgcode, tally)).map(
        |(apgcode, tally)| {
            let (class, number) = class_of(apgcode);
            (class, tally.count, Reverse(number), apgcode, tally.samples[0])
        },
    );
    let ranked = Vec::from_iter(ranked.sorted_unstable());
    let best = ranked.chunk_by(|a, b| a.0 == b.0).flat_map(|class| class.iter().take(MOST_FINDS));
    best.map(|&(_, count, _, apgcode, seed)| RareFind {
        object: ObjectCount::new(apgcode.clone(), count),
        seed,
        replay: settings.replay(seed),
    })
    .collect()
}
