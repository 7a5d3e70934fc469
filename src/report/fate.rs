//! A fate, with the rule and the grid that it holds for.

use serde::Serialize;

use super::values::NamedCount;
use crate::{
    analysis::{Escape, Fate, FateKind, GrowthOrder, Guess, ObjectCount, Speed, Stopped},
    base::{Background, BoundingBox, Point, Rule, Topology, UBig},
    pattern::{Pattern, direction},
    strings::json,
};

/// What `sparselife fate --json` prints, for any `serde` format.
///
/// ```
/// let glider = sparselife::Pattern::builtin("glider")?;
/// let report = serde_json::to_value(glider.fate()?.report(&glider))?;
/// assert_eq!(report["speed"], "c/4 diagonal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct FateReport {
    fate: FateKind,
    #[serde(serialize_with = "json::exact_or_null")]
    settles_at: Option<UBig>,
    #[serde(serialize_with = "json::exact_or_null")]
    period: Option<UBig>,
    displacement: Option<Point>,
    speed: Option<Speed>,
    #[serde(serialize_with = "json::exact_or_null")]
    population: Option<UBig>,
    census: Option<Vec<ObjectCount>>,
    escaping: Option<Vec<EscapingShips>>,
    bounding_box: Option<BoundingBox>,
    core_box: Option<BoundingBox>,
    rule: Rule,
    topology: Topology,
    /// Only under B0, and not on a finite grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<Background>,
    stopped: Option<Stopped>,
    growth: Option<GrowthOrder>,
    guess: Option<Guess>,
}

#[derive(Clone, Debug, Serialize)]
struct EscapingShips {
    #[serde(flatten)]
    ship: NamedCount,
    speed: Speed,
    directions: Vec<Way>,
}

#[derive(Clone, Debug, Serialize)]
struct Way {
    direction: String,
    displacement: Point,
    count: u64,
}

impl Fate {
    /// In the generation whose population and box it gives.
    pub(crate) fn background(&self, pattern: &Pattern) -> Option<Background> {
        let stopped = self.stopped.as_ref().map(|stopped| &stopped.generation);
        pattern.rule.background(
            pattern.topology,
            self.settles_at.as_ref().or(stopped).unwrap_or(&pattern.generation),
        )
    }

    /// Takes the pattern whose fate this is.
    pub fn report(&self, pattern: &Pattern) -> FateReport {
        let way = |Escape { displacement, count, .. }: &Escape| Way {
            direction: direction(displacement),
            displacement: displacement.clone(),
            count: *count,
        };
        let ships = |ways: &[Escape]| EscapingShips {
            ship: NamedCount::new(&ways[0].apgcode, ways.iter().map(|way| way.count).sum()),
            speed: ways[0].speed(),
            directions: ways.iter().map(way).collect(),
        };
        let by_ship =
            |all: &[Escape]| all.chunk_by(|a, b| a.apgcode == b.apgcode).map(ships).collect();
        let fate = self.clone();
        FateReport {
            fate: fate.kind,
            settles_at: fate.settles_at,
            period: fate.period,
            displacement: fate.displacement,
            speed: self.speed(),
            population: fate.population,
            census: fate.census,
            escaping: fate.escaping.as_deref().map(by_ship),
            bounding_box: fate.bounding_box,
            core_box: fate.core_box,
            rule: pattern.rule,
            topology: pattern.topology,
            background: self.background(pattern),
            stopped: fate.stopped,
            growth: fate.growth,
            guess: fate.guess,
        }
    }
}
