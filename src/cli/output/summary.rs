//! What many soups add up to, as text, JSON or CSV.

use itertools::Itertools;

use super::{
    lines::{Field, aligned, note_on_apgcodes, shown, table},
    printer,
};
use crate::{
    FateKind, ObjectCount, Topology,
    cli::options::Style,
    error::Result,
    search::{FateCount, SoupFate, SoupSettings, Summary},
    strings::json,
};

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
    let (census, percent) = (summary.census(), summary.objects() as f64 / 100.0);
    let object = |ObjectCount { apgcode, count }: &ObjectCount| {
        let share = format!("{:.4}%", *count as f64 / percent);
        let name = apgcode.name().unwrap_or_default().into();
        vec![count.to_string(), share, name, apgcode.to_string()]
    };
    if !census.is_empty() {
        parts.push(table(&["count", "share", "name", "apgcode"], 2, census.iter().map(object)));
    }
    let soup = |soup: &SoupFate| {
        let [settles_at, population] =
            [&soup.settles_at, &soup.population].map(|at| shown(at).unwrap_or_default());
        vec![soup.seed.to_string(), settles_at, population, soup.kind.to_string()]
    };
    if let all @ [first, ..] = summary.longest_lived() {
        let heading = ["longest-lived seed", "settles at", "population", "fate"];
        parts.push(table(&heading, 3, all.iter().map(soup)));
        parts.push(aligned(&[("replay", replay(settings, first.seed))]));
    }
    parts.join("\n\n")
}

fn totals(summary: &Summary, settings: &SoupSettings) -> Vec<Field> {
    let (soups, Summary { first_seed, last_seed, without_census, .. }) = (summary.soups(), summary);
    let SoupSettings { size, density, rule, topology, .. } = settings;
    let gaps = if last_seed - first_seed >= soups { ", with gaps" } else { "" };
    let mut totals = vec![
        ("soups", format!("{soups}, from seed {first_seed} to {last_seed}{gaps}")),
        ("settings", format!("{size}, density {density}, {rule}, {topology}")),
    ];
    totals.extend(summary.fates.iter().map(|(&kind, FateCount { count, seeds })| {
        let name = if kind == FateKind::StillLife { "still life" } else { kind.name() };
        let more = if *count > seeds.len() as u64 { " ..." } else { "" };
        let named = format!("{count} (seed {}{more})", seeds.iter().format(" "));
        (name, if seeds.is_empty() { count.to_string() } else { named })
    }));
    totals.extend((*without_census > 0).then(|| ("no census", without_census.to_string())));
    totals.extend(note_on_apgcodes(*rule).map(|note| ("apgcodes", note.to_owned())));
    totals.push(("objects", summary.objects().to_string()));
    totals
}

/// The command that gives a seed's line again.
fn replay(own: &SoupSettings, seed: u64) -> String {
    let usual = SoupSettings::new(own.size);
    let grid = match own.topology {
        Topology::Other(surface) => format!("grid '{surface}'"),
        plain => plain.to_string().replace(':', " "),
    };
    let options = [
        (own.density != usual.density).then(|| format!(" --density {}", own.density)),
        (own.rule != usual.rule).then(|| format!(" --rule {}", own.rule)),
        (own.topology != usual.topology).then(|| format!(" --{grid}")),
        (own.generations != usual.generations).then(|| format!(" -g {}", own.generations)),
        (own.max_population != usual.max_population)
            .then(|| format!(" --max-population {}", own.max_population)),
    ];
    let options = options.iter().flatten().format("");
    format!("sparselife fate soup:{} --seed {seed}{options}", own.size)
}
