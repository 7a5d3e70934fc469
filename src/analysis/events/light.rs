//! How soon a box can matter, since no side moves outwards by more than a cell in a generation.

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{condition::Inequality, extremes::Extremes};
use crate::{
    base::{IBig, Topology, UBig},
    universe::Universe,
};

pub(super) struct LightCone<'a> {
    now: &'a Extremes,
    topology: Topology,
    is_void_calm: bool,
}

impl<'a> LightCone<'a> {
    pub fn new(now: &'a Extremes, universe: &Universe) -> Self {
        Self {
            now,
            topology: universe.topology(),
            is_void_calm: universe.dynamics().is_void_calm(),
        }
    }

    /// The grid's own extreme, if it has one.
    fn edge(&self, side: usize) -> Option<IBig> {
        self.topology.sides().both()[side % 2]
            .map(|length| if side < 2 { 0 } else { length - 1 }.into())
    }

    /// The sides by which a cell may leave, to come back anywhere along this side's axis.
    fn seams_for(&self, side: usize) -> impl Iterator<Item = usize> {
        let is_twisted = self.topology.twisted().is_some();
        let has_seams = self.topology.has_seams();
        (0..4).filter(move |other| is_twisted || (has_seams && other % 2 == side % 2))
    }

    /// The generations until a side may pass the envelope's. `None` if that fills the grid.
    pub fn to_pass(&self, envelope: &Extremes) -> Option<UBig> {
        let is_at_the_edge =
            |side: usize| self.edge(side).is_some_and(|edge| edge == envelope.0[side]);
        let is_done =
            |side: usize| is_at_the_edge(side) && self.seams_for(side).all(is_at_the_edge);
        let room = (0..4)
            .filter(|&side| !is_done(side))
            .map(|side| &envelope.0[side] - &self.now.0[side])
            .min()?;
        Some(if self.is_void_calm { room.unsigned_abs() + 1u8 } else { UBig::ONE })
    }

    /// No more than the generations until a comparison that is false may hold. Any side may fall back at once.
    pub fn to_meet(&self, wanted: &Inequality) -> UBig {
        let sides = wanted.column.sides();
        let short = wanted
            .passing()
            .least
            .zip(wanted.sum_of(Some(self.now)))
            .map(|(least, sum)| least - sum);
        let Some(short) = short.filter(|_| !sides.is_empty() && self.is_void_calm) else {
            return UBig::ONE;
        };
        let to_a_seam = self
            .seams_for(sides[0])
            .filter_map(|side| Some(self.edge(side)? - &self.now.0[side] + 1));
        let generations: IBig = (short + sides.len() - 1u8) / sides.len();
        let generations = to_a_seam.fold(generations, Ord::min).max(IBig::ONE).unsigned_abs();
        // A power of two is one leap of HashLife, where any other number is one for each of its bits.
        UBig::ONE << (generations.bit_len() - 1)
    }
}
