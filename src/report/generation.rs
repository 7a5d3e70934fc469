//! One generation's facts.

use serde::Serialize;

use crate::{
    analysis::{Finding, Verdict},
    base::{Background, BoundingBox, Point, Rule, Topology, UBig, WrappedBox},
    engine::EngineKind,
    strings::Digits,
    universe::Universe,
};

/// What `sparselife bbox --json` prints, for any `serde` format. An integer past 128 bits needs JSON.
///
/// ```
/// let block = sparselife::Universe::new(sparselife::Pattern::builtin("block")?)?;
/// assert_eq!(serde_json::to_value(block.report())?["bounding_box"]["width"], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    generation: Digits,
    population: Digits,
    bounding_box: Option<BoundingBox>,
    /// Only on a torus.
    #[serde(skip_serializing_if = "Option::is_none")]
    wrapped_box: Option<Option<WrappedBox>>,
    rule: Rule,
    topology: Topology,
    /// Only under B0, and not on a finite grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<Background>,
    stale_at: Option<Digits>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<Earlier>,
    /// Each of these only if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) envelope: Option<Option<BoundingBox>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) core_box: Option<Option<BoundingBox>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    met_at: Option<Option<Digits>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    never: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
struct Earlier {
    generation: Digits,
    displacement: Point,
}

/// With how the work was done.
#[derive(Serialize)]
pub(crate) struct TimedReport {
    #[serde(flatten)]
    pub report: Report,
    pub engine: EngineKind,
    pub seconds: Digits,
}

/// With what a file says besides.
#[derive(Serialize)]
pub(crate) struct FileReport<'a> {
    #[serde(flatten)]
    pub report: Report,
    pub format: Option<&'static str>,
    pub name: &'a Option<String>,
    pub author: &'a Option<String>,
    pub comments: &'a [String],
    pub patterns: usize,
}

impl Universe {
    /// The present generation's facts.
    pub fn report(&self) -> Report {
        Report::new(self, None, None)
    }
}

impl Report {
    pub(crate) fn new(
        universe: &Universe,
        finding: Option<&Finding>,
        verdict: Option<&Verdict>,
    ) -> Self {
        let digits = |number: &UBig| Digits(number.to_string());
        Self {
            generation: digits(universe.generation()),
            population: digits(&universe.population()),
            bounding_box: universe.bounding_box(),
            wrapped_box: universe.topology().torus().map(|_| universe.wrapped_box()),
            rule: universe.rule(),
            topology: universe.topology(),
            background: universe.rule().background(universe.topology(), universe.generation()),
            stale_at: (finding == Some(&Finding::Stale)).then(|| digits(universe.generation())),
            repeats: match finding.cloned() {
                Some(Finding::Repeats { generation, displacement }) => {
                    Some(Earlier { generation: digits(&generation), displacement })
                }
                _ => None,
            },
            envelope: None,
            core_box: None,
            met_at: verdict
                .map(|at| matches!(at, Verdict::Met(_)).then(|| digits(universe.generation()))),
            never: verdict.map(|at| *at == Verdict::Never),
        }
    }
}
