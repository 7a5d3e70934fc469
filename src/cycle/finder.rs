//! The search for a repeat.
//!
//! Each *look* compares the pattern with a landmark, which moves up whenever the run has doubled in
//! length (Brent's method). Looks that are spread out find a multiple of the period, later.

use std::time::{Duration, Instant};

use dashu_int::ops::BitTest;

use super::{
    jump::Cycle,
    landmark::{Evidence, Landmark, Present},
};
use crate::{
    base::{Budget, Stop, Topology, UBig},
    quadtree::CellSet,
};

/// The usual distance between looks. The common periods divide it, and so does a pass.
const LOOK_STRIDE: u8 = 120;

/// See [`LookSpacing::Fixed`].
const DENSE_AGE: u32 = 512 * LOOK_STRIDE as u32;

/// How long the start stays the landmark of fixed looks, so that an oscillator is caught on its return.
const FIRST_MOVE: u8 = 32;

/// The engine's time over that of the looks: less is too little, and more is plenty.
const LEAST_RATIO: u32 = 16;
const AMPLE_RATIO: u32 = 64;

/// Where the looks fall.
#[derive(Clone, Debug)]
pub(crate) enum LookSpacing {
    /// Wherever the caller stops anyway.
    Sampled,
    /// On generations that no engine or clock changes: each one at first, and then a stride apart. On the
    /// plane past [`DENSE_AGE`], the distance is multiplied by 2, 3, 4 and so on, so that common periods
    /// come to divide it, and past 2^64 by a power of two as well, so that a few dozen looks reach any generation.
    Fixed { sparse_looks: u32 },
    /// As close as takes a small share of the engine's time.
    Timed { stride: UBig, looking: Duration, stepping: Duration },
}

#[derive(Clone, Debug)]
pub(crate) struct CycleFinder {
    /// Ages count from here. An earlier landmark is not looked at.
    pub start: UBig,
    pub next_look: UBig,
    pub spacing: LookSpacing,
    pub landmark: Option<Landmark>,
}

impl CycleFinder {
    /// With its landmark at the present.
    pub fn new(start: &UBig, spacing: LookSpacing, now: &Present) -> Self {
        let landmark = Some(Landmark::new(now, false));
        Self { start: start.clone(), next_look: now.generation + 1u8, spacing, landmark }
    }

    /// It takes no landmark before its first look, which a short run never comes to.
    pub fn timed(start: &UBig) -> Self {
        let (looking, stepping) = Default::default();
        let spacing = LookSpacing::Timed { stride: LOOK_STRIDE.into(), looking, stepping };
        Self { start: start.clone(), next_look: start + LOOK_STRIDE, spacing, landmark: None }
    }

    /// The landmark's, if it keeps them.
    pub fn cells(&self) -> Option<&CellSet> {
        self.landmark.as_ref()?.cells()
    }

    pub fn has_landmark_at(&self, generation: &UBig) -> bool {
        self.landmark.as_ref().is_some_and(|landmark| landmark.generation == *generation)
    }

    /// Takes the engine's time so far, and says whether the looks have taken little beside that.
    pub fn has_time(&mut self, time: Duration) -> bool {
        let LookSpacing::Timed { looking, stepping, .. } = &mut self.spacing else { return true };
        *stepping = time;
        *looking * AMPLE_RATIO < time
    }

    /// Leaves out the timed looks before a generation, but for the last.
    pub fn postpone_to(&mut self, generation: &UBig) {
        if let LookSpacing::Timed { stride, .. } = &self.spacing
            && *generation > self.next_look
            && self.landmark.is_some()
        {
            self.next_look += (generation - &self.next_look) / stride * stride;
        }
    }

    /// A cycle or a stop leaves the look to be made again.
    pub fn look(&mut self, now: &Present, budget: &Budget) -> Result<Option<Cycle>, Stop> {
        let began = matches!(self.spacing, LookSpacing::Timed { .. }).then(Instant::now);
        match self.landmark.as_ref().filter(|at| at.generation >= self.start) {
            None => self.landmark = Some(Landmark::new(now, false)),
            Some(landmark @ Landmark { evidence: Evidence::Nothing, .. }) => {
                if landmark.likely_displacement(now).is_some() {
                    self.landmark = Some(Landmark::new(now, true));
                }
            }
            Some(landmark) => {
                if let found @ Some(_) = landmark.cycle_in(now, budget)? {
                    return Ok(found);
                }
            }
        }
        self.go_on(now);
        if let (LookSpacing::Timed { looking, .. }, Some(began)) = (&mut self.spacing, began) {
            *looking += began.elapsed();
        }
        Ok(None)
    }

    /// Ends a look: plans the next one, and moves the landmark up if that is due.
    pub fn go_on(&mut self, now: &Present) {
        let Some(landmark) = &mut self.landmark else { return };
        let (age, since) = (now.generation - &self.start, now.generation - &landmark.generation);
        let first_move = if let LookSpacing::Fixed { .. } = self.spacing { FIRST_MOVE } else { 1 };
        let moves_up = &since * 2u8 >= age && age >= first_move.into();
        let distance = match &mut self.spacing {
            LookSpacing::Sampled => UBig::ONE,
            LookSpacing::Fixed { sparse_looks } => {
                let is_sparse = now.topology == Topology::Plane && age >= DENSE_AGE.into();
                *sparse_looks = sparse_looks.saturating_add(is_sparse.into());
                match *sparse_looks {
                    0 if age < LOOK_STRIDE.into() => UBig::ONE,
                    0 => LOOK_STRIDE.into(),
                    1 => DENSE_AGE.into(),
                    looks => (since * looks) << (age.bit_len().saturating_sub(64) / 4),
                }
            }
            LookSpacing::Timed { stride, looking, stepping } => {
                if moves_up && *looking * LEAST_RATIO > *stepping {
                    *stride *= 2u8;
                } else if moves_up
                    && *looking * AMPLE_RATIO < *stepping
                    && *stride > LOOK_STRIDE.into()
                {
                    *stride /= 2u8;
                }
                stride.clone()
            }
        };
        self.next_look = now.generation + distance;
        if moves_up {
            *landmark = Landmark::new(now, false);
        }
    }
}
