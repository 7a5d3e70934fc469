//! What many soups add up to, as text, JSON or CSV.

use itertools::Itertools;

use super::{
    lines::{Field, aligned, note_on_apgcodes, shown, table},
    printer,
};
use crate::{
    FateKind, ObjectCount,
    cli::options::Style,
    error::Result,
    search::{RareFind, SampledObject, SoupFate, SoupIds, SoupSettings, Summary, Tally},
    strings::json,
};

/// The text has so many samples of an object, and of a fate that is not settled.
const OBJECT_SEEDS: usize = 3;
const FATE_SEEDS: usize = 5;

pub fn print_summary(summary: &Summary, style: &Style) -> Result<()> {
    let row = |ObjectCount { apgcode, count }| {
        format!("\n{apgcode},{},{count}", apgcode.name().unwrap_or_default())
    };
    printer::print_line(&match (style, summary.settings.as_ref().filter(|_| summary.soups() > 0)) {
        (Style { json: true, .. }, _) => json::to_string(summary),
        (Style { csv: true, .. }, _) => {
            format!("apgcode,name,count{}", summary.census().into_iter().map(row).format(""))
        }
        (_, Some(settings)) => text(summary, settings),
        (_, None) => aligned(&[("soups", "0".to_owned())]),
    })
}

fn text(summary: &Summary, settings: &SoupSettings) -> String {
    let mut parts = vec![aligned(&totals(summary, settings))];
    let (census, percent) = (summary.sampled_census(), summary.objects() as f64 / 100.0);
    let object =
        |SampledObject { object: ObjectCount { apgcode, count }, samples }: &SampledObject| {
            let share = format!("{:.4}%", *count as f64 / percent);
            let name = apgcode.name().unwrap_or_default().into();
            vec![
                count.to_string(),
                share,
                name,
                apgcode.to_string(),
                samples.iter().take(OBJECT_SEEDS).join(" "),
            ]
        };
    if !census.is_empty() {
        parts.push(table(
            &["count", "share", "name", "apgcode", "seeds"],
            2,
            census.iter().map(object),
        ));
    }
    let find = |RareFind { object: ObjectCount { apgcode, count }, replay, .. }: &RareFind| {
        vec![
            count.to_string(),
            apgcode.name().map_or(apgcode.to_string(), Into::into),
            replay.clone(),
        ]
    };
    let growth = summary.fates.get(&FateKind::Grows).map(|Tally { count, samples }| {
        vec![count.to_string(), "growth".to_owned(), settings.replay(samples[0])]
    });
    let finds = Vec::from_iter(growth.into_iter().chain(summary.rare_finds().iter().map(find)));
    if !finds.is_empty() {
        parts.push(table(&["count", "rare find", "replay"], 1, finds.into_iter()));
    }
    let soup = |soup: &SoupFate| {
        let [settles_at, population] =
            [&soup.settles_at, &soup.population].map(|at| shown(at).unwrap_or_default());
        vec![soup.seed.to_string(), settles_at, population, soup.kind.to_string()]
    };
    if let all @ [first, ..] = summary.longest_lived() {
        let heading = ["longest-lived seed", "settles at", "population", "fate"];
        parts.push(table(&heading, 3, all.iter().map(soup)));
        parts.push(aligned(&[("replay", settings.replay(first.seed))]));
    }
    parts.join("\n\n")
}

fn totals(summary: &Summary, settings: &SoupSettings) -> Vec<Field> {
    let (soups, Summary { first_seed, last_seed, without_census, .. }) = (summary.soups(), summary);
    let SoupSettings { size, density, rule, topology, .. } = settings;
    let soup = match &settings.ids {
        Some(SoupIds { root, symmetry }) if *root == Default::default() => {
            format!("{symmetry}, no root")
        }
        Some(SoupIds { root, symmetry }) => format!("{symmetry}, root `{root}`"),
        None => format!("{size}, density {density}"),
    };
    let gaps = if last_seed - first_seed >= soups { ", with gaps" } else { "" };
    let mut totals = vec![
        ("soups", format!("{soups}, from seed {first_seed} to {last_seed}{gaps}")),
        ("settings", format!("{soup}, {rule}, {topology}")),
    ];
    totals.extend(summary.fates.iter().map(|(&kind, Tally { count, samples })| {
        let seeds = &samples[..samples.len().min(FATE_SEEDS)];
        let name = if kind == FateKind::StillLife { "still life" } else { kind.name() };
        let more = if *count > seeds.len() as u64 { " ..." } else { "" };
        let named = format!("{count} (seed {}{more})", seeds.iter().format(" "));
        (
            name,
            if matches!(kind, FateKind::Grows | FateKind::Unknown) {
                named
            } else {
                count.to_string()
            },
        )
    }));
    totals.extend((*without_census > 0).then(|| ("no census", without_census.to_string())));
    totals.extend(note_on_apgcodes(*rule).map(|note| ("apgcodes", note.to_owned())));
    totals.push(("objects", summary.objects().to_string()));
    totals
}
