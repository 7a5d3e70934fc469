//! The figures of a wiki entry as text or CSV, after those of the fate.

use std::fmt::Display;

use itertools::Itertools;

use super::{
    fate::{fate_columns, fate_sections},
    lines::{Section, box_columns, csv_of_columns, csv_text, shown, text_box},
};
use crate::{
    Apgcode, Emission, Fate, FateKind, GrowthOrder, Identification, MissingFigure, Pattern,
    report::direction,
};

pub fn identification_csv(found: &Identification) -> String {
    fn cell(figure: &Result<impl Display, MissingFigure>) -> Option<String> {
        shown(&figure.as_ref().ok())
    }
    let emitted = |at: &Emission| {
        let way = at.displacement.as_ref().map(|by| format!(":{}", direction(by)));
        format!("{}:{}{}", at.apgcode, at.count, way.unwrap_or_default())
    };
    let fields = [
        ("apgcode", cell(&found.apgcode)),
        ("name", found.apgcode.as_ref().ok().and_then(Apgcode::name).map(csv_text)),
        ("mod", cell(&found.modulus)),
        ("heat", cell(&found.heat)),
        ("volatility", cell(&found.volatility)),
        ("strict_volatility", cell(&found.strict_volatility)),
        ("min_population", cell(&found.min_population)),
        ("max_population", cell(&found.max_population)),
        ("min_rule", cell(&found.min_rule)),
        ("max_rule", cell(&found.max_rule)),
        ("growth", shown(&found.fate.growth)),
        ("emits", found.fate.emits.as_ref().map(|all| all.iter().map(emitted).join(" "))),
    ];
    let fields = fields.map(|(name, value)| (name.to_owned(), value.unwrap_or_default()));
    let envelope = box_columns("envelope_", found.envelope.as_ref().ok());
    let isotropic = [
        ("min_isotropic_rule", &found.min_isotropic_rule),
        ("max_isotropic_rule", &found.max_isotropic_rule),
    ];
    let isotropic = isotropic.map(|(name, rule)| (name.to_owned(), cell(rule).unwrap_or_default()));
    csv_of_columns(fate_columns(&found.fate).chain(fields).chain(envelope).chain(isotropic))
}

pub fn identification_sections(found: &Identification, pattern: &Pattern) -> Vec<Section> {
    let (fate, code) = (&found.fate, found.apgcode.as_ref().map_err(|&reason| reason));
    let figures = [
        ("apgcode", code.map(Apgcode::to_string)),
        ("name", code.map(|code| code.name().unwrap_or("none is known").to_owned())),
        ("mod", found.modulus.clone().map(|modulus| modulus.to_string())),
        ("heat", found.heat.map(rounded)),
        ("volatility", found.volatility.map(|share| volatility(share, found.strict_volatility))),
        ("populations", range(&found.min_population, &found.max_population)),
        (
            "envelope",
            found.envelope.clone().map(|bounds| text_box(&Some(bounds)).unwrap_or_default()),
        ),
        ("rules", range(&found.min_rule, &found.max_rule)),
        ("isotropic", range(&found.min_isotropic_rule, &found.max_isotropic_rule)),
    ];
    let known = figures.iter().filter_map(|(name, value)| Some((*name, value.clone().ok()?)));
    let mut fields = Vec::from_iter(known);

    let missing = figures.iter().filter_map(|(name, value)| Some((*name, *value.as_ref().err()?)));
    let strict = found.strict_volatility.err().filter(|_| found.volatility.is_ok());
    let missing = Vec::from_iter(missing.chain(strict.map(|reason| ("strict volatility", reason))));
    for (index, &(_, reason)) in missing.iter().enumerate() {
        if missing[..index].iter().all(|earlier| earlier.1 != reason) {
            let names = missing.iter().filter(|at| at.1 == reason).map(|at| at.0).join(", ");
            let advice =
                if reason == MissingFigure::TooMuchWork { "; --max-work raises it" } else { "" };
            fields.push(("missing", format!("{names}: {reason}{advice}")));
        }
    }
    fields.extend(why_nothing_is_emitted(fate).map(|why| ("missing", format!("emits: {why}"))));

    let mut parts = fate_sections(fate, pattern);
    parts.push(Section::Fields(fields));
    parts.extend(fate.emits.as_deref().map(emissions));
    parts
}

fn why_nothing_is_emitted(fate: &Fate) -> Option<&'static str> {
    (fate.kind == FateKind::Grows && fate.emits.is_none()).then_some(match fate.growth {
        Some(GrowthOrder::Quadratic) => "a breeder makes more in every period",
        _ => "it makes a wick, or something else that does not part into objects",
    })
}

fn emissions(all: &[Emission]) -> Section {
    let row = |Emission { apgcode, displacement, count }: &Emission| {
        let name = apgcode.name().unwrap_or_default().to_owned();
        let way = displacement.as_ref().map(direction).unwrap_or_default();
        vec![count.to_string(), name, apgcode.to_string(), way]
    };
    let last = if all.iter().any(|at| at.displacement.is_some()) { "direction" } else { "" };
    Section::Counts {
        heading: ["emits", "name", "apgcode", last],
        rows: all.iter().map(row).collect(),
    }
}

fn volatility(share: f64, strict: Result<f64, MissingFigure>) -> String {
    let strict = strict.map(|strict| format!(", strict {}", rounded(strict)));
    rounded(share) + &strict.unwrap_or_default()
}

fn range<T: Display + PartialEq>(
    least: &Result<T, MissingFigure>,
    most: &Result<T, MissingFigure>,
) -> Result<String, MissingFigure> {
    match (least, most) {
        (Err(reason), _) | (_, Err(reason)) => Err(*reason),
        (Ok(least), Ok(most)) if least == most => Ok(format!("{least} only")),
        (Ok(least), Ok(most)) => Ok(format!("{least} to {most}")),
    }
}

/// To four places, without the zeros at the end.
fn rounded(number: f64) -> String {
    ((number * 1e4).round() / 1e4).to_string()
}
