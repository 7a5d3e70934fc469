//! The knots that make the ribbons of linear growth: their period, their speed, and what they emit.
//!
//! A knot is a *source* if more of some object leave it than come to it. One that moves and is fed by a
//! ribbon, as a fuse is, only works on what another has made, and does not count.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    diagram::{Diagram, KNOTS},
    lap::Lap,
    ribbons::{Product, Ribbon},
    scout::Scout,
};
use crate::{
    analysis::{
        fate::{
            answer::{Cutoff, Emission},
            timeline::Timeline,
        },
        period::lcm,
    },
    base::{Point, Position},
    pattern::Pattern,
};

pub(super) struct Sources {
    pub period: i64,
    /// In one period, if they all move alike.
    pub displacement: Option<Position>,
    /// `None` if one makes a wick.
    pub emits: Option<Vec<Emission>>,
}

/// What comes and goes at one knot in a lap.
#[derive(Default)]
struct Balance {
    products: BTreeMap<Product, i64>,
    wicks: i64,
    is_fed: bool,
    /// That of the ribbons which leave it.
    period: Option<u64>,
}

/// The fewest generations after which things are seen to repeat, as they move with a knot.
struct Periods {
    /// For each end of each ribbon.
    ribbons: Vec<[i64; 2]>,
    /// Of all that moves with a knot and with no other.
    knots: Vec<i64>,
}

impl Sources {
    /// The `mark` is the lap's later generation. `None` if no ribbon is found.
    pub fn of(
        lap: &Lap,
        diagram: &mut Diagram,
        mark: &Pattern,
        timeline: &mut Timeline,
    ) -> Result<Option<Self>, Cutoff> {
        let Some(ribbons) =
            timeline.during(u64::MAX, |effort| Ribbon::all(lap, diagram, effort))?
        else {
            return Ok(None);
        };
        let periods = Periods::of(&ribbons, lap, diagram, mark, timeline)?;
        let knots = &diagram.knots;
        let mut balances = Vec::from_iter(knots.iter().map(|_| Balance::default()));
        for (ribbon, periods) in ribbons.iter().zip(periods.ribbons) {
            let mut count = |outflow: [i64; 2], product: Option<&Product>| {
                for end in 0..2 {
                    balances[ribbon.ends[end]].add(outflow[end], product, periods[end]);
                }
            };
            let ends = ribbon.ends.map(|knot| knots[knot]);
            let objects =
                timeline.during(u64::MAX, |effort| ribbon.objects(mark.dynamics(), effort))?;
            match objects {
                Some(objects) => objects.iter().for_each(|(product, &objects)| {
                    count(ribbon.outflow(ends[0], lap, product, objects), Some(product));
                }),
                None => count(outflow_of_a_wick(ends, periods), None),
            }
        }

        let is_at_rest = |knot: usize| knots[knot] == Position::default();
        let mut sources = Vec::from_iter(balances.iter().positions(Balance::is_a_source));
        let is_primary = |&knot: &usize| is_at_rest(knot) || !balances[knot].is_fed;
        if sources.iter().any(is_primary) {
            sources.retain(is_primary);
        }
        // A gun goes by its streams, since any oscillator may stand beside it.
        let engines = sources.iter().filter(|&&at| !is_at_rest(at));
        let streams = sources.iter().filter_map(|&at| balances[at].period);
        let Some(period) = engines.map(|&at| periods.knots[at] as u64).chain(streams).reduce(lcm)
        else {
            return Ok(None);
        };
        let periods_per_lap = lap.length / period as i64;
        let displacement = match sources[..] {
            [only] => Some(knots[only].divided(periods_per_lap)),
            _ => None,
        };
        let sources = sources.iter().map(|&at| &balances[at]);
        let has_wick = sources.clone().any(|source| source.wicks > 0);
        let emits = (!has_wick).then(|| emissions(sources, periods_per_lap));
        Ok(Some(Self { period: period as i64, displacement, emits }))
    }
}

