//! What many soups add up to.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use strum::VariantArray;

use super::{row::SoupFate, settings::SoupSettings};
use crate::{
    analysis::{FateKind, ObjectCount},
    apgcode::Apgcode,
};

const LONGEST_LIVED: usize = 10;

/// So many seeds are kept of each fate.
const NAMED_SEEDS: usize = 5;

/// What many soups add up to. It serialises as `sparselife census --json` prints it. Its size depends on
/// the kinds of object, not on the number of soups.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// `None` for files that have no line.
    pub(crate) settings: Option<SoupSettings>,
    pub(crate) first_seed: u64,
    pub(crate) last_seed: u64,
    pub(crate) fates: BTreeMap<FateKind, FateCount>,
    objects: FxHashMap<Apgcode, u64>,
    /// Those that settled, but have no census.
    pub(crate) without_census: u64,
    longest_lived: Vec<SoupFate>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct FateCount {
    pub count: u64,
    /// The first few, if they have not settled.
    pub seeds: Vec<u64>,
}

#[derive(Serialize)]
struct SummaryReport<'a> {
    soups: u64,
    fates: BTreeMap<FateKind, u64>,
    objects: u128,
    without_census: u64,
    census: Vec<ObjectCount>,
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
        self.fates.values().map(|fate| fate.count).sum()
    }

    /// How many have this fate.
    pub fn soups_with(&self, fate: FateKind) -> u64 {
        self.fates.get(&fate).map_or(0, |fate| fate.count)
    }

    /// The objects that they leave, the commonest first.
    pub fn census(&self) -> Vec<ObjectCount> {
        let counts =
            self.objects.iter().map(|(code, &count)| ObjectCount::new(code.clone(), count));
        let mut census = Vec::from_iter(counts);
        ObjectCount::sort(&mut census);
        census
    }

    /// The ten that settle latest, from the latest on.
    pub fn longest_lived(&self) -> &[SoupFate] {
        &self.longest_lived
    }

    pub(crate) fn objects(&self) -> u128 {
        self.objects.values().copied().map(u128::from).sum()
    }

    /// In the order of the seeds.
    pub(super) fn add(&mut self, soup: &SoupFate) {
        if self.fates.is_empty() {
            self.first_seed = soup.seed;
        }
        self.last_seed = soup.seed;
        for object in soup.census.iter().flatten() {
            let count = self.objects.entry(object.apgcode.clone()).or_default();
            *count = count.saturating_add(object.count);
        }
        let fate = self.fates.entry(soup.kind).or_default();
        fate.count += 1;
        if matches!(soup.kind, FateKind::Grows | FateKind::Unknown) {
            return fate.seeds.extend((fate.seeds.len() < NAMED_SEEDS).then_some(soup.seed));
        }
        self.without_census += u64::from(soup.census.is_none());
        let place = self.longest_lived.partition_point(|other| other.settles_at >= soup.settles_at);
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
        let (soups, objects, census) = (self.soups(), self.objects(), self.census());
        SummaryReport { soups, fates, objects, without_census, census, longest_lived, settings }
            .serialize(serializer)
    }
}
