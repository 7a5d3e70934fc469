//! The population and the box of a stretch of generations, by arithmetic.
//!
//! A pattern is made of *terms*. In each period of a term, its population and each of its extremes grow by
//! a fixed amount. So among the generations that are a common period apart, the population is a line, and
//! each extreme is the highest of a few lines.

use dashu_int::ops::{DivEuclid, UnsignedAbs};
use itertools::Itertools;

use super::{
    condition::{Column, Inequality, Passing},
    extremes::{Extremes, widen},
};
use crate::{
    analysis::{linear::Solutions, period::lcm_up_to},
    base::{IBig, UBig},
};

/// Every phase of the common period is solved on its own.
pub(super) const LONGEST_LAW: usize = 1 << 18;

pub(super) struct Law {
    /// The generations that it holds for.
    pub first: UBig,
    pub last: Option<UBig>,
    /// Whether it holds for the population after that too, as for ships that go round a torus together.
    pub population_lasts: bool,
    terms: Vec<Term>,
    period: usize,
}

pub(super) struct Term {
    /// One period of them, from the law's first generation.
    pub phases: Vec<TermPhase>,
    /// What a period adds to the extremes.
    pub drift: Extremes,
}

pub(super) struct TermPhase {
    pub population: IBig,
    /// What a period adds to that.
    pub gain: IBig,
    pub extremes: Extremes,
}

/// `value + slope × n`, after n common periods.
#[derive(Clone, Default, derive_more::Add)]
struct Ramp {
    slope: IBig,
    value: IBig,
}

impl Law {
    /// `None` if the common period is too long.
    pub fn new(first: UBig, last: Option<UBig>, terms: Vec<Term>) -> Option<Self> {
        let periods = terms.iter().map(|term| term.phases.len() as u64);
        let period = lcm_up_to(LONGEST_LAW as u64, periods)? as usize;
        Some(Self { first, last, population_lasts: false, terms, period })
    }

    /// The first of its generations after `now` in which a comparison of the population or the box holds.
    pub fn first_after(&self, now: &UBig, wanted: &Inequality) -> Option<UBig> {
        let (from, period) = (IBig::from(now + 1u8) - &self.first, IBig::from(self.period));
        let (last, Passing { least, most }) =
            (self.last.as_ref().map(|last| IBig::from(last - &self.first)), wanted.passing());
        let last = last.filter(|_| !self.population_lasts || wanted.column != Column::Population);
        let in_phase = |phase: usize| {
            let mut laps = Solutions::from(0).keeping_up(phase - &from, period.clone())?;
            if let Some(last) = &last {
                laps = laps.up_to((last - phase).div_euclid(&period))?;
            }
            let ramps = self.ramps(wanted.column, phase);
            if let Some(most) = &most {
                laps = ramps
                    .iter()
                    .try_fold(laps, |laps, at| laps.keeping_up(most - &at.value, -&at.slope))?;
            }
            let high_enough = |at: Ramp| match &least {
                Some(least) => laps.clone().keeping_up(at.value - least, at.slope),
                None => Some(laps.clone()),
            };
            Some(
                ramps.into_iter().filter_map(high_enough).map(|laps| laps.first).min()? * &period
                    + phase,
            )
        };
        Some(&self.first + (0..self.period).filter_map(in_phase).min()?.unsigned_abs())
    }

    /// The column, or the sum of its sides, is the highest of these.
    fn ramps(&self, column: Column, phase: usize) -> Vec<Ramp> {
        let ramp = |term: &Term, value: &IBig, gain: &IBig| {
            let period = term.phases.len();
            Ramp { value: value + gain * (phase / period), slope: gain * (self.period / period) }
        };
        let terms = self.terms.iter().map(|term| (term, &term.phases[phase % term.phases.len()]));
        if column == Column::Population {
            return vec![terms.fold(Ramp::default(), |sum, (term, at)| {
                sum + ramp(term, &at.population, &at.gain)
            })];
        } else if self.terms.is_empty() {
            return Vec::from_iter(
                column.sum_of_nothing().map(|value| Ramp { value, slope: IBig::ZERO }),
            );
        }
        column.sides().iter().fold(vec![Ramp::default()], |sums, &side| {
            let ramps = terms
                .clone()
                .map(|(term, at)| ramp(term, &at.extremes.0[side], &term.drift.0[side]));
            let highest = ramps
                .sorted_by(|a, b| (&b.slope, &b.value).cmp(&(&a.slope, &a.value)))
                .dedup_by(|a, b| a.slope == b.slope);
            highest.cartesian_product(sums).map(|(a, b)| a + b).collect()
        })
    }

    /// Of those of its generations that lie between these two, both included.
    pub fn envelope(&self, from: &UBig, to: &UBig) -> Option<Extremes> {
        let (from, to) =
            (from.max(&self.first), self.last.as_ref().map_or(to, |last| last.min(to)));
        let mut envelope = None;
        for Term { phases, drift } in self.terms.iter().filter(|_| from <= to) {
            // A line is highest at one of its ends.
            let count = usize::try_from(to - from + 1u8).unwrap_or(usize::MAX).min(phases.len());
            for time in
                (0..count).flat_map(|at| [from + at, to - at]).dedup().map(|at| at - &self.first)
            {
                let (laps, phase) = (&time / phases.len(), time % phases.len());
                widen(&mut envelope, Some(phases[phase].extremes.plus(drift, &laps.into())));
            }
        }
        envelope
    }
}
