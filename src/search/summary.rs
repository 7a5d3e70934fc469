//! What many soups add up to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use strum::VariantArray;

use super::{
    rare::{RareFind, rare_finds},
    row::SoupFate,
    settings::SoupSettings,
    tally::Tally,
};
use crate::{
    analysis::{FateKind, ObjectCount},
    apgcode::Apgcode,
};

const LONGEST_LIVED: usize = 10;

/// What many soups add up to. It serialises as `sparselife census --json` prints it. Its size depends on
/// the kinds of object, not on the number of soups.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// `None` for files that have no line.
    pub(crate) settings: Option<SoupSettings>,
    pub(crate) first_seed: u64,
    pub(crate) last_seed: u64,
    pub(crate) fates: BTreeMap<FateKind, Tally>,
    pub(super) objects: FxHashMap<Apgcode, Tally>,
    /// Those that settled, but have no census.
    pub(crate) without_census: u64,
    pub(super) longest_lived: Vec<SoupFate>,
}

/// An entry of the census.
#[derive(Serialize)]
pub(crate) struct SampledObject<'a> {
    #[serde(flatten)]
    pub object: ObjectCount,
    pub samples: &'a [u64],
}

#[derive(Serialize)]
struct SummaryReport<'a> {
    soups: u64,
    fates: BTreeMap<FateKind, u64>,
    objects: u128,
    without_census: u64,
    census: Vec<SampledObject<'a>>,
    rare: Vec<RareFind>,
    longest_lived: &'a [SoupFate],
    #[serde(flatten)]
    settings: &'a Option<SoupSettings>,
}

impl Summary {
    pub(super) fn of(settings: Option<&SoupSettings>) -> Self {
        Self { settings: settings.cloned(), ..Self::default() }
    }

    /// How many there are.
    pub fn soups(&self) -> u64 {
        self.fates.values().fold(0, |all, fate| all.saturating_add(fate.count))
    }

    /// How many have this fate.
    pub fn soups_with(&self, fate: FateKind) -> u64 {
        self.fates.get(&fate).map_or(0, |fate| fate.count)
    }

    /// The objects that they leave, the commonest first.
    pub fn census(&self) -> Vec<ObjectCount> {
        let counts =
            self.objects.iter().map(|(code, tally)| ObjectCount::new(code.clone(), tally.count));
        let mut census = Vec::from_iter(counts);
        ObjectCount::sort(&mut census);
        census
    }

    /// The ten that settle latest, from the latest on.
    pub fn longest_lived(&self) -> &[SoupFate] {
        &self.longest_lived
    }

    /// The lowest seeds that leave this object, up to ten.
    pub fn samples(&self, object: &Apgcode) -> &[u64] {
        self.objects.get(object).map_or(&[], |tally| &tally.samples)
    }

    pub(crate) fn sampled_census(&self) -> Vec<SampledObject<'_>> {
        let sampled =
            |object: ObjectCount| SampledObject { samples: self.samples(&object.apgcode), object };
        self.census().into_iter().map(sampled).collect()
    }

    pub(crate) fn rare_finds(&self) -> Vec<RareFind> {
        self.settings
            .as_ref()
            .map_or(Vec::new(), |settings| rare_finds(&self.objects, self.soups(), settings))
    }

    pub(crate) fn objects(&self) -> u128 {
        self.objects.values().map(|tally| u128::from(tally.count)).sum()
    }

    pub(super) fn add(&mut self, soup: &SoupFate) {
        self.take_in_seeds(soup.seed, soup.seed);
        for ObjectCount { apgcode, count } in soup.census.iter().flatten() {
            match self.objects.get_mut(apgcode) {
                Some(tally) => tally.add(*count, &[soup.seed]),
                None => self.objects.entry(apgcode.clone()).or_default().add(*count, &[soup.seed]),
            }
        }
        self.fates.entry(soup.kind).or_default().add(1, &[soup.seed]);
        if !matches!(soup.kind, FateKind::Grows | FateKind::Unknown) {
            self.without_census += u64::from(soup.census.is_none());
            self.offer_a_record(soup);
        }
    }

    /// Of other seeds.
    pub(super) fn add_all(&mut self, other: &Self) {
        if !other.fates.is_empty() {
            self.take_in_seeds(other.first_seed, other.last_seed);
        }
        for (apgcode, Tally { count, samples }) in &other.objects {
            self.objects.entry(apgcode.clone()).or_default().add(*count, samples);
        }
        for (kind, Tally { count, samples }) in &other.fates {
            self.fates.entry(*kind).or_default().add(*count, samples);
        }
        self.without_census = self.without_census.saturating_add(other.without_census);
        other.longest_lived.iter().for_each(|soup| self.offer_a_record(soup));
    }

    fn take_in_seeds(&mut self, first: u64, last: u64) {
        self.first_seed = if self.fates.is_empty() { first } else { self.first_seed.min(first) };
        self.last_seed = self.last_seed.max(last);
    }

    /// Of two that settle together, the lower seed comes first.
    pub(super) fn offer_a_record(&mut self, soup: &SoupFate) {
        let is_before =
            |other: &SoupFate| (&other.settles_at, soup.seed) > (&soup.settles_at, other.seed);
        let place = self.longest_lived.partition_point(is_before);
        if place < LONGEST_LIVED {
            self.longest_lived.insert(place, soup.clone());
            self.longest_lived.truncate(LONGEST_LIVED);
        }
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { without_census, ref longest_lived, ref settings, .. } = self;
        let fates = FateKind::VARIANTS.iter().map(|&kind| (kind, self.soups_with(kind))).collect();
        let (soups, objects, census, rare) =
            (self.soups(), self.objects(), self.sampled_census(), self.rare_finds());
        SummaryReport {
            soups,
            fates,
            objects,
            without_census,
            census,
            rare,
            longest_lived,
            settings,
        }
        .serialize(serializer)
    }
}
