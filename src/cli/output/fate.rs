//! A fate as text or CSV.

use itertools::Itertools;

use super::lines::{
    Section, box_columns, csv_of_columns, csv_text, note_on_apgcodes, shown, text_box,
};
use crate::{
    Cutoff, Fate, Guess, ObjectCount, Pattern, Stopped, UBig,
    analysis::Omission,
    report::{census_in_one_cell, direction, limit_name},
};

pub fn fate_csv(fate: &Fate) -> String {
    csv_of_columns(fate_columns(fate))
}

/// Their names and their values in CSV.
pub(super) fn fate_columns(fate: &Fate) -> impl Iterator<Item = (String, String)> + use<> {
    let displacement = fate.displacement.as_ref();
    let escaping = fate.escaping.as_ref().map(|all| all.iter().map(|at| at.count).sum::<u64>());
    let fields = [
        ("fate", Some(fate.kind.name().to_owned())),
        ("settles_at", shown(&fate.settles_at)),
        ("period", shown(&fate.period)),
        ("displacement_x", displacement.map(|by| by.x.to_string())),
        ("displacement_y", displacement.map(|by| by.y.to_string())),
        ("speed", fate.speed().map(|speed| csv_text(&speed.to_string()))),
        ("population", shown(&fate.population)),
        ("census", fate.census.as_deref().map(census_in_one_cell)),
        ("escaping", shown(&escaping)),
    ];
    let fields = fields.map(|(name, value)| (name.to_owned(), value.unwrap_or_default()));
    let whole = box_columns("", fate.bounding_box.as_ref());
    fields.into_iter().chain(whole).chain(box_columns("core_", fate.core_box.as_ref()))
}

pub fn fate_sections(fate: &Fate, pattern: &Pattern) -> Vec<Section> {
    let stopped = fate.stopped.as_ref();
    let escaping = fate.escaping.as_deref().unwrap_or_default();
    let why = |stopped: &Stopped| match stopped.cutoff {
        Cutoff::Cancelled => "by a signal".to_owned(),
        cutoff => format!("by the limit on {}", limit_name(&cutoff)),
    };
    let lacking = |omissions: &[Omission]| {
        fate.omissions
            .iter()
            .find(|at| omissions.contains(at))
            .map(|&at| why_missing(at).to_owned())
    };
    let fields = [
        ("fate", Some(fate.kind.to_string())),
        ("growth", shown(&fate.growth)),
        ("stopped", stopped.map(|at| format!("at generation {}, {}", at.generation, why(at)))),
        ("to go on", stopped.and_then(|at| way_on(at, fate.guess.as_ref(), pattern))),
        ("guess", fate.guess.as_ref().map(guess_text)),
        ("settles at", shown(&fate.settles_at).or(lacking(&[Omission::Onset]))),
        ("period", shown(&fate.period).or(lacking(&[Omission::Period]))),
        ("displacement", shown(&fate.displacement)),
        ("speed", shown(&fate.speed()).or(lacking(&[Omission::Speed]))),
        ("population", shown(&fate.population).or(stopped.map(|at| at.population.to_string()))),
        ("bounding box", text_box(stopped.map_or(&fate.bounding_box, |at| &at.bounding_box))),
        ("core box", text_box(&fate.core_box).filter(|_| !escaping.is_empty())),
        (
            "census",
            lacking(&[
                Omission::CensusOfGrowth,
                Omission::CensusOfTooMuch,
                Omission::CensusOfTheGrid,
            ]),
        ),
        ("rule", Some(pattern.rule().to_string())),
        ("topology", Some(pattern.topology().to_string())),
        ("background", shown(&fate.background(pattern))),
        ("apgcodes", fate.census.as_ref().and(note_on_apgcodes(pattern.rule())).map(str::to_owned)),
    ];
    let known = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
    let mut parts = vec![Section::Fields(known.collect())];

    let row = |object: &ObjectCount| {
        let ways = escaping.iter().filter(|ships| ships.apgcode == object.apgcode);
        let mut ways = ways.map(|at| format!("{} {}", at.count, direction(&at.displacement)));
        let name = object.apgcode.name().unwrap_or_default().to_owned();
        vec![object.count.to_string(), name, object.apgcode.to_string(), ways.join(", ")]
    };
    if let Some(census) = fate.census.as_ref().filter(|census| !census.is_empty()) {
        let last = if escaping.is_empty() { "" } else { "escaping" };
        parts.push(Section::Counts {
            heading: ["count", "name", "apgcode", last],
            rows: census.iter().map(row).collect(),
        });
    }
    parts
}

fn why_missing(omission: Omission) -> &'static str {
    match omission {
        Omission::Onset => {
            "not found, nor the population and box there: too many generations would have to be counted"
        }
        Omission::Period => "none: only ships are left, and they part",
        Omission::Speed => "none: what makes the growth does not move as one",
        Omission::CensusOfGrowth => "none: it grows for ever",
        Omission::CensusOfTooMuch => {
            "none: the cells in all its phases are too many to part into objects"
        }
        Omission::CensusOfTheGrid => {
            "none: it is not made of small objects that would work without this grid"
        }
    }
}

fn way_on(stopped: &Stopped, guess: Option<&Guess>, pattern: &Pattern) -> Option<String> {
    let round_and_above = |number: UBig| format!("1e{}", (number * 2u8).to_string().len());
    let meeting = guess.and_then(|guess| guess.meeting.as_ref());
    Some(match stopped.cutoff {
        Cutoff::Generations => {
            let age = meeting.unwrap_or(&stopped.generation) - pattern.generation();
            format!("raise -g, as in -g {}", round_and_above(age))
        }
        Cutoff::Population => {
            let most = round_and_above(stopped.population.clone());
            format!("raise --max-population, as in --max-population {most}")
        }
        Cutoff::Deadline => "raise --timeout".to_owned(),
        Cutoff::Memory => "raise --max-memory".to_owned(),
        Cutoff::Range => "leave out --engine".to_owned(),
        Cutoff::Cancelled => return None,
    })
}

fn guess_text(Guess { growth, exponent, period, meeting, .. }: &Guess) -> String {
    let growth = match growth {
        Some(order) => format!("{order} growth, about as age^{exponent}"),
        None if *exponent < 0.05 => "no lasting growth".to_owned(),
        None => format!("growth about as age^{exponent}"),
    };
    let period = period
        .iter()
        .map(|period| format!("the population's law has a period that divides {period}"));
    let meeting = meeting.iter().map(|at| format!("parts meet at about generation {at}"));
    format!("not proven: {}", [growth].into_iter().chain(period).chain(meeting).join("; "))
}
