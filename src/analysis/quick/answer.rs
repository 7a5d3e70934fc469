//! The fate that a run on the bitmap has shown.

use std::sync::Arc;

use itertools::Itertools;

use super::{
    playback::PastRun,
    puffer::Puffer,
    run::{BitmapRun, COMMON_LAP, LOOK_EVERY},
};
use crate::analysis::{
    fate::{Fate, FateKind, ObjectCount},
    objects::{Effort, Orbit},
    period::lcm,
};

/// Up to this age, the general search may miss a period that does not divide the [`COMMON_LAP`].
const AGE_OF_RARE_LAPS: u64 = 100_000;

pub(crate) struct QuickFate {
    /// It has only what a search keeps: no boxes, displacement or list of the ships.
    pub fate: Fate,
    /// With a limit on generations that is no lower, the general search is sure to find the same.
    pub sure_from: u64,
}

impl QuickFate {
    pub(super) fn of_ash(run: &BitmapRun, settles_at: i64) -> Option<Self> {
        let (now, ships) = (run.history.now(), run.ships.flying().map(|ship| &ship.body));
        let cells_of = |orbit: &Arc<Orbit>| {
            orbit.phases[(settles_at - now).rem_euclid(orbit.period()) as usize].len()
        };
        let population = run
            .orbits
            .iter()
            .map(cells_of)
            .chain(ships.clone().map(|ship| ship.population(settles_at)));
        let period_of = |orbits: &mut dyn Iterator<Item = &Arc<Orbit>>| {
            orbits
                .map(|orbit| orbit.period() as u64)
                .reduce(|all, own| if all % own == 0 { all } else { lcm(all, own) })
        };
        let (kind, period) = match (period_of(&mut run.orbits.iter()), ships.clone().next()) {
            (None, None) => (FateKind::Dies, None),
            (Some(1), None) => (FateKind::StillLife, Some(1)),
            (period, None) => (FateKind::Oscillator, period),
            (None, _) if ships.clone().map(|ship| ship.glide().velocity).all_equal() => {
                (FateKind::Spaceship, period_of(&mut ships.clone().map(|ship| &ship.orbit)))
            }
            (period, _) => (FateKind::Stabilises, period),
        };
        let (mut objects, go_on) = (Vec::with_capacity(2 * run.orbits.len()), &mut || true);
        let mut effort = Effort::new(u64::MAX, go_on);
        for orbit in run.orbits.iter().chain(ships.map(|ship| &ship.orbit)) {
            objects.extend(orbit.objects(run.shapes.dynamics(), &mut effort)?);
        }
        let is_common = period.is_none_or(|period| (COMMON_LAP as u64).is_multiple_of(period));
        let fate = Fate {
            settles_at: Some((settles_at as u64).into()),
            period: period.map(Into::into),
            population: Some(population.sum::<usize>().into()),
            census: Some(ObjectCount::census(objects.into_iter())),
            ..Fate::of_kind(kind)
        };
        let least = if is_common { 0 } else { AGE_OF_RARE_LAPS };
        Some(Self { fate, sure_from: least.max(2 * (now + COMMON_LAP) as u64) })
    }

    pub(super) fn of_a_puffer(run: &mut BitmapRun) -> Option<Self> {
        let BitmapRun { kernel, cells, history, ships, shapes, max_population, .. } = run;
        let (now, dynamics) = (history.now(), shapes.dynamics());
        let run = &mut PastRun { kernel, dynamics, history, ships, cells, time: now };
        let puffer = Puffer::proven(run)?;
        // The general search sees a law once it has sampled four laps of it, and looks when the age has doubled.
        let sure_from = 4 * (now as u64 + 4 * lcm(puffer.lap as u64, LOOK_EVERY as u64));
        let population = run.all_cells(now)?.len() as u64 * sure_from.div_ceil(now as u64);
        (population <= *max_population).then_some(())?;
        Some(Self { fate: puffer.fate(run)?, sure_from })
    }
}
