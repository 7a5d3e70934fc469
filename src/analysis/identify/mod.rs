//! The figures of a wiki entry, by the Life Lexicon's definitions.
//!
//! A fate gives the period and where it starts. That period is then stepped one generation at a time, and
//! only sums and one mask for each block are kept, so the memory does not grow with the period.

mod answer;
mod code;
mod figures;
mod rotor;
mod rules;
mod shape;
mod stepping;

pub use self::answer::{Identification, MissingFigure};
use self::{
    figures::Figures,
    rules::{RuleBounds, RuleRange},
    stepping::SingleStepper,
};
use super::fate::{Fate, FateFinder, FateKind, ObjectCount};
use crate::{
    base::{Budget, RuleFamily, Topology, UBig},
    pattern::Pattern,
    universe::{Universe, UniverseError},
};

/// The strict volatility holds a map and two copies, besides the pattern and the masks.
const SHARES_OF_MEMORY: u64 = 4;

/// Once the range in the rule's own notation is one rule, the isotropic range alone gets one such share.
const SHARES_OF_WORK: u64 = 32;

/// Finds a pattern's fate, and then its figures.
///
/// ```
/// use sparselife::{Identifier, MissingFigure, Pattern};
///
/// let (mut identifier, pulsar) = (Identifier::default(), Pattern::builtin("pulsar")?);
/// assert_eq!(identifier.identify(&pulsar)?.max_population, Ok(72u32.into()));
/// identifier.max_work = 100;
/// assert_eq!(identifier.identify(&pulsar)?.heat, Err(MissingFigure::TooMuchWork));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Identifier {
    /// Finds the fate. Its limits hold for the figures too.
    pub finder: FateFinder,
    /// Figures are left out at once if the population times the period is more. For the range of rules of
    /// what grows, every generation up to the proof of its growth counts. Default: 10^9.
    pub max_work: u64,
}

impl Default for Identifier {
    fn default() -> Self {
        Self { finder: FateFinder::default(), max_work: 1_000_000_000 }
    }
}

impl Identifier {
    /// It fails only if a [`Universe`] would refuse the pattern: at a limit, it gives what it has.
    pub fn identify(&mut self, pattern: &Pattern) -> Result<Identification, UniverseError> {
        self.identify_with_progress(pattern, |_| {})
    }

    /// As [`Identifier::identify`], and about ten times a second tells `progress` the generation that it
    /// is at. That goes back when the fate is known.
    pub fn identify_with_progress(
        &mut self,
        pattern: &Pattern,
        mut progress: impl FnMut(&UBig),
    ) -> Result<Identification, UniverseError> {
        let (fate, proof) = self.finder.search(pattern, true, |now| progress(now.generation()))?;
        // By then, growth has shown every neighbourhood that it ever will.
        let last_news = proof.map(|proof| proof.generation + proof.lap);
        let universe = Universe::with_settings(pattern.clone(), self.finder.settings)?;
        let found = self.measure(&fate, last_news, universe, &mut progress);
        let mut found = found.unwrap_or_else(|reason| Identification::lacking(fate, reason));
        leave_out_what_does_not_apply(&mut found, pattern);
        Ok(found)
    }

    fn measure(
        &self,
        fate: &Fate,
        last_news: Option<UBig>,
        mut universe: Universe,
        progress: &mut dyn FnMut(&UBig),
    ) -> Result<Identification, MissingFigure> {
        let (start, period) = self.period_of(fate)?;
        let limits = &self.finder.limits;
        universe.set_limits(limits.clone());
        let wait = start - universe.generation();
        universe.advance_with_progress(wait, |now| progress(now.generation()))?;
        let settled = universe.bare_snapshot();
        drop(universe);

        let budget = Budget::of(limits).with_memory(limits.memory / SHARES_OF_MEMORY);
        let stepper = &mut SingleStepper::new(budget, start.clone(), progress);
        let mut figures = Figures::over(period, &settled, stepper)?;
        let envelope = figures.envelope.map(|area| figures.map.placed(area));
        let mut found = Identification {
            modulus: Ok(figures.modulus.unwrap_or(period).into()),
            heat: Ok(figures.heat),
            min_population: Ok(figures.min_population.into()),
            max_population: Ok(figures.max_population.into()),
            envelope: envelope.ok_or(MissingFigure::Dies),
            ..Identification::lacking(fate.clone(), MissingFigure::Unknown)
        };

        let end = start + period;
        let left = last_news.map(|last| (last + 1u8).max(end.clone()) - end);
        let left = left.and_then(|left| left.try_into().ok()).unwrap_or(u64::MAX);
        self.find_rules(
            &mut found,
            &mut figures,
            if fate.kind == FateKind::Grows { left } else { 0 },
            stepper,
        );

        let Figures { mut map, rotor, min_population, .. } = figures;
        let moves = fate.kind == FateKind::Spaceship;
        if fate.kind != FateKind::Grows && !moves {
            found.volatility = Ok(rotor.volatility(&map));
            found.strict_volatility =
                rotor.strict_volatility(&map, period, stepper).map_err(MissingFigure::from);
        }
        let has_a_code = fate.kind != FateKind::Grows
            && settled.topology == Topology::Plane
            && settled.rule.family() != RuleFamily::Oriented;
        if has_a_code && only_object(fate).is_none() {
            found.apgcode = code::apgcode(&mut map, period, moves, min_population, stepper)
                .map_err(MissingFigure::from);
        }
        Ok(found)
    }

