//! Steps patches, each of which stays in its registers for all the generations of a pass.

use super::{
    bitmap::{Bitmap, RIM, Segment, Segments},
    circuit::{Circuit, CircuitJob, Sum},
    cpu::{Cpu, VectorPath},
    patch::{Patch, PatchRows},
    rules::AnyCircuit,
    vector::{EightLanes, Vector},
};
use crate::base::{Area, Position, Rule, RuleFamily};

/// The generations of a pass. Each spoils one more ring of a patch.
pub(crate) const PASS: i64 = RIM as i64;

/// What a pass did to a segment.
#[derive(Clone, Copy)]
pub(crate) struct PatchChange {
    /// The cells that were born or died, in the segment's patch.
    pub toggled: Patch,
    pub segment: Segment,
    /// The groups of the patch that differ from two generations before: at the left, anywhere and at the right.
    unsettled: [u8; 3],
}

/// A bitmap, and where it has to be stepped.
#[derive(Default)]
pub(crate) struct ActiveBitmap {
    pub bitmap: Bitmap,
    /// Within a pass's reach of every cell that differs from two generations before. All else has a period of 1 or 2.
    pub awake: Segments,
    /// All that has been awake, and so every cell of every generation.
    pub used: Segments,
}

impl ActiveBitmap {
    /// After cells of an area were toggled. It is a pass's reach from the bitmap's edge.
    pub fn wake(&mut self, area: Area) {
        self.awake.add_area(area.widened(PASS));
        self.used.add_area(area.widened(PASS));
    }

    /// Ends the run. What is used then holds the cells of the next pass too.
    pub fn use_what_is_awake(&mut self) {
        while self.awake.move_one_to(&mut self.used).is_some() {}
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PatchKernel {
    circuit: AnyCircuit,
    pub cpu: Cpu,
}

impl PatchKernel {
    /// `None` unless the rule is totalistic, and without B0.
    pub fn new(rule: &Rule, path: VectorPath) -> Option<Self> {
        let cpu = Cpu::with(path)?;
        (rule.family() == RuleFamily::Totalistic && !rule.fills_the_void())
            .then(|| Self { circuit: AnyCircuit::new(rule), cpu })
    }

    /// The generations after this one, up to the end of a pass.
    #[inline(never)]
    pub fn phases(&self, patch: &Patch) -> [Patch; PASS as usize] {
        let mut phases = Default::default();
        self.circuit.apply(self.cpu, Phases { patch, phases: &mut phases });
        phases
    }

    /// Steps the segments that are awake, and adds what they did to the `changes`. `None` if one is at the
    /// bitmap's edge. Then no cell has changed, and the run is over.
    #[inline(never)]
    pub fn pass(&self, cells: &mut ActiveBitmap, changes: &mut Vec<PatchChange>) -> Option<()> {
        let mut is_at_the_edge = false;
        self.circuit
            .apply(self.cpu, BitmapPass { cells, changes, is_at_the_edge: &mut is_at_the_edge });
        (!is_at_the_edge).then_some(())
    }
}

impl<W: EightLanes> PatchRows<W> {
    #[inline(always)]
    fn next(self, circuit: &impl Circuit) -> Self {
        let (even, odd) = (Sum::along(self.even), Sum::along(self.odd));
        let above = Sum { low: odd.low.halves_on(), high: odd.high.halves_on() };
        let below = Sum { low: even.low.halves_back(), high: even.high.halves_back() };
        Self {
            even: circuit.next(self.even, [even, odd, above]),
            odd: circuit.next(self.odd, [even, odd, below]),
        }
    }
}

struct Phases<'a> {
    patch: &'a Patch,
    phases: &'a mut [Patch; PASS as usize],
}

impl CircuitJob for Phases<'_> {
    #[inline(always)]
    fn run<V: Vector, W: EightLanes<Token = V::Token>>(
        self,
        token: V::Token,
        circuit: &impl Circuit,
    ) {
        let mut rows = self.patch.load::<W>(token);
        for phase in self.phases {
            rows = rows.next(circuit);
            *phase = rows.stored();
        }
    }
}

struct BitmapPass<'a> {
    cells: &'a mut ActiveBitmap,
    changes: &'a mut Vec<PatchChange>,
    is_at_the_edge: &'a mut bool,
}

impl CircuitJob for BitmapPass<'_> {
    #[inline(always)]
    fn run<V: Vector, W: EightLanes<Token = V::Token>>(
        self,
        token: V::Token,
        circuit: &impl Circuit,
    ) {
        let Self { cells: ActiveBitmap { bitmap, awake, used }, changes, is_at_the_edge } = self;
        let inner = Segment::CELLS.load::<W>(token);
        let (left, right) = (
            const { &columns(4, 7) }.load::<W>(token),
            const { &columns(24, 27) }.load::<W>(token),
        );

        let first = changes.len();
        while let Some(segment) = awake.move_one_to(used) {
            if segment.is_at_the_edge() {
                changes.truncate(first);
                return *is_at_the_edge = true;
            }
            let start = bitmap.patch_of::<W>(token, segment);
            let middle = start.next(circuit).next(circuit);
            let end = middle.next(circuit).next(circuit);
            let differs = (middle.even ^ end.even) | (middle.odd ^ end.odd);
            changes.push(PatchChange {
                toggled: ((start ^ end) & inner).stored(),
                segment,
                unsettled: [
                    (differs & left.even).nonzero_groups(),
                    (differs & inner.even).nonzero_groups(),
                    (differs & right.even).nonzero_groups(),
                ],
            });
        }
        for PatchChange { toggled, segment, unsettled } in &changes[first..] {
            bitmap.toggle_segment(*segment, toggled.load::<W>(token));
            awake.add_around(*segment, *unsettled);
        }
    }
}

/// Of a segment.
const fn columns(first: i64, last: i64) -> Patch {
    Patch::filled(Area { min: Position { x: first, y: 4 }, max: Position { x: last, y: 27 } })
}
