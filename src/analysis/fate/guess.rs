//! How fast a population grows, and what was seen of a pattern whose fate is unknown.

use serde::Serialize;

use crate::{base::UBig, strings::json};

/// How the population of what grows goes with its age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GrowthOrder {
    /// In proportion, as that of a gun or a puffer does.
    Linear,
    /// With its square, as that of a breeder does.
    Quadratic,
}

/// What the run suggests of a pattern on an endless grid whose fate is unknown. None of it is proven.
///
/// ```
/// use sparselife::{FateFinder, FateKind, Pattern};
///
/// let mut finder = FateFinder::default();
/// finder.generations = 20_000u32.into();
/// let fate = finder.find(&Pattern::builtin("replicator")?)?;
/// assert_eq!(fate.kind, FateKind::Unknown);
/// assert!(fate.guess.unwrap().exponent > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// If the exponent is near 1 or 2.
    pub growth: Option<GrowthOrder>,
    /// The highest population so far has lately grown about as the age to this power.
    pub exponent: f64,
    /// The population has lately followed a law of this period, or of one that divides it.
    #[serde(serialize_with = "json::exact_or_null")]
    pub period: Option<UBig>,
    /// Parts of the pattern are going to meet at about this generation.
    #[serde(serialize_with = "json::exact_or_null")]
    pub meeting: Option<UBig>,
}

// The exponent is always a number.
impl Eq for Guess {}

/// The exponent is measured from an age that is so many times less.
const AGES_COMPARED: f64 = 8.0;

/// How far the exponent may be from that of an order.
const TOLERANCE: f64 = 0.2;

/// What a search notes on its way.
#[derive(Default)]
pub(super) struct Sightings {
    pub period: Option<u64>,
    pub meeting: Option<UBig>,
    highest: f64,
    /// The start, and then ever further apart.
    peaks: Vec<Peak>,
}

/// The highest population up to an age.
#[derive(Clone, Copy)]
struct Peak {
    age: f64,
    population: f64,
}

impl Sightings {
    pub fn note(&mut self, age: &UBig, population: &UBig) {
        let age = age.to_f64().value();
        self.highest = self.highest.max(population.to_f64().value());
        if self.peaks.last().is_none_or(|last| age > 1.25 * last.age) {
            self.peaks.push(Peak { age, population: self.highest });
        }
    }

    pub fn is_quadratic(&self, age: &UBig) -> bool {
        self.guess(age).is_some_and(|guess| guess.growth == Some(GrowthOrder::Quadratic))
    }

    /// `None` if the run is too short.
    pub fn guess(&self, age: &UBig) -> Option<Guess> {
        let (age, (start, peaks)) = (age.to_f64().value(), self.peaks.split_first()?);
        let then = peaks.iter().rfind(|peak| peak.age * AGES_COMPARED <= age);
        let exponent = then.map(|then| {
            // A large machine would hide what it adds.
            let machine = if then.population > start.population { start.population } else { 0.0 };
            ((self.highest - machine) / (then.population - machine)).log(age / then.age)
        });
        let exponent =
            exponent.filter(|at| at.is_finite()).or(self.meeting.as_ref().and(Some(0.0)))?;
        let orders = [(1.0, GrowthOrder::Linear), (2.0, GrowthOrder::Quadratic)];
        let order = orders.into_iter().find(|(power, _)| (exponent - power).abs() <= TOLERANCE);
        Some(Guess {
            growth: order.map(|(_, order)| order),
            exponent: (exponent * 100.0).round() / 100.0,
            period: self.period.map(UBig::from),
            meeting: self.meeting.clone(),
        })
    }
}
