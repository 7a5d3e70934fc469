//! A run that goes ahead of the search, and what it finds in a lap.

use super::{
    clearance::clear_laps,
    diagram::{Diagram, Unexplained},
    lap::Lap,
    surroundings::LapSurroundings,
};
use crate::{
    analysis::{
        fate::{answer::Cutoff, timeline::Timeline},
        objects::Effort,
    },
    base::{Area, IBig, Position, UBig},
    engine::EngineKind,
    pattern::Pattern,
    universe::Universe,
};

/// The effort of a diagram, and that of its clearance.
const STEPS: u64 = 1 << 24;

/// Streams that cross may take so many laps to stand alike again.
const MOST_MULTIPLES: i64 = 32;

/// Populations that lie on a line or a parabola, a period apart.
pub(super) struct PopulationLaw {
    pub first: UBig,
    pub period: u64,
    pub populations: [IBig; 3],
}

impl PopulationLaw {
    /// So many periods after the first.
    fn after(&self, periods: &IBig) -> IBig {
        let [a, b, _] = &self.populations;
        a + (b - a) * periods + self.bend() * periods * (periods - 1) / 2
    }

    /// What each period adds to the gain.
    fn bend(&self) -> IBig {
        let [a, b, c] = &self.populations;
        a + c - 2 * b
    }

    /// Whether this could be the population after a part of the first period, if that were a period too.
    pub fn allows(&self, population: &IBig, parts: i64) -> bool {
        let [a, b, _] = &self.populations;
        (population - a) * 2 * parts * parts == (b - a) * 2 * parts + self.bend() * (1 - parts)
    }

    pub fn is_linear(&self) -> bool {
        self.bend().is_zero()
    }
}

/// A lap, its diagram, and for how many more laps that is sure to hold.
pub(super) struct LapEvidence {
    /// The earlier generation.
    pub mark: Pattern,
    pub lap: Lap,
    pub diagram: Diagram,
    pub clear_laps: u64,
}

/// It only goes forward, and in HashLife, since what follows a law is regular.
pub(super) struct Scout(Universe);

impl Scout {
    pub fn new(from: &Pattern, timeline: &Timeline) -> Self {
        Self(timeline.scout(from, Some(EngineKind::HashLife)))
    }

    pub fn generation(&self) -> &UBig {
        self.0.generation()
    }

    pub fn at(&mut self, generation: &UBig, timeline: &mut Timeline) -> Result<Pattern, Cutoff> {
        timeline.runner.reach(&mut self.0, generation).map(|()| self.0.bare_snapshot())
    }

    pub fn population(&mut self, at: &UBig, timeline: &mut Timeline) -> Result<IBig, Cutoff> {
        timeline.runner.reach(&mut self.0, at).map(|()| self.0.population().into())
    }

    /// From the present generation on.
    pub fn law(&mut self, period: u64, timeline: &mut Timeline) -> Result<PopulationLaw, Cutoff> {
        let first = self.generation().clone();
        let mut after = |periods| self.population(&(&first + periods * period), timeline);
        Ok(PopulationLaw { populations: [after(0)?, after(1)?, after(2)?], first, period })
    }

    /// The generation is whole periods from the law's first.
    pub fn follows(
        &mut self,
        law: &PopulationLaw,
        generation: &UBig,
        timeline: &mut Timeline,
    ) -> Result<bool, Cutoff> {
        let periods = (IBig::from(generation.clone()) - &law.first) / law.period;
        Ok(self.population(generation, timeline)? == law.after(&periods))
    }

    /// From a generation that it has had. `None` if the pattern is too large.
    pub fn lap(
        &mut self,
        mark: &Pattern,
        length: u64,
        timeline: &mut Timeline,
    ) -> Result<Option<Lap>, Cutoff> {
        Lap::of(length, mark, &self.at(&(&mark.generation + length), timeline)?, timeline)
    }

    pub fn with_knots(
        &mut self,
        mark: Pattern,
        length: u64,
        knots: &[Position],
        timeline: &mut Timeline,
    ) -> Result<Option<LapEvidence>, Cutoff> {
        let Some(lap) = self.lap(&mark, length, timeline)? else { return Ok(None) };
        let diagram = timeline.during(STEPS, |effort| Diagram::with_knots(&lap, knots, effort))?;
        diagram.map(|diagram| LapEvidence::of(mark, lap, diagram, timeline)).transpose()
    }

    /// After how many laps the cells around one that no knot explains come again. The scout is at the lap's end.
    pub fn laps_to_return(
        &mut self,
        cell: Position,
        lap: &Lap,
        timeline: &mut Timeline,
    ) -> Result<Option<u64>, Cutoff> {
        let (now, mut around) =
            (self.generation().clone(), LapSurroundings::of(cell, lap.any_step().moved(cell), lap));
        let Area { min, max } = lap.likely_steps(cell);
        for multiple in 1..=MOST_MULTIPLES {
            let time = multiple * lap.length;
            let steps = Area { min: min.times(multiple), max: max.times(multiple) };
            let later = self.at(&(&now + time as u64), timeline)?.cells;
            let step = |effort: &mut Effort| around.step_into(&later, steps, time, &[], effort);
            if timeline.during(STEPS, step)?.is_some() {
                return Ok((multiple > 1).then_some(multiple as u64));
            }
        }
        Ok(None)
    }
}

impl LapEvidence {
    fn of(
        mark: Pattern,
        lap: Lap,
        mut diagram: Diagram,
        timeline: &mut Timeline,
    ) -> Result<Self, Cutoff> {
        let clear_laps = timeline.during(STEPS, |effort| clear_laps(&lap, &mut diagram, effort))?;
        Ok(Self { mark, lap, diagram, clear_laps })
    }

    /// The scout is at the lap's end.
    pub fn law(&self, scout: &mut Scout, timeline: &mut Timeline) -> Result<PopulationLaw, Cutoff> {
        let (first, period) = (self.mark.generation.clone(), self.lap.length as u64);
        let third = scout.population(&(&first + 2 * period), timeline)?;
        let populations =
            [self.mark.population().into(), self.lap.later.population().into(), third];
        Ok(PopulationLaw { first, period, populations })
    }

    /// Or the lap, and why it has no diagram.
    pub fn guessed(
        mark: Pattern,
        lap: Lap,
        timeline: &mut Timeline,
    ) -> Result<Result<Self, (Lap, Unexplained)>, Cutoff> {
        match timeline.during(STEPS, |effort| Diagram::guessed(&lap, effort))? {
            Ok(diagram) => Self::of(mark, lap, diagram, timeline).map(Ok),
            Err(unexplained) => Ok(Err((lap, unexplained))),
        }
    }
}