    /// So many generations are `left` until it has shown every neighbourhood that it ever will.
    fn find_rules(
        &self,
        found: &mut Identification,
        figures: &mut Figures,
        mut left: u64,
        stepper: &mut SingleStepper,
    ) {
        let is_done = |rules: &RuleRange| rules.in_its_notation().is_one_rule();
        let own = figures.look_further(&mut left, self.max_work, is_done, stepper);
        let is_done = |rules: &RuleRange| rules.in_letters().is_none_or(RuleBounds::is_one_rule);
        let work = self.max_work / SHARES_OF_WORK;
        let isotropic = own.and_then(|()| figures.look_further(&mut left, work, is_done, stepper));

        let own = own.map(|()| figures.rules.in_its_notation());
        let isotropic =
            isotropic.and_then(|()| figures.rules.in_letters().ok_or(MissingFigure::NotIsotropic));
        (found.min_rule, found.max_rule) = (own.map(|range| range.min), own.map(|range| range.max));
        found.min_isotropic_rule = isotropic.map(|range| range.min);
        found.max_isotropic_rule = isotropic.map(|range| range.max);
    }

    /// The generation that it starts at, and its length, if it is to be stepped.
    fn period_of<'a>(&self, fate: &'a Fate) -> Result<(&'a UBig, u64), MissingFigure> {
        match fate.kind {
            FateKind::Dies => return Err(MissingFigure::Dies),
            FateKind::Stabilises => return Err(MissingFigure::Stabilises),
            FateKind::Unknown => return Err(MissingFigure::Unknown),
            _ => {}
        }
        let Fate { settles_at: Some(start), period: Some(period), population: Some(cells), .. } =
            fate
        else {
            return Err(MissingFigure::NoOnset);
        };
        // Under B0, the first phase may be empty.
        let is_affordable = period * cells.max(&UBig::ONE) <= self.max_work.into();
        let period = period.try_into().ok().filter(|_| is_affordable);
        Ok((start, period.ok_or(MissingFigure::TooMuchWork)?))
    }
}

fn only_object(fate: &Fate) -> Option<&ObjectCount> {
    fate.census.as_deref().filter(|census| census.len() == 1)?.first().filter(|it| it.count == 1)
}

/// Whatever the limits are, these figures have no meaning. And a census may hold the code.
fn leave_out_what_does_not_apply(
    found: &mut Identification,
    &Pattern { rule, topology, .. }: &Pattern,
) {
    match found.fate.kind {
        FateKind::Dies | FateKind::Stabilises | FateKind::Unknown => return,
        FateKind::StillLife | FateKind::Oscillator => {}
        FateKind::Spaceship => {
            [found.volatility, found.strict_volatility] = [Err(MissingFigure::Moves); 2]
        }
        FateKind::Grows => {
            [found.volatility, found.strict_volatility] = [Err(MissingFigure::Grows); 2];
            (found.apgcode, found.modulus) = (Err(MissingFigure::Grows), Err(MissingFigure::Grows));
            return;
        }
    }
    let is_at_an_edge =
        found.envelope.as_ref().is_ok_and(|at| !topology.sides().holds(&at.widened(1)));
    if is_at_an_edge && topology.has_seams() && topology.torus().is_none() {
        found.modulus = Err(MissingFigure::AtASeam);
    }
    match only_object(&found.fate) {
        _ if rule.family() == RuleFamily::Oriented => {
            found.apgcode = Err(MissingFigure::NoSymmetry)
        }
        Some(object) => found.apgcode = Ok(object.apgcode.clone()),
        None if topology != Topology::Plane => found.apgcode = Err(MissingFigure::FiniteGrid),
        None => {}
    }
}

impl Pattern {
    /// Its fate and its figures, within the usual limits. For others, use an [`Identifier`].
    ///
    /// ```
    /// let found = sparselife::Pattern::builtin("pentadecathlon")?.identify()?;
    /// assert_eq!((found.heat, found.strict_volatility), (Ok(22.4), Ok(1.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn identify(&self) -> Result<Identification, UniverseError> {
        Identifier::default().identify(self)
    }
}
