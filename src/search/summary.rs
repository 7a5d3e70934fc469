//! What many soups add up to. Its size depends on the kinds of object, not on the number of soups.

use std::{cmp::Reverse, collections::BTreeMap};

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::{row::SoupFate, settings::SoupSettings};
use crate::{
    analysis::{FateKind, ObjectCount},
    apgcode::Apgcode,
    cli::{Field, Style, aligned, json_census, json_list, json_object, shown, table},
};

const LONGEST_LIVED: usize = 10;

/// So many seeds are named of those that grow, and of the unknown.
const NAMED_SEEDS: usize = 5;

#[derive(Default)]
pub struct Summary {
    soups: u64,
    first_seed: u64,
    last_seed: u64,
    fates: BTreeMap<FateKind, FateCount>,
    objects: FxHashMap<Apgcode, u64>,
    /// Those that settled, but have no census.
    uncounted: u64,
    /// The latest to settle first.
    longest_lived: Vec<SoupFate>,
}

#[derive(Default)]
struct FateCount {
    count: u64,
    seeds: Vec<u64>,
}

fn is_settled(kind: FateKind) -> bool {
    !matches!(kind, FateKind::Grows | FateKind::Unknown)
}

fn rank(line: &SoupFate) -> Reverse<Option<&UBig>> {
    Reverse(line.settles_at.as_ref())
}

impl Summary {
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// In the order of the seeds.
    pub fn add(&mut self, line: SoupFate) {
        if self.soups == 0 {
            self.first_seed = line.seed;
        }
        (self.soups, self.last_seed) = (self.soups + 1, line.seed);
        let fate = self.fates.entry(line.kind).or_default();
        fate.count += 1;
        fate.seeds.extend((fate.seeds.len() < NAMED_SEEDS).then_some(line.seed));
        for object in line.census.iter().flatten() {
            let count = self.objects.entry(object.apgcode.clone()).or_default();
            *count = count.saturating_add(object.count);
        }
        if is_settled(line.kind) {
            self.uncounted += u64::from(line.census.is_none());
            let place = self.longest_lived.partition_point(|other| rank(other) <= rank(&line));
            self.longest_lived.insert(place, line);
            self.longest_lived.truncate(LONGEST_LIVED);
        }
    }

    /// The settings are unknown only if there is no soup.
    pub fn report(&self, style: &Style, settings: Option<&SoupSettings>) -> String {
        let counts =
            self.objects.iter().map(|(code, &count)| ObjectCount::new(code.clone(), count));
        let mut census: Vec<_> = counts.collect();
        ObjectCount::sort(&mut census);
        let report = match style {
            Style { json: true, .. } => self.json(&census, settings),
            Style { csv: true, .. } => csv(&census),
            _ => self.text(&census, settings),
        };
        report + "\n"
    }

    fn json(&self, census: &[ObjectCount], settings: Option<&SoupSettings>) -> String {
        let count = |kind| self.fates.get(kind).map_or(0, |fate| fate.count);
        let fields = [
            ("soups", self.soups.to_string()),
            ("fates", json_object(FateKind::ALL.iter().map(|kind| (kind.name(), count(kind))))),
            ("objects", total(census).to_string()),
            ("without_census", self.uncounted.to_string()),
            ("census", json_census(census)),
            ("longest_lived", json_list(self.longest_lived.iter().map(SoupFate::json))),
        ];
        json_object(
            fields.into_iter().chain(settings.into_iter().flat_map(SoupSettings::json_fields)),
        )
    }

    fn text(&self, census: &[ObjectCount], settings: Option<&SoupSettings>) -> String {
        let Some(settings) = settings.filter(|_| self.soups > 0) else {
            return aligned(&[("soups", "0".to_owned())]);
        };
        let mut parts = vec![aligned(&self.totals(census, settings))];
        let percent = total(census) as f64 / 100.0;
        let object = |ObjectCount { apgcode, count, .. }: &ObjectCount| {
            let share = format!("{:.4}%", *count as f64 / percent);
            let name = apgcode.name().unwrap_or_default().to_owned();
            vec![count.to_string(), share, name, apgcode.to_string()]
        };
        if !census.is_empty() {
            parts.push(table(&["count", "share", "name", "apgcode"], 2, census.iter().map(object)));
        }
        let soup = |line: &SoupFate| {
            let [settles_at, population] =
                [&line.settles_at, &line.population].map(|at| shown(at).unwrap_or_default());
            vec![line.seed.to_string(), settles_at, population, line.kind.to_string()]
        };
        if let Some(first) = self.longest_lived.first() {
            let heading = ["longest-lived seed", "settles at", "population", "fate"];
            parts.push(table(&heading, 3, self.longest_lived.iter().map(soup)));
            parts.push(aligned(&[("replay", settings.replay(first.seed))]));
        }
        parts.join("\n\n")
    }

    fn totals(&self, census: &[ObjectCount], settings: &SoupSettings) -> Vec<Field> {
        let Self { soups, first_seed, last_seed, .. } = self;
        let SoupSettings { size, density, rule, topology, .. } = settings;
        let gaps = if last_seed - first_seed >= *soups { ", with gaps" } else { "" };
        let mut totals = vec![
            ("soups", format!("{soups}, from seed {first_seed} to {last_seed}{gaps}")),
            ("settings", format!("{size}, density {density}, {rule}, {topology}")),
        ];
        totals.extend(self.fates.iter().map(|(&kind, FateCount { count, seeds })| {
            let name = if kind == FateKind::StillLife { "still life" } else { kind.name() };
            let more = if *count > seeds.len() as u64 { " ..." } else { "" };
            let seeds = seeds.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
            let seeds =
                if is_settled(kind) { String::new() } else { format!(" (seed {seeds}{more})") };
            (name, format!("{count}{seeds}"))
        }));
        totals.extend((self.uncounted > 0).then(|| ("no census", self.uncounted.to_string())));
        totals.push(("objects", total(census).to_string()));
        totals
    }
}

fn total(census: &[ObjectCount]) -> u128 {
    census.iter().map(|object| u128::from(object.count)).sum()
}

fn csv(census: &[ObjectCount]) -> String {
    let row = |ObjectCount { apgcode, count, .. }: &ObjectCount| {
        format!("\n{apgcode},{},{count}", apgcode.name().unwrap_or_default())
    };
    "apgcode,name,count".to_owned() + &census.iter().map(row).collect::<String>()
}