/// Where one end follows the other, the front makes it. Otherwise the end with which it takes longer to
/// repeat does.
fn outflow_of_a_wick([a, b]: [Position; 2], [at_a, at_b]: [i64; 2]) -> [i64; 2] {
    match a.dot(b) > 0 && a.is_parallel_to(b) {
        true if a.dot(a) > b.dot(b) => [1, -1],
        true => [-1, 1],
        false => [(at_a >= at_b).into(), (at_b >= at_a).into()],
    }
}

fn emissions<'a>(
    sources: impl Iterator<Item = &'a Balance>,
    periods_per_lap: i64,
) -> Vec<Emission> {
    let mut made = BTreeMap::<_, i64>::new();
    for (product, count) in sources.flat_map(|at| &at.products).filter(|(_, count)| **count > 0) {
        *made.entry(product).or_default() += count;
    }
    let emission = |(Product { apgcode, displacement: by, .. }, count): (&Product, i64)| Emission {
        apgcode: apgcode.clone(),
        displacement: (*by != Position::default()).then(|| Point::new(by.x, by.y)),
        count: (count as u64).div_ceil(periods_per_lap as u64),
    };
    made.into_iter().sorted_by_key(|&(_, count)| -count).map(emission).collect()
}

impl Balance {
    fn add(&mut self, outflow: i64, product: Option<&Product>, period: i64) {
        match product {
            Some(product) => *self.products.entry(product.clone()).or_default() += outflow,
            None => self.wicks += outflow,
        }
        self.is_fed |= outflow < 0;
        if outflow > 0 {
            self.period = Some(lcm(self.period.unwrap_or(1), period as u64));
        }
    }

    fn is_a_source(&self) -> bool {
        self.wicks > 0 || self.products.values().any(|&count| count > 0)
    }
}

impl Periods {
    fn of(
        ribbons: &[Ribbon],
        lap: &Lap,
        diagram: &mut Diagram,
        mark: &Pattern,
        timeline: &mut Timeline,
    ) -> Result<Self, Cutoff> {
        let Diagram { knots, trees, labels, .. } = diagram;
        let mut periods = Self {
            ribbons: vec![[lap.length; 2]; ribbons.len()],
            knots: vec![lap.length; knots.len()],
        };
        let mut scout = Scout::new(mark, timeline);
        for time in lap.divisors() {
            let (parts, mut later) = (lap.length / time, None);
            for (knot, &step) in knots.iter().enumerate() {
                let ends =
                    ribbons.iter().zip(&mut periods.ribbons).flat_map(|(ribbon, periods)| {
                        ribbon.ends.iter().zip(&ribbon.squares).zip(periods)
                    });
                let mut ends = Vec::from_iter(ends.filter(|((end, _), _)| **end == knot));
                let is_an_engine = !ends.is_empty() && step != Position::default();
                let is_open = is_an_engine && periods.knots[knot] == lap.length;
                ends.retain(|(_, period)| **period == lap.length);
                let back = step.divided(-parts);
                if back.times(-parts) != step || (ends.is_empty() && !is_open) {
                    continue;
                }
                let later = match &mut later {
                    Some(later) => later,
                    none => {
                        none.insert(scout.at(&(&mark.generation + time as u64), timeline)?.cells)
                    }
                };
                let changed = timeline
                    .during(u64::MAX, |effort| lap.differences(later, back, trees, effort))?;
                let changed = changed.expect("only a limit ends so great an effort");
                for ((_, squares), period) in ends {
                    if squares.iter().all(|&square| trees.get(changed, square) == 0) {
                        *period = time;
                    }
                }
                let if_own = |changed, label| changed * u64::from(label & KNOTS == 1 << knot);
                if is_open && trees.combined([changed, *labels], if_own) == 0 {
                    periods.knots[knot] = time;
                }
            }
        }
        Ok(periods)
    }
}
