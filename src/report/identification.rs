//! A fate with the figures of a wiki entry.

use serde::Serialize;

use super::{fate::FateReport, values::NamedCount};
use crate::{
    analysis::{Emission, Identification},
    apgcode::Apgcode,
    base::{BoundingBox, Rule, UBig},
    pattern::{Pattern, direction},
    strings::json,
};

/// What `sparselife identify --json` prints, for any `serde` format. A missing figure is `null`.
///
/// ```
/// let lwss = sparselife::Pattern::builtin("lwss")?;
/// let report = serde_json::to_value(lwss.identify()?.report(&lwss))?;
/// assert_eq!((&report["period"], &report["mod"]), (&4.into(), &2.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct IdentificationReport {
    #[serde(flatten)]
    fate: FateReport,
    apgcode: Option<Apgcode>,
    name: Option<&'static str>,
    #[serde(rename = "mod", serialize_with = "json::exact_or_null")]
    modulus: Option<UBig>,
    heat: Option<f64>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
    #[serde(serialize_with = "json::exact_or_null")]
    min_population: Option<UBig>,
    #[serde(serialize_with = "json::exact_or_null")]
    max_population: Option<UBig>,
    envelope: Option<BoundingBox>,
    min_rule: Option<Rule>,
    max_rule: Option<Rule>,
    emits: Option<Vec<EmittedObjects>>,
    min_isotropic_rule: Option<Rule>,
    max_isotropic_rule: Option<Rule>,
}

#[derive(Clone, Debug, Serialize)]
struct EmittedObjects {
    #[serde(flatten)]
    object: NamedCount,
    direction: Option<String>,
}

impl Identification {
    /// Takes the pattern that was identified.
    pub fn report(&self, pattern: &Pattern) -> IdentificationReport {
        let emitted = |Emission { apgcode, displacement, count }: &Emission| EmittedObjects {
            object: NamedCount::new(apgcode, *count),
            direction: displacement.as_ref().map(direction),
        };
        let found = self.clone();
        IdentificationReport {
            fate: found.fate.report(pattern),
            name: found.apgcode.as_ref().ok().and_then(Apgcode::name),
            apgcode: found.apgcode.ok(),
            modulus: found.modulus.ok(),
            heat: found.heat.ok(),
            volatility: found.volatility.ok(),
            strict_volatility: found.strict_volatility.ok(),
            min_population: found.min_population.ok(),
            max_population: found.max_population.ok(),
            envelope: found.envelope.ok(),
            min_rule: found.min_rule.ok(),
            max_rule: found.max_rule.ok(),
            min_isotropic_rule: found.min_isotropic_rule.ok(),
            max_isotropic_rule: found.max_isotropic_rule.ok(),
            emits: found.fate.emits.map(|all| all.iter().map(emitted).collect()),
        }
    }
}
